"""Loops with `else`, over `range(tensor)` and over a generator."""

from __future__ import annotations

import re
from collections.abc import Iterator

from astroid import nodes

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.blocks import Place, place_of
from msgraphlint.rewrites.comprehensions import can_be_unrolled, renamed_targets
from msgraphlint.rewrites.effects import is_stable
from msgraphlint.rewrites.precedence import fill, standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.text import (
    comments_in,
    edit,
    end,
    integer_of,
    loses_comment,
    masked,
    start,
    substituted,
    text_of,
)
from msgraphlint.source import Source


def _breaks(statements: list[nodes.NodeNG]) -> Iterator[nodes.Break]:
    for statement in statements:
        if isinstance(statement, nodes.Break):
            yield statement
        elif isinstance(statement, nodes.For | nodes.While):
            yield from _breaks(statement.orelse)
        else:
            yield from _breaks(list(statement.get_children()))


def plan_loop_else(node: nodes.For | nodes.While, source: Source) -> Proposal | None:
    """Dedents a loop's `else`, or tests a flag in its place where the loop has `break`."""
    place = place_of(node, source)
    if place is None or not node.orelse:
        return None
    body_end = end(node.body[-1], source)
    keyword = body_end + masked(source.text[body_end : end(node, source)]).index("else")
    exits = [place_of(statement, source) for statement in _breaks(node.body)]
    if not exits:
        return _plan_dedent(node, keyword, place)
    if None in exits:
        return None

    def build() -> list[Edit]:
        flag = scope.fresh_name("completed" if isinstance(node, nodes.For) else "finished", node, source)
        lowered = [change for at in exits if at for change in at.prepend([f"{flag} = False"])]
        return [*place.prepend([f"{flag} = True"]), *lowered, edit(source, keyword, keyword + 4, f"if {flag}")]

    return Proposal(not scope.inspects_variables(node, source), "Test a flag instead of `else`", build)


def _plan_dedent(node: nodes.For | nodes.While, keyword: int, place: Place) -> Proposal | None:
    source, message = place.source, "Run the `else` block after the loop"
    inner = place_of(node.orelse[0], source)
    if inner is None or not inner.indent.startswith(place.indent):
        return None
    first, last = source.text.index(":", keyword) + 1, end(node, source)
    block = source.text[first:last]
    pieces, at = [], 0
    outside_strings = masked(block)
    for margin in re.finditer(rf"(?<=[\r\n])\f?{inner.indent}", block):
        if outside_strings[margin.start() - 1] != " ":
            pieces += [block[at : margin.start()], place.indent]
            at = margin.end()
    text = ("".join(pieces) + block[at:]).lstrip(" \t\f\r\n\\")
    return Proposal(True, message, lambda: [edit(source, keyword, last, text)])


def _header_end(node: nodes.For, source: Source) -> int:
    at = end(node.iter, source)
    return at + masked(source.text[at : end(node.body[0], source)]).index(":")


def _places(node: nodes.For, source: Source) -> tuple[Place, Place] | None:
    """The places of the loop and of its first statement, if the header can be rewritten without losing a comment."""
    outer, inner = place_of(node, source), place_of(node.body[0], source)
    header = source.text[start(node, source) : _header_end(node, source)]
    if outer is None or inner is None or isinstance(node, nodes.AsyncFor) or comments_in(header):
        return None
    return outer, inner


