"""Each planner's output, whether it is safe, and that plain Python cannot tell a safe one from the original."""

from pathlib import Path

import pytest
from astroid import nodes as n

from msgraphlint import fixes as r
from msgraphlint.source import Source
from tests.fixes.driver import function, on, outcome, proposals, rewrite

LOOP = on((n.ListComp, n.DictComp, n.GeneratorExp), r.plan_comprehension)
CHAIN = on(n.Compare, r.plan_chained_comparison)
WALRUS = on(n.NamedExpr, r.plan_walrus)
ELSE = on((n.For, n.While), r.plan_loop_else)
MERGE = on(n.GeneratorExp, r.plan_generator_loop)
WHILE = on(n.For, r.plan_range_loop)
POP = on(n.Call, r.plan_pop)
DELETE = on(n.Delete, r.plan_delete, is_list=True)
STAR = on(n.Assign, r.plan_starred_target, is_tuple=True)
REVERSED = on(n.Call, r.plan_reversed, starting="reversed", is_list=True)
EXTREMUM = on(n.Call, r.plan_extremum)
TRANSPOSE = on(n.Call, r.plan_swapaxes)


def predefine(node, source):
    return r.plan_predefine(node, source) if isinstance(node, n.Name) and node.name == "y" else None


# fmt: off
SAFE = [
    (LOOP, "ys = [x * i for i in xs if i > 1] | return ys",
     "ys = [] | for i in xs: |     if i > 1: |         ys.append(x * i) | return ys"),
    (LOOP, "return[a + b for a, b in zip(xs, xs) for _ in xs]",
     "items = [] | for a, b in zip(xs, xs): |     for _ in xs: |         items.append(a + b) | return items"),
    (LOOP, "xs = [x + 1 for x in xs] | return x, xs",
     "items = [] | for x_1 in xs: |     items.append(x_1 + 1) | xs = items | return x, xs"),
    (LOOP, "ys = [[i * j for j in xs] for i in xs] | return ys",
     "ys = [] | for i in xs: |     items = [] |     for j in xs: |         items.append(i * j) |     ys.append(items)"
     " | return ys"),
    (LOOP, "return log(0), [log(x) for _ in xs]",
     "def collect(x, xs): |     items = [] |     for _ in xs: |         items.append(log(x)) |     return items"
     " | return log(0), collect(x, xs)"),
    (LOOP, "if x: y = 1 | return [y for _ in xs] if xs else x",
     "if x: y = 1 | def collect(xs): |     items = [] |     for _ in xs: |         items.append(y) |     return items"
     " | return collect(xs) if xs else x"),
    (LOOP, "if x: x = 1; ys = [x for _ in xs]; x = 3 | return ys",
     "if x: |     x = 1 |     ys = [] |     for _ in xs: |         ys.append(x) |     x = 3 | return ys"),
    (LOOP, "ys = [  # all |     max( |         i,  # one |         x, |     ) |     for i in xs |     if i"
     " |     and x | ]  # end | return ys",
     "# all | ys = [] | for i in xs: |     if (i |         and x): |         ys.append(max("
     " |             i,  # one |             x, |         ))  # end | return ys"),
    (LOOP, "d = {log(i): log(-i) for i in xs} | return d",
     "d = {} | for i in xs: |     key = log(i) |     d[key] = log(-i) | return d"),
    (LOOP, "return x * sum(i - 1 for i in xs)",
     "total = 0 | for i in xs: |     total = total + (i - 1) | return x * total"),
    (LOOP, "ys = tuple(i for i in xs) | return ys", "ys = () | for i in xs: |     ys += (i,) | return ys"),
    (LOOP, "return max(i for i in xs)", "items = [] | for i in xs: |     items.append(i) | return max(items)"),
    (MERGE, "ys = (x * i for i in xs if i > 1) | for y in ys: |     x = x + y | return x",
     "for i in xs: |     if not i > 1: |         continue |     y = x * i |     x = x + y | return x"),
    (CHAIN, "return not 0 < x + 1 <= 3", "return not (0 < x + 1 and x + 1 <= 3)"),
    (CHAIN, "return 0 < log(x) < 3", "middle = log(x) | return 0 < middle and middle < 3"),
    (WALRUS, "if (y := log(x)) > 1: |     return y", "y = log(x) | if y > 1: |     return y"),
    (on(n.AnnAssign, r.plan_annotation), "y: 'a=b' = x | z: int | return y", "y = x | pass | return y"),
    (on(n.Assert, r.plan_assert), "assert x or xs, 'no'; return x",
     "if not (x or xs): |     raise AssertionError('no') | return x"),
    (DELETE, "return x  # a | del x  # b | x = 1", "return x  # a | # b"),
    (DELETE, "del x, xs | return 1", "x = xs = None | return 1"),
    (DELETE, "ys = [1, 2, 3] | del ys[-2] | return ys", "ys = [1, 2, 3] | ys = ys[:-2] + ys[-1:] | return ys"),
    (ELSE, "for i in xs: |     x += i | else:  # always |     if x: |         x = 0 | return x",
     "for i in xs: |     x += i | # always | if x: |     x = 0 | return x"),
    (ELSE, "while x: x -= 1 | else: x = 5 | return x", "while x: x -= 1 | x = 5 | return x"),
    (ELSE, "for i in xs: |     if i == 1: break | else: |     x = 0 | return x",
     "completed = True | for i in xs: |     if i == 1: |         completed = False |         break | if completed:"
     " |     x = 0 | return x"),
    (WHILE, "for _ in range(x): log(x)",
     "counter = x | while counter > 0: |     counter = counter - 1 |     log(x)"),
    (WHILE, "for i in range(x): |     x += i | return x",
     "counter = 0 | limit = x + 0 | while counter < limit: |     i = counter |     counter = counter + 1 |     x += i"
     " | return x"),
    (on(n.Set, r.plan_set_membership, is_scalar=True), "return x in {2}", "return x in (2,)"),
    (on(n.List, r.plan_list_target, starting="[a"), "[a, b, c] = xs | return a", "a, b, c = xs | return a"),
    (STAR, "a, *b = x, 1, 2 | return a, b", "a, b = x, [1, 2] | return a, b"),
    (STAR, "a, *b, c = tuple(xs) | return b",
     "parts = tuple(xs) | a, b, c = parts[0], list(parts[1:-1]), parts[-1] | return b"),
    (on(n.Tuple, r.plan_starred_display, is_tuple=True), "t = (1,) | return (x, *t, 1, 2)[0]",
     "t = (1,) | return ((x,) + t + (1, 2))[0]"),
    (on(n.List, r.plan_starred_display, is_list=True), "return [*xs] is xs", "return xs[:] is xs"),
    (on(n.Dict, r.plan_dict_merge), "d = {1: 2} | return {**d, 1: x}",
     "d = {1: 2} | merged = {} | for name in d.keys(): |     merged[name] = d[name] | merged[1] = x | return merged"),
    (on(n.Tuple, r.plan_starred_loop), "return 1, *xs, x",
     "joined = (1,) | for item in xs: |     joined += (item,) | joined += (x,) | return joined"),
    (CHAIN, "return (0 < x  # why |         < 3)", "# why | return (0 < x and x < 3)"),
    (CHAIN, "if x: pass | elif (0 < x  # why |   < 3): pass", "if x: pass | # why | elif (0 < x and x < 3): pass"),
    (DELETE, "return x | if x:  # a |     x = 1  # b | del x", "return x | # a | # b"),
    (REVERSED, "for y in reversed(xs + xs): |     log(y)", "for y in (xs + xs)[::-1]: |     log(y)"),
    (on(n.Call, r.plan_extend), "ys = [] | ys.extend((1, x)) | return ys", "ys = [] | ys += [1, x] | return ys"),
    (on(n.Call, r.plan_reorder), "ys = [1, 3, 2] | ys.sort(key=abs) | ys.reverse() | return ys",
     "ys = [1, 3, 2] | ys = sorted(ys, key=abs) | ys = ys[::-1] | return ys"),
    (POP, "ys = [1, 2] | y = ys.pop(0) | return y, ys", "ys = [1, 2] | y = ys[0] | ys = ys[1:] | return y, ys"),
    (POP, "ys = [1, 2] | return ys.pop() - ys.pop()",
     "ys = [1, 2] | popped = ys[-1] | ys = ys[:-1] | popped2 = ys[-1] | ys = ys[:-1] | return popped - popped2"),
    (on(n.Call, r.plan_pop, has_pop=True), "ys = xs[:] | return x + ys.pop()",
     "ys = xs[:] | popped = ys.pop() | return x + popped"),
    (on(n.Call, r.plan_abs, is_number=True), "return 2 * abs(1 - x)",
     "return 2 * (1 - x if 1 - x > 0 else 0 - (1 - x))"),
    (EXTREMUM, "return min(x, 2.0) + 1", "return (2.0 if 2.0 < x else x) + 1"),
    (on(n.Call, r.plan_sum), "return sum([x > 1, x])", "return 0 + (x > 1) + x"),
    (on(n.Call, r.plan_sum), "return sum(xs)",
     "subtotal = 0 | for term in xs: |     subtotal = subtotal + term | return subtotal"),
    (on(n.Call, r.plan_all_or_any), "if all((x, xs)): |     return any([0, x])",
     "if x and xs: |     return True if 0 or x else False"),
    (on(n.Call, r.plan_bool), "if bool(x): |     return 1", "if x: |     return 1"),
    (on(n.Call, r.plan_dict_call), "return dict(a=x, b=xs)", 'return {"a": x, "b": xs}'),
    (on(n.Call, r.plan_dict_get), "d = {1: 2} | return d.get(x)", "d = {1: 2} | return d[x] if x in d else None"),
    (predefine, "for _ in xs: |     if x: |         y = 1 | return y",
     "y = None | for _ in xs: |     if x: |         y = 1 | return y"),
    (on(n.FunctionDef, r.plan_final_return), "if not x: |     return 1  # one",
     "if not x: |     return 1  # one | return None"),
]

