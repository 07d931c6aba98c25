"""Real releases compile what the safe rewrites write, and both modes agree on the result."""

import os
import random
from pathlib import Path

from astroid import nodes as n

from msgraphlint import fixes as r
from tests.analysis.folders import aiming_at, check, contents, write
from tests.fixes.driver import on, rewrite
from tests.fixes.programs import FAULTS, PLACES, program
from tests.oracle import each_release, probe

CASES = Path(__file__).parents[1] / "cases" / "graph"
LOOP = on((n.ListComp, n.DictComp, n.GeneratorExp), r.plan_comprehension)
ELSE = on((n.For, n.While), r.plan_loop_else)
DELETE = on(n.Delete, r.plan_delete, is_list=True)


def under(parent, planner, kind=n.NodeNG, **facts):
    step = on(kind, planner, **facts)
    return lambda node, source: step(node, source) if isinstance(node.parent, parent) else None


def constexpr(node, source):
    if node.statement().parent.name != "construct":
        return None
    return r.plan_constexpr(node, source, node.args[0].args)


# One case for each form that is written.
STEPS = {
    "abs_of_tensor": on(n.Call, r.plan_abs, starting="abs(", is_tensor=True),
    "all_of_tensors": on(n.Call, r.plan_all_or_any, tensors=True),
    "annotated_assignment": on(n.AnnAssign, r.plan_annotation),
    "assert_on_shape": on(n.Assert, r.plan_assert),
    "chained_comparison": on(n.Compare, r.plan_chained_comparison),
    "create_tensor_from_shape": under(n.Call, r.plan_variable, n.Subscript),
    "dead_code_after_return": DELETE,
    "del_list_item": DELETE,
    "dict_get": on(n.Call, r.plan_dict_get),
    "dictcomp_over_argument": LOOP,
    "double_star_in_dict_display": on(n.Dict, r.plan_dict_merge),
    "for_else_skipped_by_break": ELSE,
    "for_over_dict": under(n.For, r.plan_dict_keys, n.Name),
    "for_range_of_tensor": on(n.For, r.plan_range_loop),
    "for_variable_used_after_loop": on(n.Name, r.plan_predefine),
    "genexpr_in_sum": LOOP,
    "genexpr_in_tuple": LOOP,
    "genexpr_over_argument": on(n.GeneratorExp, r.plan_generator_loop),
    "list_pop_inside_expression": on(n.Call, r.plan_pop),
    "listcomp_nested_over_outer_target": LOOP,
    "listcomp_of_tensors_concatenated": LOOP,
    "listcomp_two_generators": LOOP,
    "math_on_shape": on(n.Call, r.plan_sqrt, starting="math.sqrt", is_number=True),
    "min_of_tensors": on(n.Call, r.plan_extremum, tensors=True),
    "numpy_on_shape": on(n.Call, constexpr, starting="Tensor(np"),
    "private_method_call": on(n.Attribute, r.plan_private_name),
    "return_missing": on(n.FunctionDef, r.plan_final_return),
    "reversed_range": on(n.Call, r.plan_reversed, starting="reversed"),
    "star_in_assignment_target": on(n.Assign, r.plan_starred_target),
    "star_in_tuple_display": on(n.Tuple, r.plan_starred_display, is_tuple=True),
}

MODEL = """
import numpy as np
from mindspore import Tensor, nn

class Net(nn.Cell):
    def construct(self, x):
        n = 0
        while len([x * i for i in range(3) if i >= n]) > 1:
            n += 1
        rows = lambda t: [t * i for i in range(n)]
        return rows(x)[1] + ([x + i for i in range(n)][1] if x.ndim == 3 else x)

def run():
    return Net()(Tensor(np.arange(24).reshape(2, 3, 4).astype(np.float32)))
"""
TRANSPOSED = (
    MODEL[: MODEL.index("        n = 0")] + "        return x.transpose(1, 2)\n" + MODEL[MODEL.index("def run") :]
)


@each_release
def test_fixed_programs_compile(version, tmp_path):
    programs = {name: ((CASES / f"{name}.py").read_text(), step) for name, step in STEPS.items()}
    programs |= {"nested_functions": (MODEL, LOOP), "transposed": (TRANSPOSED, on(n.Call, r.plan_swapaxes))}
    for name, (text, step) in programs.items():
        fixed = rewrite(text, step, unsafe=name == "numpy_on_shape")
        assert fixed != text, name
        (tmp_path / f"{name}.py").write_text(fixed)
    rows = probe(version, [tmp_path / f"{name}.py" for name in programs])
    assert {Path(row["file"]).stem: row["graph"] for row in rows if row["verdict"] != "ok"} == {}
    assert len(rows) == len(programs)


@each_release
def test_a_fix_that_leaves_no_finding_compiles_wherever_it_stands(version, tmp_path):
    """Each fault stands in one place, drawn by a seed. Set MSGRAPHLINT_EVERY_PLACE to try them all."""
    draw, every = random.Random(version), os.environ.get("MSGRAPHLINT_EVERY_PLACE")
    pairs = [(fault, place) for fault in FAULTS for place in (PLACES if every else [draw.choice(list(PLACES))])]
    programs = {f"{fault}_{place}.py": program(fault, place) for fault, place in pairs}
    write(tmp_path, programs)
    left = check(tmp_path, *aiming_at(version), "--fix")
    repaired = [name for name, text in contents(tmp_path).items() if text != programs[name] and not left[name]]
    assert len(repaired) > len(programs) / 5
    rows = probe(version, [tmp_path / name for name in repaired], batch=50)
    assert {Path(row["file"]).stem: row["graph"] for row in rows if row["verdict"] != "ok"} == {}
