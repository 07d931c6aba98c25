"""List and dict comprehensions, and generators, as loops."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

from astroid import nodes

from msgraphlint.fixes.effects import can_go_ahead, commutes, has_room_before, is_stable, survives_exception
from msgraphlint.fixes.names import fresh_name
from msgraphlint.fixes.proposal import Before, Change, Code, Instead, Proposal, Rename, Replace
from msgraphlint.fixes.template import hoisted
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.trees import contains, function_of, head_of_chain, in_formatted_string, is_within, walk

Comprehension = nodes.ListComp | nodes.DictComp | nodes.GeneratorExp
_EMPTY = {"list": "[]", "tuple": "()", "dict": "{{}}", "sum": "0"}
_NAMES = {"list": "items", "tuple": "items", "dict": "table", "sum": "total"}
# A sum has no `+=`, which would change its start value in place.
_STEPS = {
    "list": "{name}.append({value})",
    "tuple": "{name} += ({value},)",
    "dict": "{name}[{key}] = {value}",
    "sum": "{name} = {name} + {value}",
}


@dataclass(frozen=True)
class _Gathering:
    """A comprehension together with the `sum`, `tuple` or `list` call around it, if any."""

    comprehension: Comprehension
    whole: nodes.NodeNG
    kind: str
    initial: nodes.NodeNG | None = None


def plan_comprehension(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Turns a list or dict comprehension or a generator into a loop, with the `sum`, `tuple` or `list` around it.

    The loop goes before the statement where that keeps the order of evaluation, and otherwise into a nested function
    that is called in place. Of nested comprehensions the outermost is rewritten; the next round finds the others.
    """
    if not isinstance(node, Comprehension):
        return None
    for outer in reversed(list(node.node_ancestors())):
        if isinstance(outer, Comprehension) and (proposal := _plan(outer, source)) and proposal.safe:
            return proposal
    return _plan(node, source)


def _plan(node: Comprehension, source: Source) -> Proposal | None:
    if not has_room_before(head_of_chain(node.statement())) or not can_be_unrolled(node):
        return None
    gathering = _gathering(node, source)
    # A closure would share the loop's variables, and a stored generator runs later than a loop does.
    safe = not closes_over(node) and not scopes.inspects_variables(node) and _runs_at_once(gathering)
    if can_go_ahead(gathering.whole, source) and (renames := renamed_targets(node)) is not None:
        return Proposal(safe, Message("fix.loop"), [*_before_statement(gathering, source), *renames])
    if any(scopes.calls_builtin(inner, "super") for inner in walk(node)):
        return None
    return Proposal(safe, Message("fix.loop-in-function"), _in_function(gathering, source))


def can_be_unrolled(node: Comprehension) -> bool:
    return not (
        in_formatted_string(node)
        or any(clause.is_async for clause in node.generators)
        or contains(node, nodes.NamedExpr, nodes.Await, nodes.Yield)
    )


def closes_over(node: Comprehension) -> bool:
    return any(scopes.runs_later(inner) for inner in walk(node) if inner is not node)


def _gathering(node: Comprehension, source: Source) -> _Gathering:
    if isinstance(node, nodes.DictComp):
        return _Gathering(node, node, "dict")
    call = node.parent
    if isinstance(call, nodes.Call) and scopes.calls_builtin(call, "sum", "tuple", "list") and not call.keywords:
        kind = call.func.as_string()
        match call.args:
            case [first] if first is node:
                return _Gathering(node, call, kind)
            case [first, initial] if first is node and kind == "sum" and is_stable(initial, source):
                return _Gathering(node, call, kind, initial)
    return _Gathering(node, node, "list")


def _runs_at_once(gathering: _Gathering) -> bool:
    node = gathering.whole
    if not isinstance(node, nodes.GeneratorExp):
        return True
    match node.parent:
        case nodes.Starred(parent=nodes.Call(keywords=[_, *_])):
            return False  # Keywords are evaluated before a lone starred generator is run.
        case nodes.Starred() | nodes.Assign(targets=[nodes.Tuple() | nodes.List()]):
            return True
        case nodes.Call(func=nodes.Attribute(attrname="join", expr=nodes.Const())):
            return True
        case nodes.Call(args=[_], keywords=[]) if scopes.calls_builtin(node.parent, "max", "min", "sorted"):
            return True
    return False


