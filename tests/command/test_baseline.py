"""A baseline hides the findings that it has, and no others."""

import json
import os
from pathlib import Path

import pytest

from tests.command.programs import COMPREHENSION, OLD, places

BASELINE = ("--baseline", "baseline.json")
# A program, and two baselines of it: from release 30ec68f, and with digests. Never write them again.
RECORDED = Path(__file__).parents[1] / "cases" / "baseline"


@pytest.fixture
def adopted(run, write):
    write({"src/net.py": COMPREHENSION})
    assert run(*OLD, "--write-baseline", "baseline.json").returncode == 0


def test_it_survives_moved_lines_renaming_and_formatting(adopted, lint):
    moved = "# Licence\n\n" + COMPREHENSION.replace("x * i", "x*i").replace("class Net", "class Model")
    assert lint({"src/net.py": moved}, *OLD, *BASELINE) == []


@pytest.mark.parametrize("name", ["released.json", "digests.json"])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"class Loss": "\n\nclass Renamed", "def helper": "def aid", "= helper": "= aid"},
        {", ": ",", " + ": "+"},
        {", ": " ,  ", "    ": "\t", "\n": "\r\n"},
        {"'it\\'s'": '"it\'s"', "'a'": '"""a"""'},
        {"  # why": ""},
    ],
    ids=["unchanged", "moved and renamed", "fewer spaces", "more spaces", "quotes", "comment"],
)
def test_committed_baselines_keep_matching(lint, name, changes):
    text = (RECORDED / "net.py.txt").read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    recorded = (RECORDED / name).read_text()
    assert len(lint({"net.py": text, "baseline.json": recorded})) == len(json.loads(recorded)["findings"]) == 6
    assert lint({}, *BASELINE) == []


@pytest.mark.parametrize(("old", "new"), [("ys = [", "ys = zs = ["), ("x * i", "x + i"), ("(3)]", "(3)][1:]")])
def test_an_edit_anywhere_in_the_line_makes_it_new(adopted, lint, old, new):
    assert places(lint({"src/net.py": COMPREHENSION.replace(old, new)}, *OLD, *BASELINE)) == [
        ("src/net.py", 7, "MS101")
    ]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize(("code", "baseline"), [("real", "real"), ("link", "real"), ("real", "link"), ("link", "link")])
def test_links_change_neither_the_file_nor_what_it_matches(run, write, tmp_path, code, baseline):
    write({"real/src/net.py": COMPREHENSION, "outside/net.py": COMPREHENSION})
    (tmp_path / "link").symlink_to("real")
    (tmp_path / "real/shared").symlink_to("../outside")
    assert run(*OLD, "--write-baseline", f"{baseline}/b.json", f"{code}/src", f"{code}/shared").returncode == 0
    entries = json.loads((tmp_path / "real/b.json").read_text())["findings"]
    assert [entry["path"] for entry in entries] == ["shared/net.py", "src/net.py"]
    for arguments in (["real/b.json", "link", "link/shared"], ["link/b.json", "real", "outside"]):
        assert "The baseline hides 2 findings" in run(*OLD, "--baseline", *arguments).stdout


def test_a_copy_of_an_old_finding_is_new(adopted, lint):
    doubled = COMPREHENSION.replace("class Net", "class Copy") + COMPREHENSION
    files = {"src/net.py": doubled, "src/other.py": COMPREHENSION}
    assert places(lint(files, *OLD, *BASELINE)) == [("src/net.py", 7, "MS101"), ("src/other.py", 7, "MS101")]


def test_as_a_setting_it_holds_from_any_folder_and_keeps_fixes_away(adopted, run, write, tmp_path):
    write({"msgraphlint.toml": 'baseline = "baseline.json"'})
    done = run(*OLD, "--fix", cwd=tmp_path / "src")
    assert done.returncode == 0
    assert "The baseline hides 1 finding" in done.stdout
    assert (tmp_path / "src/net.py").read_text() == COMPREHENSION
    assert "Wrote 1 finding" in run(*OLD, "--write-baseline", "baseline.json").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot be read"),
        ("<<<<<<< HEAD", "not valid JSON"),
        ("[]", "not a baseline"),
        ('{"version": 99}', "format version 99"),
    ],
)
def test_a_baseline_that_cannot_be_used(run, write, text, cause):
    write({"net.py": ""} | ({"baseline.json": text} if text else {}))
    done = run(*BASELINE)
    assert done.returncode == 2
    assert done.stderr.startswith("error: baseline.json: ") and cause in done.stderr


def test_a_forgotten_file_name_does_not_overwrite_code(run, write, tmp_path):
    write({"net.py": "x = 1\n"})
    assert run("--write-baseline", "net.py").returncode == 2
    assert (tmp_path / "net.py").read_text() == "x = 1\n"
