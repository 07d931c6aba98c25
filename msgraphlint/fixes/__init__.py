"""Repairs of users' code. A planner states what changes in the tree, and `printing` builds that with libcst.

Each `plan_x(node, source, **facts)` gives a `Proposal`, or None where the code has a form that it cannot rewrite. A
proposal is safe if every call that returned before returns the same afterwards, with its side effects in the same
order, provided that the facts hold for every caller. Whether the target compiles the result is for the rule to judge.
"""

from collections.abc import Sequence

from msgraphlint.diagnostic import Edit, Pin
from msgraphlint.fixes.assignments import (
    plan_annotation,
    plan_list_target,
    plan_predefine,
    plan_starred_target,
    plan_variable,
    plan_walrus,
)
from msgraphlint.fixes.calls import (
    plan_abs,
    plan_all_or_any,
    plan_bool,
    plan_dict_call,
    plan_dict_get,
    plan_extremum,
    plan_extremum_operator,
    plan_reversed,
    plan_sqrt,
    plan_sum,
    plan_swapaxes,
)
from msgraphlint.fixes.cells import (
    plan_cell_list,
    plan_constexpr,
    plan_private_name,
    plan_rename_forward,
    plan_super_init,
)
from msgraphlint.fixes.comprehensions import plan_comprehension
from msgraphlint.fixes.expressions import (
    plan_chained_comparison,
    plan_dict_keys,
    plan_dict_merge,
    plan_set_membership,
    plan_starred_display,
    plan_starred_loop,
)
from msgraphlint.fixes.imports import plan_move_import
from msgraphlint.fixes.lists import plan_extend, plan_pop, plan_reorder
from msgraphlint.fixes.loops import plan_generator_loop, plan_loop_else, plan_range_loop
from msgraphlint.fixes.porting import (
    plan_alias,
    plan_broadcast_to,
    plan_by_position,
    plan_count_none,
    plan_drop_check,
    plan_keyword_pop,
    plan_lambda,
    plan_local_instead,
    plan_not_equal,
)
from msgraphlint.fixes.proposal import Proposal, safe_only_if
from msgraphlint.fixes.statements import (
    plan_assert,
    plan_dead_code,
    plan_delete,
    plan_final_return,
    plan_indent,
)
from msgraphlint.fixes.template import plan_replace
from msgraphlint.source import Source

__all__ = [
    "Proposal",
    "edits_of",
    "plan_abs",
    "plan_alias",
    "plan_all_or_any",
    "plan_annotation",
    "plan_assert",
    "plan_bool",
    "plan_broadcast_to",
    "plan_by_position",
    "plan_cell_list",
    "plan_chained_comparison",
    "plan_comprehension",
    "plan_constexpr",
    "plan_count_none",
    "plan_dead_code",
    "plan_delete",
    "plan_dict_call",
    "plan_dict_get",
    "plan_dict_keys",
    "plan_dict_merge",
    "plan_drop_check",
    "plan_extend",
    "plan_extremum",
    "plan_extremum_operator",
    "plan_final_return",
    "plan_generator_loop",
    "plan_indent",
    "plan_keyword_pop",
    "plan_lambda",
    "plan_list_target",
    "plan_local_instead",
    "plan_loop_else",
    "plan_move_import",
    "plan_not_equal",
    "plan_pop",
    "plan_predefine",
    "plan_private_name",
    "plan_range_loop",
    "plan_rename_forward",
    "plan_reorder",
    "plan_replace",
    "plan_reversed",
    "plan_set_membership",
    "plan_sqrt",
    "plan_starred_display",
    "plan_starred_loop",
    "plan_starred_target",
    "plan_sum",
    "plan_super_init",
    "plan_swapaxes",
    "plan_variable",
    "plan_walrus",
    "safe_only_if",
]


def edits_of(proposal: Proposal, source: Source, pins: Sequence[Pin] = ()) -> tuple[Edit, ...]:
    """Empty if the code turns out to have a form that cannot be rewritten without harm."""
    if not proposal.changes:
        return proposal.spacing
    # libcst takes longer to import than most files take to check.
    from msgraphlint.fixes.printing import edits_for

    return edits_for(proposal.changes, source, pins)
