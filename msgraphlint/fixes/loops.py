"""Loops with `else`, over `range(tensor)` and over a generator."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.fixes.comprehensions import can_be_unrolled, closes_over, renamed_targets
from msgraphlint.fixes.effects import is_pure
from msgraphlint.fixes.names import fresh_name
from msgraphlint.fixes.proposal import Before, Change, Code, Instead, LiftElse, NewHead, Proposal
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.trees import children, function_of, integer_of, plain_arguments, walk


def _breaks(statements: list[nodes.NodeNG]) -> Iterator[nodes.Break]:
    for statement in statements:
        if isinstance(statement, nodes.Break):
            yield statement
        elif isinstance(statement, nodes.For | nodes.While):
            yield from _breaks(statement.orelse)
        else:
            yield from _breaks(children(statement))


def plan_loop_else(node: nodes.For | nodes.While, source: Source) -> Proposal | None:
    """Dedents a loop's `else`, or tests a flag in its place where the loop has `break`."""
    if function_of(node) is None or not node.orelse:
        return None
    exits = list(_breaks(node.body))
    if not exits:
        return Proposal(True, Message("fix.else-after-loop"), [LiftElse(node)])
    hint = "completed" if isinstance(node, nodes.For) else "finished"
    flag = fresh_name(hint, node, lambda loop: bool(getattr(loop, "orelse", None)))
    lowered = [Before(leaving, Code(f"{flag} = False")) for leaving in exits]
    changes: list[Change] = [Before(node, Code(f"{flag} = True")), *lowered, LiftElse(node, flag)]
    return Proposal(not scopes.inspects_variables(node), Message("fix.flag-instead-of-else"), changes)


def plan_range_loop(node: nodes.For, source: Source, *, tensor_counter: bool = False) -> Proposal | None:
    """`for i in range(n)` as a `while` loop, which can be bounded by a tensor. The step must be a literal.

    Up to 1.10, an integer that counts up to a tensor hangs. A loop that never reads `i` counts the tensor down;
    another needs `tensor_counter` there, which is unsafe as `i` becomes a tensor.
    """
    arguments = plain_arguments(node.iter) if scopes.calls_builtin(node.iter, "range") else []
    step = integer_of(arguments[2]) if len(arguments) == 3 else 1
    if not 1 <= len(arguments) <= 3 or not step or function_of(node) is None or isinstance(node, nodes.AsyncFor):
        return None
    first, limit = (None, arguments[0]) if len(arguments) == 1 else arguments[:2]
    unread = isinstance(node.target, nodes.AssignName) and not scopes.is_read(node.target.name, node)
    counts_down = unread and first is None
    counter = fresh_name("counter", node)
    parts: dict[str, nodes.NodeNG | str] = {"target": node.target, "first": first or "0", "limit": limit}
    if counts_down:
        setup, test = [f"{counter} = {{limit}}"], f"{counter} > 0"
    else:
        setup, parts["bound"] = _counting_setup(node, counter, limit, tensor_counter)
        test = f"{counter} {'<' if step > 0 else '>'} {{bound}}"
    # Counting first keeps `continue` working.
    count = f"{counter} = {counter} {'-' if counts_down or step < 0 else '+'} {abs(step)}"
    changes: list[Change] = [
        Before(node, Code("\n".join(setup), parts)),
        NewHead(node, Code(f"while {test}: pass", parts)),
        Before(node.body[0], Code(count if unread else f"{{target}} = {counter}\n{count}", parts)),
    ]
    counts_integers = not tensor_counter and (first is None or integer_of(first) is not None)
    safe = (counts_down or counts_integers) and not scopes.inspects_variables(node)
    return Proposal(safe, Message("fix.while-loop"), changes)


def _counting_setup(loop: nodes.For, counter: str, limit: nodes.NodeNG, tensor: bool) -> tuple[list[str], str]:
    """`range` reads its limit once. `+ 0` makes a copy, which the body cannot change as it can a Parameter."""
    lines, bound = [f"{counter} = {{first}}"], fresh_name("limit", loop)
    inside = [inner for statement in loop.body for inner in walk(statement)]
    may_change = any(
        not is_pure(inner) if isinstance(inner, nodes.Call) else isinstance(inner, nodes.AugAssign | nodes.AssignAttr)
        for inner in inside
    ) or any(isinstance(inner, nodes.Subscript) and isinstance(inner.parent, nodes.Assign) for inner in inside)
    is_rebound = any(isinstance(inner, nodes.AssignName) and inner.name == limit.as_string() for inner in walk(loop))
    if isinstance(limit, nodes.Name) and not may_change and not is_rebound:
        bound = limit.name
    else:
        lines.append(f"{bound} = {{limit}}{' + 0' if may_change and not isinstance(limit, nodes.BinOp) else ''}")
    return [*lines, *([f"{counter} = {bound} * 0 + {counter}"] if tensor else [])], bound


def _loop_over(node: nodes.GeneratorExp) -> nodes.For | None:
    """The loop that runs the generator: in place, or as the one use of its variable in the next statement."""
    match node.parent:
        case nodes.For() as loop if loop.iter is node:
            return loop
        case nodes.Assign(targets=[nodes.AssignName(name=name)]) as assignment:
            following = assignment.next_sibling()
            if isinstance(following, nodes.For) and scopes.mentions(name, node)[1:] == [following.iter]:
                return following
    return None


def plan_generator_loop(node: nodes.GeneratorExp, source: Source) -> Proposal | None:
    """`for y in (f(x) for x in xs)` as `for x in xs: y = f(x)`, which is just as lazy."""
    loop = _loop_over(node)
    if loop is None or isinstance(loop, nodes.AsyncFor) or function_of(loop) is None:
        return None
    renames = renamed_targets(node) if len(node.generators) == 1 and can_be_unrolled(node) else None
    if renames is None:
        return None
    clause = node.generators[0]
    tests = {f"test{number}": test for number, test in enumerate(clause.ifs)}
    opening = [*(f"if not {{{field}}}:\n    continue" for field in tests), "{target} = {element}"]
    changes: list[Change] = [
        *([] if node.statement() is loop else [Instead(node.statement())]),
        NewHead(loop, Code("for {target} in {items}: pass", {"target": clause.target, "items": clause.iter})),
        Before(loop.body[0], Code("\n".join(opening), {"target": loop.target, "element": node.elt, **tests})),
    ]
    safe = not closes_over(node) and not scopes.inspects_variables(node)
    return Proposal(safe, Message("fix.merge-generator"), [*changes, *renames])
