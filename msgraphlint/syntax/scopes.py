"""The one index of a function's variables: who binds, reads and declares each name, and who else can see it."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from astroid import nodes

from msgraphlint.syntax.bindings import bindings_in
from msgraphlint.syntax.trees import COMPREHENSIONS, end_of, function_of, is_within, siblings_of, statement_of, walk

NAMES = (nodes.Name, nodes.AssignName, nodes.DelName)
_INTROSPECTION = ("locals", "vars", "eval", "exec", "NameError", "UnboundLocalError")


def outermost(node: nodes.NodeNG) -> nodes.NodeNG:
    """The function whose index covers the node; outside functions, its statement."""
    functions = [outer for outer in (node, *node.node_ancestors()) if isinstance(outer, nodes.FunctionDef)]
    return functions[-1] if functions else statement_of(node)


@lru_cache(maxsize=8)
def _index(function: nodes.NodeNG) -> dict[str, list[nodes.NodeNG]]:
    found: dict[str, list[nodes.NodeNG]] = defaultdict(list)
    for node in walk(function):
        match node:
            case nodes.Name() | nodes.AssignName() | nodes.DelName():
                names = [node.name]
            case nodes.FunctionDef() | nodes.ClassDef() if node is not function:
                names = [node.name]
            case nodes.Global() | nodes.Nonlocal():
                names = node.names
            case nodes.Import() | nodes.ImportFrom():
                names = [alias or name.partition(".")[0] for name, alias in node.names]
            case nodes.Arguments():
                names = [name for name in (node.vararg, node.kwarg) if name]
            case _:
                continue
        for name in names:
            found[name].append(node)
    return dict(found)


def names_near(node: nodes.NodeNG) -> set[str]:
    """Every name that the outermost function uses, in any of its scopes."""
    return set(_index(outermost(node)))


def targets_of(comprehension: nodes.NodeNG) -> list[str]:
    targets = (inner for clause in comprehension.generators for inner in walk(clause.target))  # type: ignore[attr-defined]
    return list(dict.fromkeys(target.name for target in targets if isinstance(target, nodes.AssignName)))


def binder_of(name: nodes.Name | nodes.AssignName | nodes.DelName) -> nodes.NodeNG | None:
    """The comprehension or lambda to which this use of a name belongs, if any."""
    for outer in name.node_ancestors():
        if isinstance(outer, COMPREHENSIONS):
            if name.name in targets_of(outer) and not is_within(name, outer.generators[0].iter):
                return outer
        elif isinstance(outer, nodes.Lambda):
            if name.name in outer.argnames() and (isinstance(name, nodes.AssignName) or is_within(name, outer.body)):
                return outer
        elif outer.is_statement:
            break
    return None


def owner_of(node: nodes.NodeNG) -> nodes.NodeNG | None:
    """The function or class in whose scope a mention stands."""
    return next(
        (outer for outer in node.node_ancestors() if isinstance(outer, nodes.FunctionDef | nodes.ClassDef)), None
    )


def mentions(name: str, near: nodes.NodeNG) -> list[nodes.NodeNG]:
    """What reads, binds or declares a name in the outermost function, but for comprehensions' and lambdas' own."""
    found = _index(outermost(near)).get(name, [])
    return [node for node in found if not (isinstance(node, NAMES) and binder_of(node))]


def bindings(name: str, near: nodes.NodeNG) -> list[nodes.NodeNG]:
    """What binds or declares a name in the very function that holds the node."""
    function = function_of(near)
    return [node for node in mentions(name, near) if not isinstance(node, nodes.Name) and owner_of(node) is function]


def is_read(name: str, near: nodes.NodeNG) -> bool:
    return any(
        isinstance(node, nodes.Name) or isinstance(node.parent, nodes.AugAssign) for node in mentions(name, near)
    )


def is_bound_in_function(name: str, near: nodes.NodeNG) -> bool:
    """Whether any scope of the outermost function binds the name."""
    return any(not isinstance(node, nodes.Name) for node in _index(outermost(near)).get(name, []))


def _comes_on_every_way(binding: nodes.NodeNG, node: nodes.NodeNG) -> bool:
    """Whether a binding has run whenever the node's statement is reached."""
    if isinstance(binding, nodes.Arguments) or isinstance(binding.parent, nodes.Arguments):
        return True
    if not isinstance(binding, nodes.AssignName) or isinstance(binding.parent, nodes.NamedExpr):
        return False
    statement, way = binding.statement(), {node, *node.node_ancestors()}
    if isinstance(statement, nodes.For):
        return not way.isdisjoint(statement.body)
    if not isinstance(statement, nodes.Assign | nodes.AnnAssign) or statement.value is None:
        return False
    block = siblings_of(statement)
    return not way.isdisjoint(block[block.index(statement) + 1 :])