UNSAFE = [
    (LOOP, "return [lambda: i for i in xs]"),
    (LOOP, "ys = (log(i) for i in xs) | return ys"),
    (LOOP, "return any(log(i) for i in xs)"),
    (LOOP, "ys = [i for i in xs] | return locals()"),
    (CHAIN, "return x and 0 < log(x) < 3"),
    (POP, "return xs.pop()"),
    (POP, "ys = [1] | zs = ys | ys.pop() | return zs"),
    (POP, "ys = [1, 2] | for _ in xs: |     ys.pop() |     log(ys)"),
    (POP, "ys = [1, 2] | for _ in ys: |     ys.pop()"),
    (DELETE, "global g | del g"),
    (DELETE, "del xs[0]"),
    (on(n.Delete, r.plan_delete, is_list=True, has_pop=True), "del xs[0]"),
    (on(n.Call, r.plan_extend), "xs.extend([x])"),
    (on(n.AnnAssign, r.plan_annotation), "y: int | def g(): |     nonlocal y |     y = 1 | g() | return y"),
    (REVERSED, "for y in reversed(xs): |     xs[0] = y"),
    (REVERSED, "return reversed(xs)"),
    (EXTREMUM, "return max(log(x), 1)"),
    (WHILE, "for i in range(x, 5): |     log(i)"),
    (on(n.For, r.plan_range_loop, tensor_counter=True), "for i in range(x): log(i)"),
    (TRANSPOSE, "return x.transpose(0, 1)"),
    (predefine, "try: |     y = xs[x] | except IndexError: |     pass | return y"),
    (on(n.Set, r.plan_set_membership), "return x in {2}"),
    (on(n.List, r.plan_starred_display, is_list=True), "return [*xs, xs.pop()]"),
    (on(n.Call, r.plan_all_or_any), "return all([x, log(x)])"),
]

