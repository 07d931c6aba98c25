"""The constructs, the table, its page and the real compilers say the same."""

import csv
import re

from scripts import measure_releases
from scripts.constructs import ROOT, load_constructs
from scripts.measure_releases import COLUMNS, PAGE, TABLE
from tests.oracle import each_release, probe, python_for

CONSTRUCTS = load_constructs()
ROWS = measure_releases.read_table()
# Every verdict, a crash, and probes of both kinds.
SAMPLE = ("append-loop", "try", "for-else", "list-comprehension-of-tensors", "builtin-list", "missing-super-init")


def test_every_probe_is_measured_as_it_stands():
    measured = {name: row["probe"] for name, row in ROWS.items()}
    current = {name: construct.digest for name, construct in CONSTRUCTS.items()}
    assert measured == current, "run `python -m scripts.measure_releases --changed`"


def test_table_and_page_are_what_the_script_writes():
    assert TABLE.read_text(encoding="utf-8") == measure_releases.table_text(CONSTRUCTS.values(), ROWS)
    assert PAGE.read_text(encoding="utf-8") == measure_releases.page_text(CONSTRUCTS.values(), ROWS)


def test_constructs_are_well_formed():
    for name, construct in CONSTRUCTS.items():
        assert re.fullmatch(r"[a-z]+(-[a-z0-9]+)*", name)
        assert construct.summary, name
        assert bool(construct.case) != bool(construct.body), name
        assert set(construct.documented) <= {"ok", "fails"}, name


def test_table_agrees_with_the_labelled_cases():
    with (ROOT / "tests/cases/graph/verdicts.tsv").open(encoding="utf-8") as file:
        verdicts = {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}
    for name, construct in CONSTRUCTS.items():
        if construct.case:
            labelled = verdicts[f"{construct.case}.py"]
            assert [ROWS[name][column] for column in COLUMNS] == [labelled[column] for column in COLUMNS], name


def test_errors_lose_paths_addresses_and_call_stacks():
    error = "TypeError: <probed12.Box object at 0x7f12ab34cd> in /home/me/net.py:3 ------- - C++ Call Stack: a.cc:1"
    assert measure_releases.tidy(error) == "TypeError: <probed.Box object at 0x> in net.py:3"
    assert not [row["construct"] for row in ROWS.values() if re.search(r"(?<![\w.])/\w+/", row["errors"])]


@each_release
def test_sample_on_the_real_compiler(version):
    python_for(version)
    cells = measure_releases.measure_column([CONSTRUCTS[name] for name in SAMPLE], version)
    assert [verdict for verdict, _ in cells] == [ROWS[name][version] for name in SAMPLE]


def test_strict_level_on_the_real_compiler(tmp_path):
    [answer] = probe("2.10.0", [CONSTRUCTS["tensor-asnumpy"].write(tmp_path)], level="strict")
    assert (answer["verdict"], answer["pynative"]) == ("fails", "runs")