def is_surely_bound(name: str, near: nodes.NodeNG) -> bool:
    """Whether the name is a local variable that has a value whenever the node's statement is reached."""
    found = bindings(name, near)
    is_deleted = any(isinstance(node, nodes.DelName) for node in found)
    return not is_deleted and any(_comes_on_every_way(node, near) for node in found)


def reaching_bindings(read: nodes.Name | nodes.AssignName) -> list[nodes.NodeNG] | None:
    """Every binding whose value this read may see; None if the variable is not the function's alone."""
    found = bindings(read.name, read)
    if not found or binder_of(read) or is_declared(read.name, read):
        return None
    last = next((node for node in reversed(found) if _comes_on_every_way(node, read)), None)
    if last is None or is_deferred(read):
        return found
    # A later binding comes round again only in a loop that does not pass `last` on the way.
    loops = [outer for outer in read.node_ancestors() if isinstance(outer, nodes.For | nodes.While)]
    horizon = max(end_of(node) for node in (read.statement(), *(loop for loop in loops if not loop.parent_of(last))))
    own = read.statement() if not loops or loops[0].parent_of(last) else None
    later = (node for node in found[found.index(last) + 1 :] if end_of(node) <= horizon)
    return [last, *(node for node in later if not (isinstance(node.parent, nodes.Assign) and node.parent is own))]


@lru_cache(maxsize=8)
def _module_index(module: nodes.Module) -> dict[str, list[nodes.NodeNG]]:
    return bindings_in(module.body)


def global_bindings(name: str, near: nodes.NodeNG) -> list[nodes.NodeNG]:
    """The statements outside functions that bind a name. Star imports stand under `*`."""
    return _module_index(near.root()).get(name, [])


def is_builtin(name: str, near: nodes.NodeNG) -> bool:
    return not is_bound_in_function(name, near) and not global_bindings(name, near)


def calls_builtin(node: nodes.NodeNG | None, *names: str) -> bool:
    return (
        isinstance(node, nodes.Call)
        and isinstance(node.func, nodes.Name)
        and node.func.name in names
        and is_builtin(node.func.name, node)
    )


def is_declared(name: str, near: nodes.NodeNG) -> bool:
    """Whether `global` or `nonlocal` lets a call rebind the name."""
    return any(isinstance(node, nodes.Global | nodes.Nonlocal) for node in mentions(name, near))


def is_private(name: str, near: nodes.NodeNG) -> bool:
    """Whether a variable is seen by its own function's statements alone: by no closure and as no global."""
    function = function_of(near)
    return not is_declared(name, near) and all(
        owner_of(node) is function and not is_deferred(node) for node in mentions(name, near)
    )


def is_captured(read: nodes.Name) -> bool:
    """Whether an inner function reads the variable too. A comprehension's target stands for what it runs over."""
    if isinstance(binder := binder_of(read), COMPREHENSIONS):
        return isinstance(source := binder.generators[0].iter, nodes.Name) and is_captured(source)
    function = function_of(read)
    readers = (owner_of(node) for node in mentions(read.name, read) if isinstance(node, nodes.Name))
    return bool(bindings(read.name, read)) and any(reader is not function for reader in readers)


def runs_later(node: nodes.NodeNG) -> bool:
    """Whether this is a lambda, or a generator that is not used up on the spot."""
    if isinstance(node, nodes.GeneratorExp):
        return not calls_builtin(node.parent, "sum", "tuple", "list", "any", "all", "max", "min", "sorted")
    return isinstance(node, nodes.Lambda)


def is_deferred(node: nodes.NodeNG) -> bool:
    return any(map(runs_later, node.node_ancestors()))


def inspects_variables(near: nodes.NodeNG) -> bool:
    """Whether the function can notice that a variable exists."""
    return any(mentions(name, near) and is_builtin(name, near) for name in _INTROSPECTION)
