"""With constant arguments a constructor runs for real, so that a network's layers are known one by one."""

import pytest

from msgraphlint.domains.events import GaveUp
from tests.analysis.facts import activations_of, stated_and_inferred
from tests.analysis.marked import HEADER

NET = """
class Net(nn.Cell):
    def __init__(self, widths=(2, 4, 8), deep=False, unknown=make_config()):
        super().__init__()
        {}

    def construct(self, x):
        return x
"""
# ` | ` separates lines.
BODIES = [
    "layers = [nn.Dense(a, b) for a, b in zip(widths, widths[1:])]  # -> [Dense(2, 4), Dense(4, 8)]",
    "layers = [nn.Dense(w, i) for i, w in enumerate(reversed(widths), 1) if w > 2]  # -> [Dense(8, 1), Dense(4, 2)]",
    "pairs = [(i, j) for i in range(3) for j in range(i)]  # -> [(1, 0), (2, 0), (2, 1)]",
    "width = max(8, int(widths[-1] * 1.5 + 4) // 8 * 8) + math.ceil(len(widths) / 2)  # -> 18",
    "sizes = [1] * 2 + list(widths[:1])  # -> [1, 1, 2]",
    "ys = [] | for w in widths: |     ys += [nn.Dense(w, w), nn.ReLU()][: w // 2] | ys[:3]"
    "  # -> [Dense(2, 2), Dense(4, 4), ReLU()]",
    "ys = [] | for i in range(9): |     if i == 1: |         continue |     if i == 3: |         break"
    " |     ys.append(i) | else: |     ys.append(9) | ys  # -> [0, 2]",
    "ys = [nn.ReLU()] | if deep: |     ys.append(nn.Tanh()) | nn.SequentialCell(ys)  # -> [ReLU()]",
    "ys = [nn.ReLU()] | if unknown.deep: |     ys.append(nn.Tanh()) | nn.SequentialCell(ys)  # -> ?",
    "ys = [] | for w in widths: |     if unknown.stop: |         break |     ys.append(w) | ys  # -> ?",
    "ys = [] | for _ in range(unknown.depth): |     ys.append(1) | ys  # -> ?",
    "ys = [w for w in widths if w > unknown.least]  # -> ?",
    "self.cells = nn.CellList() | for w in widths[:2]: |     self.cells.append(nn.Dense(w, 1))"
    " | self.cells  # -> [Dense(2, 1), Dense(4, 1)]",
    "for i, w in enumerate(widths): |     setattr(self, f'fc{i}', nn.Dense(w, 1)) | getattr(self, 'fc' + str(1))"
    "  # -> Dense(4, 1)",
    "self.insert_child_to_cell('fc{}'.format(3), nn.Dense(3, 1)) | self.fc3  # -> Dense(3, 1)",
    "table = {} | for w in widths[:2]: |     table[f'w{w}'] = w * 2 | table  # -> {'w2': 4, 'w4': 8}",
    "act = {'relu': nn.ReLU, 'tanh': nn.Tanh}['TANH'.lower()]()  # -> Tanh()",
    "ys = [k * v for k, v in {2: 3, 4: 5}.items()]  # -> [6, 20]",
    "from collections import OrderedDict | nn.SequentialCell(OrderedDict([('a', nn.ReLU()), ('b', nn.Tanh())]))"
    "  # -> [ReLU(), Tanh()]",
    "text = '{:>999999999}'.format(1)  # -> ?",
]