def renamed_targets(node: Comprehension) -> list[Change] | None:
    """New names for the targets that would overwrite a variable once they leak; None if one cannot be renamed."""
    taken = scopes.names_near(node)
    renames: list[Change] = []
    for target in scopes.targets_of(node):
        others = scopes.mentions(target, node)
        if not others or (target == "_" and all(isinstance(other, nodes.AssignName) for other in others)):
            continue
        name = next(name for number in count(1) if (name := f"{target.rstrip('_')}_{number}") not in taken)
        taken.add(name)
        for inner in walk(node):
            if isinstance(inner, scopes.NAMES) and inner.name == target and scopes.binder_of(inner) is node:
                if in_formatted_string(inner):
                    return None
                renames.append(Rename(inner, name))
    return renames


def _loop(gathering: _Gathering, name: str, source: Source) -> Code:
    node = gathering.comprehension
    parts: dict[str, nodes.NodeNG | str] = {"name": name}

    def field(part: nodes.NodeNG) -> str:
        parts[f"part{len(parts)}"] = part
        return f"{{part{len(parts) - 1}}}"

    heads = []
    for clause in node.generators:
        heads.append(f"for {field(clause.target)} in {field(clause.iter)}:")
        heads += [f"if {field(test)}:" for test in clause.ifs]
    steps = [_STEPS[gathering.kind]]
    parts["value"] = node.value if isinstance(node, nodes.DictComp) else node.elt
    if isinstance(node, nodes.DictComp):
        # A comprehension evaluates the key first, and an item assignment the value.
        parts["key"] = node.key if commutes([node.value], [node.key], source) else fresh_name("key", node)
        steps[:0] = [f"{{key}} = {field(node.key)}"] if isinstance(parts["key"], str) else []
    start = f"{name} = {field(gathering.initial) if gathering.initial else _EMPTY[gathering.kind]}"
    lines = ["    " * min(depth, len(heads)) + line for depth, line in enumerate([*heads, *steps])]
    return Code("\n".join([start, *lines]), parts)


def _own_variable(gathering: _Gathering) -> str | None:
    """The `ys` of `ys = [...]`, if nothing can see that it is built up step by step."""
    match gathering.whole.parent:
        case nodes.Assign(targets=[nodes.AssignName(name=name)]) as statement:
            used = any(isinstance(inner, scopes.NAMES) and inner.name == name for inner in walk(gathering.whole))
            if not used and scopes.is_private(name, statement) and not survives_exception(statement):
                return str(name)
    return None


def _before_statement(gathering: _Gathering, source: Source) -> list[Change]:
    if own := _own_variable(gathering):
        return [Instead(gathering.whole.statement(), _loop(gathering, own, source))]
    name = fresh_name(_NAMES[gathering.kind], gathering.comprehension)
    return hoisted(gathering.whole, _loop(gathering, name, source), name)


def _parameters(gathering: _Gathering) -> list[str]:
    """The variables that the loop reads. They are passed, as a compiled closure misses later assignments."""
    whole, function = gathering.whole, function_of(gathering.whole)
    receiver = function.argnames()[:1] if function and isinstance(function.parent, nodes.ClassDef) else []
    names = []
    for inner in walk(whole):
        if isinstance(inner, nodes.Name) and inner.name not in names:
            if binder := scopes.binder_of(inner):
                passed = not is_within(binder, whole)
            else:
                bound = scopes.is_surely_bound(inner.name, inner)
                shared = inner.name in receiver or scopes.is_declared(inner.name, inner)
                # In the first iterable, a target's name means the variable outside.
                passed = (bound and not shared) or inner.name in scopes.targets_of(gathering.comprehension)
            if passed:
                names.append(inner.name)
    return names


def _in_function(gathering: _Gathering, source: Source) -> list[Change]:
    node = gathering.comprehension
    name = fresh_name(_NAMES[gathering.kind], node)
    call = f"{fresh_name('collect', node)}({', '.join(_parameters(gathering))})"
    loop = _loop(gathering, name, source)
    body = ("    " + line for line in [*loop.template.split("\n"), f"return {name}"])
    definition = Code("\n".join([f"def {call}:", *body]), loop.parts)
    return [Before(head_of_chain(node.statement()), definition), Replace(gathering.whole, Code(call))]
