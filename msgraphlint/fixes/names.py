"""Names for what a fix adds."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from itertools import count, islice

from astroid import nodes

from msgraphlint.syntax.scopes import names_near, outermost
from msgraphlint.syntax.trees import COMPREHENSIONS, last_name, walk


def free_names(hint: str, taken: Container[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := hint if number == 1 else f"{hint}{number}") not in taken)


def fresh_name(hint: str, node: nodes.NodeNG, among: Callable[[nodes.NodeNG], bool] | None = None) -> str:
    """An unused name. Each node that can get the same fix gets another, so that the fixes of a round share none."""
    peers = [peer for peer in walk(outermost(node)) if _is_alike(peer, node) and (among is None or among(peer))]
    return next(islice(free_names(hint, names_near(node)), peers.index(node), None))


def _is_alike(one: nodes.NodeNG, other: nodes.NodeNG) -> bool:
    if isinstance(one, nodes.Call) and isinstance(other, nodes.Call):
        return last_name(one.func) == last_name(other.func)
    if isinstance(one, nodes.Attribute) and isinstance(other, nodes.Attribute):
        return last_name(one) == last_name(other)
    return type(one) is type(other) or (isinstance(one, COMPREHENSIONS) and isinstance(other, COMPREHENSIONS))