REFUSED = [
    (LOOP, "return f'{[i for i in xs]}'"),
    (LOOP, "return [(y := i) for i in xs]"),
    (LOOP, "class A: |     ys = [i for i in xs]"),
    (LOOP, "def g(ys=[i for i in xs]): pass"),
    (WALRUS, "return x + (x := 1)"),
    (WALRUS, "while (y := xs.pop()): pass"),
    (WALRUS, "if x: pass | elif (y := 1): pass"),
    (POP, "return len(xs) + xs.pop()"),
    (POP, "return x and xs.pop()"),
    (WHILE, "for i in range(0, 5, x): pass"),
    (MERGE, "ys = (i for i in xs) | for y in ys: pass | return ys"),
    (EXTREMUM, "max = min | return max(x, 1)"),
    (on(n.Call, r.plan_extend), "xs.extend(x)"),
    (EXTREMUM, "from math import hypot as max | return max(x, 1)"),
    (DELETE, "def g(): |     nonlocal y | return g | y = 1 | del x"),
]
# fmt: on


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
@pytest.mark.parametrize("unit", ["    ", "\t"], ids=["spaces", "tabs"])
@pytest.mark.parametrize(("step", "before", "after"), SAFE, ids=[row[1] for row in SAFE])
def test_safe_rewrite(step, before, after, newline, unit):
    before, after = (function(body).replace("    ", unit).replace("\n", newline) for body in (before, after))
    assert rewrite(before, step) == after
    assert outcome(after) == outcome(before)


@pytest.mark.parametrize(("step", "body"), UNSAFE, ids=[row[1] for row in UNSAFE])
def test_unsafe_rewrite_waits_to_be_asked(step, body):
    assert rewrite(function(body), step) == function(body)
    assert rewrite(function(body), step, unsafe=True) != function(body)


@pytest.mark.parametrize(("step", "body"), REFUSED, ids=[row[1] for row in REFUSED])
def test_no_proposal(step, body):
    assert not proposals(Source(Path("net.py"), function(body)), [step])


def test_strings_keep_their_lines_when_code_moves():
    before = function("for i in xs: pass | else: |     x = ['''a |     b''' for _ in xs] | return x")
    after = rewrite(before, ELSE, LOOP)
    assert "else" not in after
    assert "append" in after
    assert outcome(after) == outcome(before)


def test_columns_after_other_scripts_and_a_backslash():
    before = function("名 = '字'; \\ |     ys = [名 * i for i in xs]; return ys").rstrip()
    after = function("名 = '字' | ys = [] | for i in xs: |     ys.append(名 * i) | return ys").rstrip()
    assert rewrite(before, LOOP) == after


def test_new_lines_end_as_their_neighbours_do():
    before = "def f(x, xs):\n    return [i for i in xs]\r\n"
    after = "def f(x, xs):\n    items = []\r\n    for i in xs:\r\n        items.append(i)\r\n    return items\r\n"
    assert rewrite(before, LOOP) == after


def test_flags_of_nested_loops_differ_within_one_pass():
    before = function(
        "for i in xs: |     for j in xs: |         if j == 1: |             break |     else: |         break"
        " | else: |     x = 0 | return x"
    )
    after = rewrite(before, ELSE)
    assert "else" not in after
    assert outcome(after) == outcome(before)
