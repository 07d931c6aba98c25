"""Binding, against Python's own."""

from random import Random

import pytest

from msgraphlint.libraries.signatures import Bound, NoLiteral, Parameter, Signature, Unbound, bind, definitions
from msgraphlint.releases import Release


def random_function(random):
    """A real function that returns its arguments, and its signature."""
    parameters, texts, has_default = [], [], False
    for kind, names in (("positional", "ab"), ("either", "cd"), ("more_positional", "r"), ("keyword", "ef")):
        chosen = names[: random.randint(0, len(names))]
        if kind == "keyword" and chosen and "*r" not in texts:
            texts.append("*")
        for name in chosen:
            has_default = random.random() < 0.4 or (has_default and kind != "keyword")
            default = name.upper() if has_default and name != "r" else NoLiteral.REQUIRED
            parameters.append(Parameter(name, kind, default))
            texts.append("*r" if name == "r" else f"{name}={default!r}" if has_default else name)
        if kind == "positional" and chosen:
            texts.append("/")
    if random.random() < 0.3:
        parameters.append(Parameter("k", "more_keywords"))
        texts.append("**k")
    return eval(f"lambda {', '.join(texts)}: locals()"), Signature(parameters)


def test_binding_agrees_with_python():
    random = Random(0)
    reasons = set()
    for _ in range(3000):
        function, signature = random_function(random)
        positional = list(range(random.randint(0, 4)))
        keywords = {name: name * 2 for name in random.sample("acdefz", random.randint(0, 3))}
        bound = bind([signature], positional, keywords)
        try:
            expected = {"r": (), "k": {}, **function(*positional, **keywords)}
        except TypeError:
            reasons.add(bound.reason)
        else:
            more = {"r": tuple(bound.more_positional), "k": bound.more_keywords}
            assert {**bound.arguments, **bound.defaults, **more} == expected
    assert reasons == {"too_many", "unknown_keyword", "repeated", "missing"}


def signatures(name, release=Release(2, 10)):  # noqa: B008
    [(definition, _)] = definitions(f"mindspore.{name}", (release,))
    return definition.signatures


@pytest.mark.parametrize(
    ("name", "positional", "keywords", "refusal"),
    [
        ("ops.log", "xy", {}, Unbound("too_many")),
        ("ops.log", "", {}, Unbound("missing", "input")),
        ("ops.log", "x", {"input": "y"}, Unbound("repeated", "input")),
        ("nn.Dense", "ab", {"bias": "c"}, Unbound("unknown_keyword", "bias")),
        ("Tensor.max", "", {"dim": "a", "keepdims": "b"}, Unbound("no_overload")),
        ("float32", "", {}, Unbound("no_signature")),
    ],
)
def test_a_refusal_says_why(name, positional, keywords, refusal):
    assert bind(signatures(name), positional, keywords) == refusal


def test_a_keyword_chooses_the_overload():
    bound = bind(signatures("Tensor.max"), [], {"dim": 1})
    assert (bound.arguments, bound.defaults) == ({"dim": 1}, {"keepdim": False})


def test_types_choose_the_overload_or_the_choice_stays_open():
    overloads = signatures("mint.max")
    undecided = bind(overloads, ["tensor", "tensor"], {})
    assert undecided.reason == "ambiguous"
    assert [list(each.arguments) for each in undecided.candidates] == [["input", "dim"], ["input", "other"]]
    bound = bind(overloads, ["tensor", "tensor"], {}, lambda argument, types: argument in types)
    assert isinstance(bound, Bound)
    assert list(bound.arguments) == ["input", "other"]