PROGRAMS = {
    "dataclass": """
        from dataclasses import dataclass

        @dataclass
        class Config:
            width: int
            heads: int = 4

            def __post_init__(self):
                self.head_width = self.width // self.heads

        class Net(nn.Cell):
            def __init__(self, config):
                super().__init__()
                self.fc = nn.Dense(config.width, config.head_width)  # -> Dense(32, 8)

            def construct(self, x):
                return self.fc(x)

        net = Net(Config(32))
    """,
    "registries": """
        BLOCKS = {}

        def register(cls):
            BLOCKS[cls.__name__] = cls
            return cls

        class Registry:
            def __init__(self):
                self._entries = {}

            def register(self, name):
                def add(cls):
                    self._entries[name] = cls
                    return cls
                return add

            def get(self, name):
                return self._entries[name]

        HEADS = Registry()

        @register
        class Basic(nn.Cell):
            def construct(self, x):
                return x

        @HEADS.register("linear")
        class Head(nn.Cell):
            def construct(self, x):
                return x

        class Net(nn.Cell):
            def __init__(self, block="Basic", head="linear"):
                super().__init__()
                self.block = BLOCKS[block]()  # -> Basic()
                self.head = HEADS.get(head)()  # -> Head()
                self.other = BLOCKS["Elsewhere"]  # -> ?

            def construct(self, x):
                return self.other(self.head(self.block(x)))
    """,
    "factory": """
        def make_layers(plan):
            layers, width = [], 3
            for step in plan:
                if step == "M":
                    layers += [nn.MaxPool2d(2)]
                else:
                    layers += [nn.Conv2d(width, step, 3)]
                    width = step
            return nn.SequentialCell(layers)  # -> [Conv2d(3, 8, 3), MaxPool2d(2), Conv2d(8, 16, 3)]

        class Net(nn.Cell):
            def __init__(self, features):
                super().__init__()
                self.features = features

            def construct(self, x):
                return self.features(x)

        net = Net(make_layers([8, "M", 16]))
    """,
    "resnet50": """
        def conv(inputs, outputs, size, stride=1):
            return nn.SequentialCell([nn.Conv2d(inputs, outputs, size, stride), nn.BatchNorm2d(outputs)])

        class Bottleneck(nn.Cell):
            expansion = 4

            def __init__(self, inputs, width, stride=1):
                super().__init__()
                outputs = width * self.expansion
                self.body = nn.SequentialCell(
                    conv(inputs, width, 1), conv(width, width, 3, stride), conv(width, outputs, 1)
                )
                self.shortcut = conv(inputs, outputs, 1, stride) if stride != 1 or inputs != outputs else None
                self.relu = nn.ReLU()

            def construct(self, x):
                return self.relu(self.body(x) + (x if self.shortcut is None else self.shortcut(x)))

        class ResNet(nn.Cell):
            def __init__(self, block, depths):
                super().__init__()
                self.inputs = 64
                self.stem = conv(3, 64, 7, 2)
                self.stages = nn.CellList([self.stage(block, 64 * 2**i, n, 2) for i, n in enumerate(depths)])
                self.stages[0]  # -> [Bottleneck(64, 64, 2), Bottleneck(256, 64), Bottleneck(256, 64)]
                self.stages[3]  # -> [Bottleneck(1024, 512, 2), Bottleneck(2048, 512), Bottleneck(2048, 512)]
                self.stages[3][0].body[1]  # -> [Conv2d(512, 512, 3, 2), BatchNorm2d(512)]
                sum(len(stage) for stage in self.stages)  # -> 16
                self.fc = nn.Dense(self.inputs, 1000)  # -> Dense(2048, 1000)

            def stage(self, block, width, depth, stride):
                blocks = [block(self.inputs, width, stride)]
                self.inputs = width * block.expansion
                for _ in range(1, depth):
                    blocks.append(block(self.inputs, width))
                return nn.SequentialCell(blocks)

            def construct(self, x):
                x = self.stem(x)
                for stage in self.stages:
                    x = stage(x)
                return self.fc(x.mean((2, 3)))

        net = ResNet(Bottleneck, [3, 4, 6, 3])
    """,
}


@pytest.mark.parametrize("body", BODIES)
def test_a_constructor_is_evaluated(body, tmp_path):
    stated, inferred = stated_and_inferred(tmp_path, NET.format(body.replace(" | ", "\n        ")))
    assert stated
    assert inferred == stated


@pytest.mark.parametrize("name", PROGRAMS)
def test_layers_are_known_wherever_they_come_from(name, tmp_path):
    stated, inferred = stated_and_inferred(tmp_path, PROGRAMS[name])
    assert stated
    assert inferred == stated


def test_a_loop_past_the_budget_is_recorded(tmp_path):
    body = "ys = [nn.Dense(i, j) for i in range(99) for j in range(99)]"
    (tmp_path / "net.py").write_text(HEADER + NET.format(body))
    events = (event for activation in activations_of(tmp_path / "net.py") for event in activation.events)
    assert {event.budget for event in events if isinstance(event, GaveUp)} == {"passes"}
