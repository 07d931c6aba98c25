"""Cells that are built wrongly, and work that belongs outside the graph."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from astroid import nodes

from msgraphlint.fixes.imports import reach, top_level_before
from msgraphlint.fixes.names import free_names
from msgraphlint.fixes.proposal import Before, Change, Code, Proposal, Rename, Replace
from msgraphlint.fixes.template import can_move, plan_replace
from msgraphlint.messages import Message
from msgraphlint.source import Source
from msgraphlint.syntax import scopes
from msgraphlint.syntax.globals import names_of_file
from msgraphlint.syntax.trees import contains, function_of, in_formatted_string, is_within, top_statement, walk


def plan_super_init(node: nodes.FunctionDef, source: Source) -> Proposal | None:
    """Begins an `__init__`, whose body is built, with `super().__init__()`.

    Unsafe: a subclass may set the Cell up itself before it calls this one, and a second set-up drops its layers.
    """
    body = node.body
    match body:
        case [nodes.Expr(value=nodes.Const(value=str())), *rest]:
            body = rest
    if not body or not scopes.is_builtin("super", body[0]):
        return None
    return Proposal(False, Message("fix.super-init"), [Before(body[0], Code("super().__init__()"))])


def plan_rename_forward(node: nodes.FunctionDef, source: Source) -> Proposal | None:
    """Renames `forward` to `construct`, with its uses on `self` and `super()` in the class. Other callers stay."""
    owner = node.parent
    if node.name != "forward" or not isinstance(owner, nodes.ClassDef) or "construct" in owner.locals:
        return None
    uses = [
        use
        for use in walk(owner)
        if isinstance(use, nodes.Attribute) and use.attrname == "forward" and not in_formatted_string(use)
        if getattr(use.expr, "name", None) == "self" or scopes.calls_builtin(use.expr, "super")
    ]
    return Proposal(False, Message("fix.rename-to-construct"), [Rename(use, "construct") for use in (node, *uses)])


def plan_cell_list(node: nodes.NodeNG, source: Source) -> Proposal | None:
    """Wraps a list of layers in `nn.CellList`. Unsafe, as their weights are then trained and saved."""
    template = "{nn}.CellList(list({layers}))" if isinstance(node, nodes.Tuple) else "{nn}.CellList({layers})"
    return plan_replace(node, source, template, {"layers": node}, Message("fix.cell-list"))


def plan_private_name(node: nodes.Attribute, source: Source) -> Proposal | None:
    """Spells `self.__name` as Python stores it, `self._Class__name`, which old releases do not work out."""
    owner = next((outer for outer in node.node_ancestors() if isinstance(outer, nodes.ClassDef)), None)
    name = node.attrname
    if owner is None or not owner.name.strip("_") or not name.startswith("__") or name.endswith("__"):
        return None
    mangled = Rename(node, f"_{owner.name.lstrip('_')}{name}")
    return None if in_formatted_string(node) else Proposal(True, Message("fix.mangled-name"), [mangled])


def plan_constexpr(node: nodes.NodeNG, source: Source, arguments: Sequence[nodes.NodeNG]) -> Proposal | None:
    """Moves an expression into a new `constexpr` function, as in `Tensor(np.ones(x.shape))`.

    `arguments` are the parts of it that are constant at compile time and are passed in, such as `x.shape`. Apart from
    them it may read globals only. Unsafe, as the compiler runs it once, where Python ran it with each call.
    """
    if function_of(node) is None or not can_move([node, *arguments]):
        return None
    if contains(node, nodes.NamedExpr, nodes.Await, nodes.Yield):
        return None
    for name in (inner for inner in walk(node) if isinstance(inner, nodes.Name)):
        binder = scopes.binder_of(name)
        own = binder is not None and is_within(binder, node)
        passed = any(is_within(name, argument) for argument in arguments)
        if own if passed else not own and scopes.is_bound_in_function(name.name, name):
            return None
    return Proposal(False, Message("fix.constexpr"), _extracted(node, source, arguments))


def _extracted(node: nodes.NodeNG, source: Source, arguments: Sequence[nodes.NodeNG]) -> list[Change]:
    # Fixes in one top-level statement overlap, and those in different ones differ in this number.
    name = f"_constant_{node.root().body.index(top_statement(node))}"
    while names_of_file(source).is_taken(name):
        name += "_"
    parameters = list(islice(free_names("size", scopes.names_near(node)), len(arguments)))
    decorator, imports = reach("constexpr", node, source)
    definition = f"@{decorator}\ndef {name}({', '.join(parameters)}):\n    return {{value}}\n\n"
    given = {f"argument{number}": argument for number, argument in enumerate(arguments)}
    call = Code(f"{name}({', '.join(f'{{{field}}}' for field in given)})", given)
    return [
        *imports,
        Before(top_level_before(node, source)[-1], Code(definition, {"value": node})),
        *(Replace(argument, Code(parameter)) for argument, parameter in zip(arguments, parameters, strict=True)),
        Replace(node, call),
    ]
