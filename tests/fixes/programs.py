"""Programs that try to break each safe fix: one fault, in each place where compiled code can stand."""

from textwrap import indent

from scripts.constructs import Construct

# Each takes the tensor `x` of shape (2, 3) and leaves one like it. ` | ` separates lines.
FAULTS = {
    "list_comprehension": "ys = [x * i for i in range(3)] | x = ys[1] + ys[2]",
    "two_generators": "ys = [x * i + j for i in range(2) for j in range(2)] | x = ys[3]",
    "filtered_comprehension": "ys = [x * i for i in self.ks if i > 1] | x = ys[0]",
    "comprehension_of_layers": "ys = [layer(x) for layer in self.layers for _ in (1,)] | x = ys[0] + ys[1]",
    "comprehension_in_a_choice": "x = [x * i for i in (1, 2) for _ in (1,)][1] if x.ndim == 2 else x",
    "comprehension_in_a_tensor_choice": "x = [x * i for i in (1, 2) for _ in (1,)][1] if x.sum() > 0 else x",
    "comprehension_over_a_tensor": "ys = [row * i for row in x for i in (1, 2)] | x = x + ys[3]",
    "dict_comprehension": "d = {k: x + 1 for k in ('a', 'b')} | x = d['b']",
    "generator_in_sum": "x = sum(x * i for i in (1, 2))",
    "generator_in_tuple": "x = tuple(x * i for i in (1, 2))[1]",
    "generator_in_loop": "for y in (x * i for i in (1, 2, 3) if i > 1): |     x = x + y",
    "generator_unpacked": "a, b = (x * i for i in (1, 2)) | x = a + b",
    "walrus": "x = (y := x * 2) + y",
    "annotation": "y: Tensor = x * 2 | z: int | x = y",
    "delete": "y = x * 2 | x = y + 1 | del y",
    "delete_outer": "start = [x] | x = x + start[0] | del start",
    "delete_item": "ys = [x, x + 1] | del ys[0] | x = ys[0]",
    "delete_outer_item": "del start[0] | x = x + start[0]",
    "import": "import mindspore.numpy as mnp | x = mnp.square(x)",
    "chain": "if 0 < x.ndim < 3: |     x = x + 1",
    "chain_of_tensors": "if 0 < x.sum() < 300: |     x = x + 1",
    "chain_as_value": "x = x * (0 < x.shape[0] < 3)",
    "set_of_numbers": "if x.ndim in {1, 2}: |     x = x + 1",
    "set_of_strings": "if self.mode in {'a', 'b'}: |     x = x + 1",
    "set_of_dtypes": "if x.dtype in {ms.float16, ms.float32}: |     x = x + 1",
    "list_target": "[a, b] = x, x + 1 | x = a + b",
    "starred_target": "a, *rest = x, x + 1, x + 2 | x = a + rest[1]",
    "starred_shape": "*_, n = x.shape | x = x * n",
    "star_of_shape": "x = x.reshape((1, *x.shape))[0]",
    "star_of_setting": "x = x.reshape((1, *self.size))[0]",
    "star_in_list": "ys = [x + 1, *start] | x = ys[0] + ys[2]",
    "dict_merge": "d = {'a': x} | e = {**d, 'b': x + 1} | x = e['a'] + e['b']",
    "dict_merge_of_setting": "e = {**self.table, 'b': 3} | x = x * e['a'] + e['b']",
    "dict_call": "d = dict(a=x + 1) | x = d['a']",
    "dict_get": "d = {'a': x + 1} | x = d.get('a', x) + d.get('b', 2)",
    "dict_loop": "d = {'a': 1, 'b': 2} | for k in d: |     x = x + d[k]",
    "extend": "ys = [x] | ys.extend([x + 1]) | x = ys[1]",
    "extend_outer": "start.extend([x + 1]) | x = x + start[-1] * len(start)",
    "pop": "ys = [x, x + 1] | x = x + ys.pop() | x = x * len(ys)",
    "pop_outer": "x = x + start.pop()",
    "pop_statement": "ys = [x, x + 1] | ys.pop() | x = ys[-1] * 2",
    "reverse": "ys = [x, x + 1] | ys.reverse() | x = ys[0]",
    "reverse_outer": "start.reverse() | x = x + start[0]",
    "reversed": "for i in reversed(range(3)): |     x = x * 2 + i",
    "reversed_list": "for y in reversed([x, x + 1]): |     x = x * 2 + y",
    "abs": "x = abs(ops.Tanh()(x) - 1)",
    "abs_of_length": "x = x * abs(x.shape[0] - 5)",
    "max_of_lengths": "x = x * max(x.shape[0], x.shape[1])",
    "max_of_reductions": "x = x / max(x.sum(), x.max())",
    "max_of_tensor_and_number": "x = x / max(x.sum(), 1.0)",
    "max_of_two_dtypes": "x = x / max(x.sum(), (x > 2).astype(ms.int32).sum())",
    "sum_of_display": "x = sum([x, x + 1])",
    "sum_of_list": "x = x + sum(start)",
    "all": "if all([x.sum() > 0, x.max() > 1]): |     x = x + 1",
    "any_as_value": "found = any([x.sum() < 0, x.max() > 1]) | x = x + found",
    "bool": "if bool(x.sum() > 0): |     x = x + 1",
    "bool_as_value": "found = bool(x.sum() > 0) | x = x * found",
    "sqrt": "x = x / math.sqrt(x.shape[-1])",
    "sqrt_of_setting": "x = x / math.sqrt(self.ks[1])",
    "assert": "assert x.ndim == 2, 'rank' | x = x + 1",
    "loop_else": "for i in range(2): |     x = x + 1 | else: |     x = x * 2",
    "loop_else_break": "for i in range(3): |     if i == 1: |         break |     x = x + 1 | else: |     x = x * 2",
    "loop_else_tensor_break": "for i in range(2): |     if x.sum() < 0: |         break | else: |     x = x * 2",
    "while_else": "k = 0 | while k < 2: |     k += 1 |     if x.sum() < 0: |         break | else: |     x = x * 2",
    "range_of_tensor": "for _ in range(n): |     x = x * 2 + 1",
    "range_with_counter": "for i in range(n): |     x = x + i",
    "range_changes_shape": "y = x | for _ in range(n): |     y = ops.Concat(0)((y, x)) | x = x + y.sum()",
    "range_from_number": "total = 0 | for i in range(n): |     total = total + x[i] | x = x + total",
    "bound_in_loop": "for i in range(2): |     y = x + i | x = y",
    "bound_under_setting": "if self.flag: |     y = x + 1 | x = y",
    "bound_under_shape_test": "if x.ndim == 2: |     y = x + 1 | x = y",
    "no_return": "self.check(x) | x = x + 1",
    "dead_code": "for i in range(2): |     x = x + 1 |     continue |     x = x * 2",
    "private_method": "x = self.__double(x)",
    "tensor_from_shape": "x = x + Tensor(np.ones(x.shape), ms.float32)",
}

PLACES = {
    "plain": "@",
    "in_for": "for _step in range(2): | @",
    "in_while": "step = 0 | while step < 2: |     step += 1 | @",
    "in_tensor_while": "step = n | while step > 0: |     step = step - 1 | @",
    "under_tensor_test": "if x.sum() > 0: | @",
    "in_nested_function": "def inner(x): | @ |     return x | x = inner(x)",
}

_INIT = """
self.ks, self.size, self.table, self.mode, self.flag = [1, 2, 3], [2, 3], {"a": 2}, "a", True
self.layers = nn.CellList([nn.ReLU(), nn.Tanh()])
"""
_MEMBERS = """
def check(self, x):
    if x.ndim != 2:
        raise ValueError("rank")

def __double(self, x):
    return x * 2
"""


def program(fault, place):
    lines = FAULTS[fault].replace(" | ", "\n")
    body = PLACES[place].replace(" | ", "\n").replace("@", lines if place == "plain" else indent(lines, "    "))
    start = "start = [x, x * 2, x * 3]\n" if "start" in body else ""
    run = "return Net()(x, Tensor(2, ms.int32))"
    return Construct("", "", "", f"{start}{body}\nreturn x", "x, n", _INIT, _MEMBERS, run=run).program
