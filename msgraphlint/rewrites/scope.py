"""The names of a function: which are in use, which are free to take, and who else can see a variable."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice

from astroid import nodes

from msgraphlint.rewrites.text import text_of
from msgraphlint.source import Source

COMPREHENSIONS = (nodes.ListComp, nodes.SetComp, nodes.DictComp, nodes.GeneratorExp)
NAMES = (nodes.Name, nodes.AssignName, nodes.DelName)
_INTROSPECTION = ("locals", "vars", "eval", "exec", "NameError", "UnboundLocalError")


def children(node: nodes.NodeNG) -> list[nodes.NodeNG]:
    """A node's children. Unlike `elts` and `items`, they are typed as plain nodes, which they are without inference."""
    return list(node.get_children())


def walk(node: nodes.NodeNG) -> Iterator[nodes.NodeNG]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending.extend(reversed(children(current)))


def contains(node: nodes.NodeNG, *kinds: type[nodes.NodeNG]) -> bool:
    return any(isinstance(inner, kinds) for inner in walk(node))


def is_within(node: nodes.NodeNG, outer: nodes.NodeNG) -> bool:
    return node is outer or bool(outer.parent_of(node))


def function_of(node: nodes.NodeNG) -> nodes.FunctionDef | None:
    """The `def` whose body holds the node; None in a class body, a signature or at module level."""
    statement = node if node.is_statement else node.statement()
    for outer in statement.node_ancestors():
        if isinstance(outer, nodes.FunctionDef | nodes.ClassDef):
            return outer if isinstance(outer, nodes.FunctionDef) else None
    return None


def _outermost(node: nodes.NodeNG) -> nodes.NodeNG:
    functions = [outer for outer in (node, *node.node_ancestors()) if isinstance(outer, nodes.FunctionDef)]
    return functions[-1] if functions else node if node.is_statement else node.statement()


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


@lru_cache(maxsize=4)
def _mentions(function: nodes.NodeNG) -> dict[str, list[nodes.NodeNG]]:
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


def mentions(name: str, near: nodes.NodeNG) -> list[nodes.NodeNG]:
    """What reads, binds or declares a name in the outermost function, but for comprehensions' and lambdas' own."""
    found = _mentions(_outermost(near)).get(name, [])
    return [node for node in found if not (isinstance(node, NAMES) and binder_of(node))]


def is_bound_in_function(name: str, near: nodes.NodeNG) -> bool:
    return any(not isinstance(node, nodes.Name) for node in _mentions(_outermost(near)).get(name, []))


def is_local(name: str, near: nodes.NodeNG) -> bool:
    """Whether the function that holds the node binds the name itself."""
    function = function_of(near)
    return any(not isinstance(node, nodes.Name) and owner_of(node) is function for node in mentions(name, near))


def is_surely_bound(name: str, near: nodes.NodeNG) -> bool:
    """Whether the name is a local variable that has a value whenever the node's statement is reached."""
    function = function_of(near)
    found = [node for node in mentions(name, near) if owner_of(node) is function]
    if any(isinstance(node, nodes.DelName) for node in found):
        return False
    path = [near, *near.node_ancestors()]
    for node in found:
        if isinstance(node, nodes.Arguments) or isinstance(node.parent, nodes.Arguments):
            return not isinstance(node, nodes.Name)
        if isinstance(node, nodes.AssignName) and not isinstance(node.parent, nodes.NamedExpr):
            binding = node.statement()
            if isinstance(binding, nodes.For) and any(statement in path for statement in binding.body):
                return True
            if isinstance(binding, nodes.Assign) and binding.parent:
                block = binding.parent.child_sequence(binding)
                if any(statement in path for statement in block[block.index(binding) + 1 :]):
                    return True
    return False


def owner_of(node: nodes.NodeNG) -> nodes.NodeNG | None:
    """The function or class in whose scope a mention stands."""
    return next(
        (outer for outer in node.node_ancestors() if isinstance(outer, nodes.FunctionDef | nodes.ClassDef)), None
    )


def is_builtin(name: str, near: nodes.NodeNG) -> bool:
    return not is_bound_in_function(name, near) and name not in near.root().locals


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


def runs_later(node: nodes.NodeNG) -> bool:
    """Whether this is a lambda, or a generator that is not used up on the spot."""
    if isinstance(node, nodes.GeneratorExp):
        return not calls_builtin(node.parent, "sum", "tuple", "list", "any", "all", "max", "min", "sorted")
    return isinstance(node, nodes.Lambda)


def is_deferred(node: nodes.NodeNG) -> bool:
    return any(map(runs_later, node.node_ancestors()))


def inspects_variables(near: nodes.NodeNG, source: Source) -> bool:
    """Whether the function can notice that a variable exists."""
    text = text_of(_outermost(near), source)
    return any(name in text and mentions(name, near) and is_builtin(name, near) for name in _INTROSPECTION)


def words_near(node: nodes.NodeNG, source: Source) -> set[str]:
    return set(re.findall(r"\w+", text_of(_outermost(node), source)))


def fresh_name(hint: str, node: nodes.NodeNG, source: Source) -> str:
    """An unused name. Each node of a kind gets another, so that the fixes of one pass cannot share a variable."""
    peers = [peer for peer in walk(_outermost(node)) if type(peer) is type(node)]
    if isinstance(node, COMPREHENSIONS):
        peers = [peer for peer in walk(_outermost(node)) if isinstance(peer, COMPREHENSIONS)]
    elif isinstance(node, nodes.Call):
        peers = [peer for peer in peers if _called_name(peer) == _called_name(node)]
    taken = words_near(node, source)
    candidates = (hint if number == 1 else f"{hint}{number}" for number in count(1))
    return next(islice((name for name in candidates if name not in taken), peers.index(node), None))


def _called_name(call: nodes.NodeNG) -> str | None:
    function = getattr(call, "func", None)
    return getattr(function, "attrname", None) or getattr(function, "name", None)
