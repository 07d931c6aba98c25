"""Long chains of definitions are followed to their end, with little stack and with work in proportion."""

import json
import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from msgraphlint.domains.objects import Class
from tests.command.programs import HEAD, codes

SMALL_STACK_AND_COUNTED_CALLS = """
import atexit, itertools, sys, threading
from msgraphlint.runner import stack
stack._FRAMES = 1000
calls = itertools.count()
threading.setprofile(lambda *event: next(calls))
atexit.register(lambda: print(next(calls), file=sys.stderr))
"""
BASE = "class C0(nn.Cell):\n    eps = 0\nclass D0(C0): pass\n"
DIAMOND = "class C{i}(D{h}, C{h}): pass\nclass D{i}(C{i}, D{h}): pass\n"
# The first link, any other, the base of the Cell, and how it reads the last link.
CHAINS = {
    "constants": ("G0 = 0\n", "G{i} = G{h} + G{h}\n", "nn.Cell", "G{n}"),
    "aliases": ("G0 = 0\n", "G{i} = G{h}\n", "nn.Cell", "G{n}"),
    "class attributes": ("class C(nn.Cell):\n    a0 = 0\n", "    a{i} = a{h}\n", "C", "self.a{n}"),
    "attributes of classes": (BASE, "class C{i}(nn.Cell):\n    eps = C{h}.eps\n", "C{n}", "self.eps"),
    "single inheritance": (BASE, "class C{i}(C{h}): pass\n", "C{n}", "self.eps"),
    "shared bases": (BASE, DIAMOND, "D{n}", "self.eps"),
}


def loss(base, epsilon):
    """MS401 only if the epsilon is known to be 0."""
    return f"class Loss({base}):\n    def construct(self, x):\n        return ops.log(ops.softmax(x) + {epsilon})\n"


def chain(kind, length):
    if kind == "imports":
        links = {f"m{i}.py": f"from m{i - 1} import {'EPS' if i % 2 else '*'}\n" for i in range(1, length + 1)}
        return {**links, "m0.py": "EPS = 0\n", "net.py": f"from m{length} import EPS\n{HEAD}{loss('nn.Cell', 'EPS')}"}
    first, link, base, epsilon = CHAINS[kind]
    links = "".join(link.format(i=i, h=i - 1) for i in range(1, length + 1))
    return {"net.py": HEAD + first + links + loss(base, epsilon).format(n=length)}


@pytest.mark.parametrize("kind", [*CHAINS, "imports"])
def test_twice_the_chain_takes_twice_the_work(run, write, at_start_up, kind):
    environment = at_start_up(SMALL_STACK_AND_COUNTED_CALLS)
    work = []
    for links in (1, 300, 600):
        write(chain(kind, links))
        done = run("--no-cache", "--select", "MS4", "--output-format", "json", "net.py", env=environment)
        assert codes(json.loads(done.stdout)) == ["MS401"], done.stderr
        work.append(int(done.stderr))
    start, short, long = work
    assert long - start < 2.2 * (short - start)


@pytest.mark.parametrize("link", ["same(G{h})", "(G{h}, G{h})", "G{h} if unseen else G{h} + 1", "ops.abs(G{h})"])
def test_a_chain_whose_value_is_lost_needs_little_stack(run, write, at_start_up, link):
    links = "".join(f"G{i} = {link.format(h=i - 1)}\n" for i in range(1, 1001))
    write({"net.py": f"{HEAD}G0 = 0\ndef same(x): return x\n{links}{loss('nn.Cell', 'G1000')}"})
    done = run("--no-cache", "--exit-zero", env=at_start_up(SMALL_STACK_AND_COUNTED_CALLS))
    assert done.returncode == 0, done.stderr


def test_a_long_cycle_ends(lint):
    cycle = "".join(f"G{i} = G{(i + 1) % 200}\n" for i in range(200))
    assert "MS401" not in codes(lint(HEAD + cycle + loss("nn.Cell", "G0")))


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_bases_against_python(seed):
    chance = random.Random(seed)
    real = {}
    while len(real) < 15:
        parents = chance.sample(list(real), min(len(real), chance.choice([0, 1, 1, 2, 3])))
        cls = Class(None, None, None, parents=parents, bindings={chance.choice("abcdef"): []})
        # Python refuses bases that have no consistent order.
        with suppress(TypeError):
            real[cls] = type("C", tuple(map(real.get, parents)), dict.fromkeys(cls.bindings, cls))
    for cls in chance.sample(list(real), len(real)):
        order = [real[ancestor] for ancestor in cls.lineage]
        assert Counter(order) == Counter(real[cls].__mro__[:-1])
        assert not any(issubclass(later, earlier) for earlier, later in combinations(order, 2))
        # Between unrelated bases, the order may differ from Python's.
        if all(tuple(map(real.get, one.lineage)) == real[one].__mro__[:-1] for one in cls.lineage):
            assert all(cls.defining(name) is getattr(real[cls], name, None) for name in "abcdef")
