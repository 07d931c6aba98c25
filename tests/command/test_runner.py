"""Findings across files, processes, and faults of our own."""

import json
import os
import signal
import subprocess

import pytest

from msgraphlint.config import Overrides, Resolver
from msgraphlint.runner import check_source
from msgraphlint.source import Source
from msgraphlint.syntax.workspace import Workspace
from tests.command.programs import CALLER, COMPREHENSION, HELPER, LOG_OF_SOFTMAX, OLD, places
from tests.conftest import COMMAND

MANY = {f"p{number:02}/net.py": LOG_OF_SOFTMAX for number in range(20)}
# Stands in for the analysis of files called bad.py.
IN_BAD_FILE = """
import os, time
from msgraphlint import linter
real = linter.analyse
def analyse(path, workspace, options):
    if path.name == "bad.py":
        {}
    return real(path, workspace, options)
linter.analyse = analyse
"""


def test_a_helper_is_reported_once_and_only_when_asked_for(lint):
    files = {"helper.py": HELPER, "a.py": CALLER, "b.py": CALLER}
    whole = lint(files, *OLD)
    assert places(whole) == [("helper.py", 2, "MS101")]
    assert lint({}, *OLD, "helper.py") == whole
    assert lint({}, *OLD, "a.py") == []


def test_a_helper_is_reached_through_its_package(lint):
    files = {
        "pyproject.toml": "",
        "helper/__init__.py": "from .scaling import scaled",
        "helper/scaling.py": HELPER,
        "models/net.py": CALLER,
    }
    assert places(lint(files, *OLD, "helper/scaling.py")) == [("helper/scaling.py", 2, "MS101")]


def test_a_helper_is_reported_under_its_own_settings(lint):
    files = {"helper.py": HELPER, "net.py": CALLER, "msgraphlint.toml": '[per-file-ignores]\n"helper.py" = ["MS1"]'}
    assert lint(files, *OLD) == []


@pytest.mark.parametrize("method", [None, "spawn"])
def test_processes_change_no_output(run, write, at_start_up, method):
    write({**MANY, "a/helper.py": HELPER, "a/net.py": CALLER})
    environment = at_start_up(f"import multiprocessing\nmultiprocessing.set_start_method({method!r}, force=True)")
    alone, together = (run(*OLD, "--no-cache", "--jobs", jobs, env=environment) for jobs in (1, 2))
    assert (together.stdout, together.stderr) == (alone.stdout, "")
    assert "1 error, 20 warnings" in alone.stdout


def test_fixing_in_processes(lint, tmp_path):
    assert lint(dict.fromkeys(MANY, COMPREHENSION), *OLD, "--fix", "--jobs", "2") == []
    assert all(".append(" in (tmp_path / name).read_text() for name in MANY)


@pytest.mark.parametrize(("fault", "jobs"), [("1 / 0", 1), ("1 / 0", 2), ("os._exit(9)", 2)])
def test_a_fault_names_its_file_and_the_others_finish(run, write, at_start_up, fault, jobs):
    write({**MANY, "p03/bad.py": ""})
    done = run("--output-format", "json", "--exit-zero", "-j", jobs, env=at_start_up(IN_BAD_FILE.format(fault)))
    assert done.returncode == 2
    assert done.stderr.startswith("error: p03/bad.py: a fault in msgraphlint")
    assert len(json.loads(done.stdout)) == len(MANY)


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c(write, at_start_up, tmp_path, jobs):
    write({**MANY, "p03/bad.py": ""})
    hang = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)"
    hang += IN_BAD_FILE.format("print('busy', flush=True); time.sleep(100)")
    with subprocess.Popen(
        [COMMAND, "--jobs", jobs],
        cwd=tmp_path,
        env={**os.environ, **at_start_up(hang)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        assert process.stdout.readline() == b"busy\n"
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only once every worker is gone too.
        assert process.communicate(timeout=50) == (b"", b"\nInterrupted.\n")
        assert process.returncode == 130


def test_check_source_gives_the_edits_for_unsaved_text(tmp_path):
    settings = Resolver(Overrides({"mindspore-version": "1.7"})).settings_for(tmp_path / "net.py")
    [found] = check_source(Source(tmp_path / "net.py", COMPREHENSION), Workspace(), settings)
    assert found.code == "MS101" and found.fix.edits
