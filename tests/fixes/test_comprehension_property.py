"""Random comprehensions in random surroundings return the same and log the same before and after the fix."""

import ast
import re

from astroid import nodes
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from msgraphlint.fixes import plan_comprehension
from tests.fixes.driver import function, on, outcome, rewrite

LOOP = on((nodes.ListComp, nodes.DictComp, nodes.GeneratorExp), plan_comprehension)
# Some of these are variables of the function too, and some are names that the fix would like to use.
TARGETS = st.sampled_from(["i", "j", "x", "y", "ys", "items", "x_1", "collect"])
PRELUDE = "box = type('Box', (), {'n': 0})() | y = 5 | ys = [7, 8] | def bump(v): box.n += 1; return log(v)"
SURROUNDINGS = [
    "ys = @",
    "ys = z = @",
    "ys += @",
    "box.n += len(@)",
    "return @, x, y",
    "log(@)",
    "ys = [log(1), @, log(2), @]",
    "ys = [box.n, @, box.n]",
    "ys = [len(xs), @]",
    "ys = dict(a=bump(1), b=@)",
    "ys = {log(1): @}",
    "ys = @ + @",
    "ys = @ if log(x) else @",
    "ys = log(0) and @",
    "ys[len(@) % 2] = log(4)",
    "ys = (lambda y: @)(9)",
    "g = lambda: @ | y = 6 | ys = g()",
    "if @: y = 1; ys = @; y = 2",
    "if not x: pass | elif @: y = 3 | else: ys = @",
    "while len(@) + 2 > x and x < 6: |     x += 1",
    "for y in @: |     ys = @",
    "for _ in xs: |     ys = @ |     y += 1",
    "assert @ or x, @",
    "try: |     ys = @ + [xs[9]] | except IndexError: |     log(ys)",
    "def g(): return ys | ys = [g() for _ in @]",
    "def g(x): |     return @ | ys = g(4)",
    "def g(): nonlocal y; y += 1; return 1 | ys = [y, [g() for _ in @], y]",
    "y = 1; \\ |   ys = @",
]


@st.composite
def numbers(draw, names, depth):
    name = draw(st.sampled_from(names))
    if depth and draw(st.integers(0, 3)) == 0:
        return f"len({draw(lists(names, depth - 1))})"
    forms = ["{}", "log({})", "bump({})", "{} + box.n", "{} - 1", "({} if xs else 0)", "log(  # note |   {})"]
    return draw(st.sampled_from(forms)).format(name)


@st.composite
def lists(draw, names=("x", "y"), depth=1):
    targets = draw(st.lists(TARGETS, min_size=1, max_size=2, unique=True))
    clauses = []
    for target in targets:
        # Only the first iterable can see a variable that a target hides.
        visible = [name for name in names if not clauses or name not in targets[len(clauses) :]] or ["1"]
        iterable = draw(st.sampled_from(["xs", "log(xs)", "range(({}) % 3)", "({}, 1)", "xs + |   xs"]))
        iterable = iterable.format(draw(numbers(visible, depth)))
        names = (*names, target)
        clause = draw(st.sampled_from([f"for {target} in {iterable}", f"for {target}, k in zip({iterable}, xs)"]))
        visible = [name for name in names if name not in targets[len(clauses) + 1 :]]
        clauses.append(clause + "".join(f" if {test}" for test in draw(st.lists(numbers(visible, 0), max_size=2))))
    element, key = draw(numbers(names, depth)), draw(numbers(names, 0))
    gap = draw(st.sampled_from([" ", "  # note |   "]))
    forms = ["[{e}{c}]", "[{e}{c}]", "list({e}{c})", "[sum({e}{c})]", "[*tuple({e}{c})]", "list({{{k}: {e}{c}}})"]
    return draw(st.sampled_from(forms)).format(e=element, k=key, c=gap + gap.join(clauses))


@st.composite
def programs(draw):
    surrounding = draw(st.sampled_from(SURROUNDINGS))
    indent = "    " if " |     " in surrounding else ""
    body = re.sub("@", lambda _: draw(lists()).replace(" | ", f" | {indent}"), surrounding)
    text = function(f"{PRELUDE} | {body} | return x, y, ys, box.n")
    return text.replace("    ", draw(st.sampled_from(["    ", "\t"]))).replace(
        "\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))
    )


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(programs())
def test_results_side_effects_and_comments_are_kept(before):
    try:
        expected = outcome(before)
    except TypeError:
        assume(False)
    after = rewrite(before, LOOP)
    assert outcome(after) == expected, after
    assert not any(isinstance(node, ast.comprehension) for node in ast.walk(ast.parse(after))), after
    assert after.count("# note") == before.count("# note")
    assert set(re.findall(r"\r\n|\r|\n", after)) == set(re.findall(r"\r\n|\r|\n", before))
