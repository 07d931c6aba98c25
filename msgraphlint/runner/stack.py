"""Room for recursion: astroid and libcst need many frames for each level of a tree."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_STACK_BYTES = 200 * 1024 * 1024
_FRAMES = 20_000
_THREAD_NAME = "msgraphlint-analysis"


def _in_one_block(work: Callable[[], object]) -> None:
    work()


# From 3.11, Python maps a block of memory for every 16 kB of frames, and unmaps it on each return. It gives a frame
# of just over 1 MB a block of 2 MB, and the rest of that holds all the calls below.
_in_one_block.__code__ = _in_one_block.__code__.replace(co_stacksize=2**17)


def start_with_large_stack(work: Callable[[], object]) -> threading.Thread:
    """The thread is a daemon, so that Ctrl-C need not wait for it."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))
    thread = threading.Thread(target=_in_one_block, args=(work,), name=_THREAD_NAME, daemon=True)
    usual = threading.stack_size(_STACK_BYTES)
    try:
        thread.start()
    finally:
        threading.stack_size(usual)
    return thread


def with_large_stack(work: Callable[[], _Result]) -> _Result:
    if threading.current_thread().name == _THREAD_NAME:
        return work()
    results: list[_Result] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = start_with_large_stack(attempt)
    # On Windows, Ctrl-C does not end a wait that has no timeout.
    while thread.is_alive():
        thread.join(0.2)
    if errors:
        raise errors[0]
    return results[0]
