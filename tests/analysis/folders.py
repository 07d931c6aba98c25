"""Checks many small programs in one run of the command, which takes longer to start than to analyse one."""

import json
import subprocess
from collections import defaultdict
from textwrap import dedent

from tests.conftest import COMMAND


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), encoding="utf-8")


def check(folder, *arguments):
    """The JSON findings, by the path of their file."""
    command = [COMMAND, "--isolated", "--no-cache", "--jobs=1", "--output-format=json", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode in (0, 1), done.stderr
    findings = defaultdict(list)
    for finding in json.loads(done.stdout):
        findings[finding["path"]].append(finding)
    return findings


def aiming_at(target):
    """The flags for a column of verdicts.tsv, such as `2.10.0-strict`; `-inferred` leaves the mode to the code."""
    version, _, level = target.partition("-")
    told = () if level == "inferred" else ("--mode=graph", f"--syntax-level={level or 'lax'}")
    return f"--mindspore-version={version.split('.dev')[0]}", *told


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in sorted(folder.rglob("*.py"))}
