"""Every measured parameter of every modelled callee is read, is declared harmless, or makes the result unknown."""

from itertools import product

from msgraphlint.domains.objects import Arguments
from msgraphlint.domains.value import unknown
from msgraphlint.libraries.declared import DECLARATIONS
from msgraphlint.libraries.declared.layers import ACTIVATIONS
from msgraphlint.libraries.models import MODELS
from msgraphlint.libraries.operators import callees_named, declared_callees
from msgraphlint.libraries.reading import read_call
from msgraphlint.libraries.shapes import SHAPE_FUNCTIONS
from msgraphlint.libraries.signature_table import measured_releases
from msgraphlint.libraries.signatures import NoLiteral, Parameter, Signature, definitions, identity

NAMES = sorted(name for name in declared_callees() if name.startswith("mindspore."))
RECEIVER = Parameter("input", "positional")


def forms_of(name):
    """Each signature of a call and of a constructor, with a release that has it."""
    for definition, releases in definitions(name, measured_releases()):
        if definition.kind == "class" and name != "mindspore.Tensor":
            stated = [Signature([RECEIVER._replace(name=each) for each in ("x", "y") if each in required_by(name)])]
            calls = [each for each in definition.instance_signatures if each.required] or stated
            pairs = product(calls, definition.signatures)
        elif name.startswith("mindspore.Tensor.") and name != "mindspore.Tensor.from_numpy":
            pairs = [(Signature([RECEIVER, *each.parameters]), None) for each in definition.signatures]
        else:
            pairs = [(each, None) for each in definition.signatures]
        yield from ((releases[-1:], call, constructor) for call, constructor in pairs)


def required_by(name):
    return callees_named(name)[0].declaration.required


def arguments_for(signature, probed=None, probe=None):
    """The required arguments, and the probe for one parameter."""
    arguments, skipped = Arguments(), False
    for parameter in signature.parameters:
        value = probe if parameter is probed else unknown()
        is_variadic = parameter.kind.startswith("more")
        if parameter is not probed and (is_variadic or parameter.default is not NoLiteral.REQUIRED):
            skipped = True
        elif parameter.kind in ("positional", "more_positional") or (parameter.kind == "either" and not skipped):
            arguments.positional.append(value)
        else:
            arguments.keywords[parameter.name] = value
    return arguments


def fate_of(name, releases, call, constructor, parameter):
    probe = unknown()
    options = constructor and arguments_for(constructor, parameter, probe)
    reading = read_call(name, releases, arguments_for(call, parameter, probe), options)
    if reading is None:
        return "unknown"
    declared = reading.callee.declaration
    for key, value in reading.arguments.items():
        if value is probe or probe in (value.items or ()):
            return "read" if key in declared.parameters else "harmless" if key[1:] in declared.ignored else "ignored"
    # Overloads that read it in different ways leave both of those parameters unknown.
    return "unknown" if not reading.arguments[declared.read_as[parameter.name]].is_constant else "ignored"


def fates(name):
    for releases, call, constructor in forms_of(name):
        for parameter in (*call.parameters, *(constructor.parameters if constructor else ())):
            yield parameter.name, fate_of(name, releases, call, constructor, parameter)


def test_no_argument_is_ignored():
    found = {(name, parameter, fate) for name in NAMES for parameter, fate in fates(name)}
    assert not {entry for entry in found if entry[2] == "ignored"}
    assert {
        ("mindspore.ops.count_nonzero", "keep_dims", "read"),
        ("mindspore.nn.Conv2d", "weight_init", "harmless"),
        ("mindspore.mint.sub", "alpha", "unknown"),
    } <= found


def test_each_callee_is_understood_in_some_form():
    assert [name for name in NAMES if {fate for _, fate in fates(name)} == {"unknown"}] == []


def test_declared_names_are_exact_identities():
    assert [name for name in NAMES if identity(name) != name] == []


def test_what_refers_to_an_operator_finds_it():
    assert [name for name in (*SHAPE_FUNCTIONS, *ACTIVATIONS.values()) if not callees_named(name)] == []
    assert [name for name in SHAPE_FUNCTIONS if callees_named(name)[0].name != name] == []
    assert {declared.operator.model for declared in DECLARATIONS.values()} == MODELS.keys()


def test_a_keyword_that_we_do_not_state_makes_the_result_unknown():
    for name, count in product(sorted(declared_callees().keys() - NAMES), range(4)):
        spelled = name.replace("*.", "numpy.") if "." in name else f"numpy.{name}"
        arguments = Arguments([unknown() for _ in range(count)], {"unheard_of": unknown()})
        assert callees_named(spelled), name
        assert read_call(spelled, measured_releases(), arguments) is None, name
