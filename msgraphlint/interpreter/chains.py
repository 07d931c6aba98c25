"""Works out definitions that rest on each other, without a level of recursion for each link of a long chain."""

from __future__ import annotations

from collections.abc import Callable

from msgraphlint.interpreter.state import Interpreter

_MOST_LINKS = 24


class _TooLong(Exception):
    pass


def work_out(interpreter: Interpreter, definition: Callable[[], None]) -> None:
    """Run `definition`, which stores its own result and may need others first.

    When too many are open, they are broken off and run again from the innermost outwards, so each finds what it needs.
    """
    # Each call has its own chain, since a call that was broken off would leave half a record.
    calls = len(interpreter.running)
    if chain := interpreter.chains.get(calls):
        chain.append(definition)
        if len(chain) > _MOST_LINKS:
            raise _TooLong
        definition()
        chain.pop()
        return
    waiting = [definition]
    while waiting:
        chain = interpreter.chains[calls] = [waiting.pop()]
        try:
            chain[0]()
        except _TooLong:
            waiting += chain
    del interpreter.chains[calls]
