"""Symbolic lengths give the numbers that Python gives."""

import math
import operator

from hypothesis import given, settings
from hypothesis import strategies as st

from msgraphlint.domains.sizes import Linear, Product, Quotient

H, W = Linear.of("h"), Linear.of("w")
TREES = st.recursive(
    st.sampled_from(["h", "w"]) | st.integers(-9, 9),
    lambda inner: (
        st.tuples(st.sampled_from([operator.add, operator.sub, operator.mul]), inner, inner)
        | st.tuples(st.just(operator.floordiv), inner, st.integers(-8, 8).filter(bool))
    ),
    max_leaves=6,
)


def folded(tree, leaf):
    return tree[0](folded(tree[1], leaf), folded(tree[2], leaf)) if isinstance(tree, tuple) else leaf(tree)


def value_of(part, known):
    match part:
        case Linear():
            return part.offset + sum(factor * value_of(symbol, known) for symbol, factor in part.parts.items())
        case Product():
            return math.prod(value_of(factor, known) for factor in part.factors)
        case Quotient():
            return value_of(part.dividend, known) // part.divisor
    return known[part]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TREES, st.integers(-50, 50), st.integers(-50, 50))
def test_the_normal_form_keeps_the_value(tree, h, w):
    known = {"h": h, "w": w}
    form = folded(tree, lambda leaf: Linear.of(leaf) if leaf in known else Linear(leaf))
    assert value_of(form, known) == folded(tree, lambda leaf: known.get(leaf, leaf))


def test_equal_lengths_compare_equal():
    assert (H + 2 - 3) // 2 + 1 == (H + 1) // 2
    assert ((H + 1) // 2 + 1) // 2 == (H + 3) // 4
    assert (H + 1) * W == W * H + W
    assert H * W * 6 // 3 == W * (H * 2)
    assert H // 2 * 2 != H


def test_repeated_squaring_stays_small():
    length = H * 2 + W
    for _ in range(200):
        length = length * length + length // 3
    assert len(length.parts) < 40
