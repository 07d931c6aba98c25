"""Print the shape and dtype of each expression in a JSON list, or null if it raises. Runs under each release."""

import json
import sys

import mindspore as ms
import numpy as np
from mindspore import nn, ops

ms.context.set_context(mode=ms.context.PYNATIVE_MODE, device_target="CPU")


def measured(expression):
    try:
        array = eval(expression, {"ms": ms, "np": np, "nn": nn, "ops": ops}).asnumpy()
    except Exception:
        return None
    return [list(array.shape), str(array.dtype)]


print("\n" + json.dumps([measured(expression) for expression in json.load(sys.stdin)]))
