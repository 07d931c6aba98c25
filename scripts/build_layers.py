"""Build each layer of the installed MindSpore twice, and compare its weights. Runs on Python 3.9 too.

python build_layers.py OUTPUT
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import sys
from pathlib import Path

import mindspore
import numpy as np
from mindspore import nn

MODULES = ("mindspore.nn", "mindspore.mint.nn", "mindspore.nn.transformer")
# What a constructor needs where the number 4 will not do.
SAMPLES = {
    "normalized_shape": lambda: (4,),
    "encoder_layer": lambda: nn.TransformerEncoderLayer(4, 4),
    "decoder_layer": lambda: nn.TransformerDecoderLayer(4, 4),
    "dropout_rate": lambda: 0.1,
}


def built(cls: type) -> nn.Cell:
    parameters = list(inspect.signature(cls.__init__).parameters.values())[1:]
    if parameters and parameters[0].kind is inspect.Parameter.VAR_POSITIONAL:
        return cls(4, 4)
    required = [each for each in parameters if each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD]
    return cls(*(SAMPLES.get(each.name, lambda: 4)() for each in required))


def weights_of(cls: type, seed: int) -> list[np.ndarray]:
    mindspore.set_seed(seed)
    return [weight.init_data().asnumpy() for weight in built(cls).trainable_params()]


def main() -> None:
    found = {}
    for module in MODULES:
        with contextlib.suppress(ImportError):
            for name, cls in list(vars(importlib.import_module(module)).items()):
                if inspect.isclass(cls) and issubclass(cls, nn.Cell):
                    # Optimizers and wrappers need a network, and make no weights of their own to train.
                    with contextlib.suppress(Exception):
                        if first := weights_of(cls, 1):
                            is_constant = all(map(np.array_equal, first, weights_of(cls, 2)))
                            found[f"{module}.{name}"] = "constant" if is_constant else "random"
    Path(sys.argv[1]).write_text(json.dumps(found), encoding="utf-8")


if __name__ == "__main__":
    main()
