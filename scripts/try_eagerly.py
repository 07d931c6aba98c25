"""Tell which expressions work in PyNative mode. sweep_releases.py runs this with the Python of a release.

    DIR/2.10.0/python scripts/try_eagerly.py QUESTIONS.json

The file has a `prelude`, and `groups` of expressions. For the first expression of each group that works, one JSON line
has the group's name, the expression, and what kind of result it gives.
"""

# Old releases need Python 3.9, so this file keeps to its syntax.
import gc
import json
import os
import re
import signal
import sys
import tempfile

os.environ.setdefault("GLOG_v", "4")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import mindspore as ms
import numpy as np

SECONDS = 10
# No other values will do better.
WRONG_FORM = re.compile("positional argument|keyword argument|Failed calling|has no attribute")


def arrays_in(result):
    """None unless it is a tensor, or a tuple of them."""
    parts = result if isinstance(result, tuple) and result else (result,)
    return [part.asnumpy().copy() for part in parts] if all(isinstance(part, ms.Tensor) for part in parts) else None


def kind_of_result(expression, operands):
    result, again = (eval(expression, operands()) for _ in range(2))
    arrays = arrays_in(result)
    if arrays is None:
        return "number" if type(result) in (bool, int, float) else "none" if result is None else "object"
    is_real = all(array.dtype.kind in "biuf" for array in arrays)
    repeats = is_real and all(np.array_equal(a, b, equal_nan=True) for a, b in zip(arrays, arrays_in(again)))  # noqa: B905
    return "tensor" if repeats else "object"


def answer(expressions, operands):
    """A call may change its operands, so they are made anew, but not after each of the many that raise."""
    names = operands()
    for expression in expressions:
        try:
            eval(expression, names)
            return [expression, kind_of_result(expression, operands)]
        except BaseException as error:
            if WRONG_FORM.search(str(error)):
                break
    return None


def in_child(groups, prelude):
    """The answers that one child gave before it ended."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as answers:
        pid = os.fork()
        if pid == 0:
            os.chdir(scratch)
            for stream in (0, 1, 2):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            ms.context.set_context(mode=ms.context.PYNATIVE_MODE, device_target="CPU", pynative_synchronize=True)
            names = {}
            exec(prelude, names)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            for _, expressions in groups:
                signal.alarm(SECONDS)
                print(json.dumps(answer(expressions, names["operands"])), file=answers, flush=True)
            os._exit(0)
        os.waitpid(pid, 0)
        answers.seek(0)
        return [json.loads(line) for line in answers]


def main():
    with open(sys.argv[1], encoding="utf-8") as file:
        questions = json.load(file)
    gc.freeze()
    groups = list(questions["groups"].items())
    while groups:
        answers = in_child(groups, questions["prelude"])
        for (name, _), found in zip(groups, answers):  # noqa: B905
            if found:
                print(json.dumps({"name": name, "expression": found[0], "result": found[1]}), flush=True)
        # The next one crashed or hung.
        groups = groups[len(answers) + 1 :]
    os._exit(0)


if __name__ == "__main__":
    main()
