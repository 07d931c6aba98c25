"""List and dict comprehensions, and generators, as loops."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

from astroid import nodes

from msgraphlint.diagnostic import Edit
from msgraphlint.rewrites import scope
from msgraphlint.rewrites.blocks import Place, head_of_chain, place_of
from msgraphlint.rewrites.effects import commutes, evaluated_before, is_stable, survives_exception
from msgraphlint.rewrites.precedence import in_place_of, standalone
from msgraphlint.rewrites.proposal import Proposal
from msgraphlint.rewrites.template import in_formatted_string
from msgraphlint.rewrites.text import loses_comment, substituted, text_of
from msgraphlint.source import Source

Comprehension = nodes.ListComp | nodes.DictComp | nodes.GeneratorExp
_EMPTY = {"list": "[]", "tuple": "()", "dict": "{}", "sum": "0"}
_NAMES = {"list": "items", "tuple": "items", "dict": "table", "sum": "total"}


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
    that is called in place. Of nested comprehensions the outermost is rewritten; the next pass finds the others.
    """
    if not isinstance(node, Comprehension):
        return None
    for outer in reversed(list(node.node_ancestors())):
        if isinstance(outer, Comprehension) and (proposal := _plan(outer, source)) and proposal.safe:
            return proposal
    return _plan(node, source)


def _plan(node: Comprehension, source: Source) -> Proposal | None:
    statement = node.statement()
    place = place_of(head_of_chain(statement, source), source)
    if place is None or isinstance(statement, nodes.FunctionDef | nodes.ClassDef) or not can_be_unrolled(node):
        return None
    gathering = _gathering(node, source)
    earlier = evaluated_before(gathering.whole)
    inline = place.statement is statement and earlier is not None and commutes([node], earlier, source)
    if not inline and any(scope.calls_builtin(inner, "super") for inner in scope.walk(node)):
        return None
    # A closure would share the loop's variables, and a stored generator runs later than a loop does.
    closes_over = any(scope.runs_later(inner) for inner in scope.walk(node) if inner is not node)
    safe = not closes_over and not scope.inspects_variables(node, source) and _runs_at_once(gathering)
    if inline:
        return Proposal(safe, "Rewrite it as a loop", lambda: _before_statement(gathering, place))
    return Proposal(safe, "Rewrite it as a loop in a nested function", lambda: _in_function(gathering, place))


def can_be_unrolled(node: Comprehension) -> bool:
    return not (
        in_formatted_string(node)
        or any(clause.is_async for clause in node.generators)
        or scope.contains(node, nodes.NamedExpr, nodes.Await, nodes.Yield)
    )


def _gathering(node: Comprehension, source: Source) -> _Gathering:
    if isinstance(node, nodes.DictComp):
        return _Gathering(node, node, "dict")
    call = node.parent
    if isinstance(call, nodes.Call) and scope.calls_builtin(call, "sum", "tuple", "list") and not call.keywords:
        kind = text_of(call.func, source)
        match call.args:
            case [first] if first is node and not loses_comment(call, source, [node]):
                return _Gathering(node, call, kind)
            case [first, initial] if first is node and kind == "sum" and is_stable(initial, source):
                if not loses_comment(call, source, call.args):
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
        case nodes.Call(args=[_], keywords=[]) if scope.calls_builtin(node.parent, "max", "min", "sorted"):
            return True
    return False


def renamed_targets(node: Comprehension, source: Source) -> list[tuple[nodes.NodeNG, str]] | None:
    """New names for the targets that would overwrite a variable once they leak; None if one cannot be renamed."""
    taken = scope.words_near(node, source)
    renames: list[tuple[nodes.NodeNG, str]] = []
    for target in scope.targets_of(node):
        others = scope.mentions(target, node)
        if not others or (target == "_" and all(isinstance(other, nodes.AssignName) for other in others)):
            continue
        name = next(name for number in count(1) if (name := f"{target.rstrip('_')}_{number}") not in taken)
        taken.add(name)
        for inner in scope.walk(node):
            if isinstance(inner, scope.NAMES) and inner.name == target and scope.binder_of(inner) is node:
                if in_formatted_string(inner):
                    return None
                renames.append((inner, name))
    return renames


def _lines(gathering: _Gathering, code: str, name: str, place: Place, extra_indent: str = "") -> list[str] | None:
    from msgraphlint.rewrites.loop_writer import write_loop

    node, source = gathering.comprehension, place.source
    key = None
    if isinstance(node, nodes.DictComp) and not commutes([node.value], [node.key], source):
        key = scope.fresh_name("key", node, source)
    loop = write_loop(code, gathering.kind, name, key, place, extra_indent)
    initial = standalone(gathering.initial, source) if gathering.initial else _EMPTY[gathering.kind]
    return [f"{name} = {initial}", loop] if loop else None


def _own_variable(gathering: _Gathering) -> str | None:
    """The `ys` of `ys = [...]`, if nothing can see that it is built up step by step."""
    match gathering.whole.parent:
        case nodes.Assign(targets=[nodes.AssignName(name=name)]) as statement:
            used = any(isinstance(inner, scope.NAMES) and inner.name == name for inner in scope.walk(gathering.whole))
            if not used and scope.is_private(name, statement) and not survives_exception(statement):
                return str(name)
    return None


def _before_statement(gathering: _Gathering, place: Place) -> list[Edit]:
    node, source = gathering.comprehension, place.source
    renames = renamed_targets(node, source)
    if renames is None:
        return _in_function(gathering, place)
    own = None if loses_comment(place.statement, source, [gathering.whole]) else _own_variable(gathering)
    name = own or scope.fresh_name(_NAMES[gathering.kind], node, source)
    lines = _lines(gathering, substituted(node, source, renames), name, place)
    if lines is None:
        return []
    return place.replace(lines) if own else place.hoist(lines, gathering.whole, name)


def _parameters(gathering: _Gathering) -> list[str]:
    """The variables that the loop reads. They are passed, as a compiled closure misses later assignments."""
    whole, function = gathering.whole, scope.function_of(gathering.whole)
    receiver = function.argnames()[:1] if function and isinstance(function.parent, nodes.ClassDef) else []
    names = []
    for inner in scope.walk(whole):
        if isinstance(inner, nodes.Name) and inner.name not in names:
            if binder := scope.binder_of(inner):
                passed = not scope.is_within(binder, whole)
            else:
                bound = scope.is_surely_bound(inner.name, inner)
                shared = inner.name in receiver or scope.is_declared(inner.name, inner)
                # In the first iterable, a target's name means the variable outside.
                passed = (bound and not shared) or inner.name in scope.targets_of(gathering.comprehension)
            if passed:
                names.append(inner.name)
    return names


def _in_function(gathering: _Gathering, place: Place) -> list[Edit]:
    node, source = gathering.comprehension, place.source
    parameters = _parameters(gathering)
    name = scope.fresh_name(_NAMES[gathering.kind], node, source)
    call = f"{scope.fresh_name('collect', node, source)}({', '.join(parameters)})"
    lines = _lines(gathering, text_of(node, source), name, place, place.unit)
    if lines is None:
        return []
    definition = [f"def {call}:", *(place.unit + line for line in [*lines, f"return {name}"])]
    if place.statement is node.statement():
        return place.hoist(definition, gathering.whole, call)
    return [*place.prepend(definition), Edit(source.span(gathering.whole), in_place_of(gathering.whole, source, call))]
