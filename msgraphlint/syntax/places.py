"""A node together with its file."""

from __future__ import annotations

from typing import NamedTuple

from astroid import nodes

from msgraphlint.syntax.module import Module


class Place(NamedTuple):
    module: Module
    node: nodes.NodeNG
