"""MS114: compiled code makes or uses an object that is neither a Cell nor a `jit_class`."""

from __future__ import annotations

from collections.abc import Iterator

from astroid import nodes

from msgraphlint.domains.events import Invocation
from msgraphlint.domains.objects import BoundMethod, Class, Instance, LibraryObject
from msgraphlint.domains.value import PARAMETER, Value
from msgraphlint.fixes import plan_private_name
from msgraphlint.messages import Message
from msgraphlint.rules.context import Context, Finding
from msgraphlint.rules.registry import rule
from msgraphlint.rules.verdicts import refused

_DECORATE = Message("help.cell-or-jit-class")


def _is_plain(cls: Class) -> bool:
    is_known = not cls.has_unknown_base and all(
        base.is_known and base.package != "mindspore" for base in cls.library_bases
    )
    is_exception = any(base.last.endswith(("Error", "Exception")) for base in cls.library_bases)
    return is_known and not is_exception and not any("jit_class" in ancestor.roles for ancestor in cls.lineage)


def _is_plain_object(value: Value, code: Context) -> bool:
    """Inside one of its own methods the object is not reported again: the call from outside is."""
    return bool(value.refs) and all(
        (
            isinstance(ref, Instance)
            and not ref.cls.is_cell
            and _is_plain(ref.cls)
            and ref is not code.activation.receiver
        )
        or (isinstance(ref, LibraryObject) and ref.cls.last in ("Namespace", "SimpleNamespace", "EasyDict"))
        for ref in value.refs
    )


@rule("MS114", on=[nodes.Attribute])
def check_attribute(node: nodes.Attribute, code: Context) -> Iterator[Finding]:
    owner = code.value_of(node.expr)
    cls = owner.ref(Class)
    if not (_is_plain_object(owner, code) or (cls and _is_plain(cls))):
        return
    is_inner = isinstance(node.expr, nodes.Attribute) and _is_plain_object(code.value_of(node.expr.expr), code)
    made_here = (made := owner.ref(Instance)) and made.place and made.place.node in code.activation.facts
    if is_inner or made_here or code.value_of(node).flags & PARAMETER or isinstance(node.statement(), nodes.Raise):
        return
    if cls:
        what = Message("refused.class-attribute", code=code.quote(node))
    else:
        what = Message("refused.object-attribute", code=code.quote(node))
    advice = Message("help.copy-to-self")
    yield from refused(code, node, "class-attribute" if cls else "plain-object-attribute", what, advice)


@rule("MS114", on=[nodes.Subscript])
def check_subscript(node: nodes.Subscript, code: Context) -> Iterator[Finding]:
    owner = code.value_of(node.value)
    if (instance := owner.ref(Instance)) and instance.cls.defining("__getitem__") and _is_plain_object(owner, code):
        what = Message("refused.object-subscript", code=code.quote(node))
        yield from refused(code, node, "plain-object-subscript", what, Message("help.copy-to-self"))


@rule("MS114", on=[Invocation], compiled_only=True)
def check_call(call: Invocation, code: Context) -> Iterator[Finding]:
    node, cls, method = call.node, call.callee.ref(Class), call.callee.ref(BoundMethod)
    if cls and _is_plain(cls) and "dataclass" in cls.roles:
        what = Message("refused.create-dataclass", name=cls.name)
        yield from refused(code, node, "create-dataclass", what, Message("help.return-tuple"))
    elif cls and _is_plain(cls):
        what = Message("refused.create-object", name=cls.name)
        yield from refused(code, node, "create-plain-object", what, Message("help.create-in-init-as-cell"))
    elif call.callee.ref(Instance) and _is_plain_object(call.callee, code):
        yield from refused(code, node, "plain-object-call", Message("refused.object-call"), _DECORATE)
    elif method and call.receiver and _is_plain_object(call.receiver, code):
        yield from refused(code, node, "plain-object-method", Message("refused.object-method"), _DECORATE)
    elif call.receiver and (owner := call.receiver.ref(Class)) and _is_plain(owner):
        advice = Message("help.module-function")
        yield from refused(code, node, "static-method-of-class", Message("refused.method-of-class"), advice)
    elif method and "classmethod" in method.function.roles and call.receiver and call.receiver.ref(Instance):
        yield from refused(code, node, "class-method", Message("refused.classmethod"), Message("help.static-method"))
    elif (
        method and isinstance(written := getattr(node, "func", None), nodes.Attribute) and _is_private(written.attrname)
    ):
        fix = plan_private_name(written, code.source)
        yield from refused(
            code, node, "private-method", Message("refused.private-method"), Message("help.one-underscore"), fix
        )


def _is_private(name: str) -> bool:
    return name.startswith("__") and not name.endswith("__")