def plan_range_loop(node: nodes.For, source: Source, *, tensor_counter: bool = False) -> Proposal | None:
    """`for i in range(n)` as a `while` loop, which can be bounded by a tensor. The step must be a literal.

    Up to 1.10, an integer that counts up to a tensor hangs. A loop that never reads `i` counts the tensor down;
    another needs `tensor_counter` there, which is unsafe as `i` becomes a tensor.
    """
    call = node.iter
    if not (isinstance(call, nodes.Call) and scope.calls_builtin(call, "range") and 1 <= len(call.args) <= 3):
        return None
    step = integer_of(call.args[2]) if len(call.args) == 3 else 1
    places = _places(node, source)
    if not step or places is None or any(isinstance(argument, nodes.Starred) for argument in call.args):
        return None
    first, limit = (None, call.args[0]) if len(call.args) == 1 else call.args[:2]
    target = standalone(node.target, source)
    unread = isinstance(node.target, nodes.AssignName) and all(
        isinstance(other, nodes.AssignName) and not isinstance(other.parent, nodes.AugAssign)
        for other in scope.mentions(target, node)
    )
    counts_down = unread and first is None

    def build() -> list[Edit]:
        outer, inner = places
        counter = scope.fresh_name("counter", node, source)
        if counts_down:
            header = [f"{counter} = {standalone(limit, source)}", f"while {counter} > 0"]
        else:
            header = _counting_header(node, counter, first, limit, step, tensor_counter, source)
        # Counting first keeps `continue` working.
        count = f"{counter} = {counter} {'-' if counts_down or step < 0 else '+'} {abs(step)}"
        opening = inner.prepend([count] if unread else [f"{target} = {counter}", count])
        return [edit(source, start(node, source), _header_end(node, source), outer.join(header)), *opening]

    counts_integers = not tensor_counter and (first is None or integer_of(first) is not None)
    safe = (counts_down or counts_integers) and not scope.inspects_variables(node, source)
    return Proposal(safe, "Use a `while` loop", build)


def _counting_header(
    loop: nodes.For,
    counter: str,
    first: nodes.NodeNG | None,
    limit: nodes.NodeNG,
    step: int,
    tensor: bool,
    source: Source,
) -> list[str]:
    lines, bound = [f"{counter} = {standalone(first, source) if first else 0}"], text_of(limit, source)
    rebound = any(isinstance(other, nodes.AssignName) and other.name == bound for other in scope.walk(loop))
    if rebound or not (isinstance(limit, nodes.Name) and is_stable(limit, source)):
        bound = scope.fresh_name("limit", loop, source)
        lines.append(f"{bound} = {standalone(limit, source)}")
    if tensor:
        lines.append(f"{counter} = {bound} * 0 + {counter}")
    return [*lines, f"while {counter} {'<' if step > 0 else '>'} {bound}"]


def _loop_over(node: nodes.GeneratorExp) -> nodes.For | None:
    """The loop that runs the generator: in place, or as the one use of its variable in the next statement."""
    match node.parent:
        case nodes.For() as loop if loop.iter is node:
            return loop
        case nodes.Assign(targets=[nodes.AssignName(name=name)]) as assignment:
            following = assignment.next_sibling()
            if isinstance(following, nodes.For) and scope.mentions(name, node)[1:] == [following.iter]:
                return following
    return None


def plan_generator_loop(node: nodes.GeneratorExp, source: Source) -> Proposal | None:
    """`for y in (f(x) for x in xs)` as `for x in xs: y = f(x)`, which is just as lazy."""
    loop = _loop_over(node)
    if loop is None or len(node.generators) > 1 or not can_be_unrolled(node):
        return None
    places, renames = _places(loop, source), renamed_targets(node, source)
    if places is None or renames is None:
        return None
    clause, statement = node.generators[0], node.statement()
    first = start(statement, source)
    if statement is not loop:
        place = place_of(statement, source)
        if place is None or place.gaps or loses_comment(statement, source, []):
            return None
    # What stands between the assignment and the loop can only be comments, which stay above the loop.
    between = (
        source.text[end(statement, source) : start(loop, source)].lstrip(" \t;\r\n") if statement is not loop else ""
    )

    def code(part: nodes.NodeNG, template: str = "{part}") -> str:
        inside = [(name, text) for name, text in renames if scope.is_within(name, part)]
        return fill(template, {"part": substituted(part, source, inside)})

    def build() -> list[Edit]:
        inner = places[1]
        opening = [line for test in clause.ifs for line in (f"if {code(test, 'not {part}')}:", f"{inner.unit}continue")]
        opening.append(f"{standalone(loop.target, source)} = {code(node.elt)}")
        header = f"{between}for {code(clause.target)} in {code(clause.iter)}"
        return [edit(source, first, _header_end(loop, source), header), *inner.prepend(opening)]

    closes_over = any(scope.runs_later(inner) for inner in scope.walk(node) if inner is not node)
    return Proposal(
        not closes_over and not scope.inspects_variables(node, source), "Merge the generator into the loop", build
    )
