"""A search leaves out what real git leaves out."""

import os
import random
import shutil
import subprocess

import pytest

from msgraphlint.config import Resolver
from msgraphlint.discovery import discover

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

FOLDERS = ["", "src/", "src/gen/", "src/gen/src/", "gen/", "x.py/", "a b/", "模型/"]
FILES = [folder + name for folder in FOLDERS for name in ("net.py", "a1.py", "#b.py", "!c.py", "网.py")]
SEGMENTS = [
    *("*", "*", "**", "**", "src", "src", "gen", "*.py", "*.py", "net.py", "x.py", "g*", "?et.py", "a[0-9].py"),
    *("[!n]*", "[^n]*.py", "a b", "a\\ b", "\\#b.py", "#b.py", "\\!c.py", "模型", "???.py", "n**.py", " src"),
]


def git(folder, *arguments):
    command = ["git", "-c", f"core.excludesFile={os.devnull}", *arguments]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


def kept_by_git(folder):
    names = git(folder, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
    return {name for name in names if name.endswith(".py")}


def random_line(chance):
    glob = "/".join(chance.choices(SEGMENTS, k=chance.choice([1, 1, 1, 2, 2, 3])))
    start, end = chance.choice(["", "", "", "/"]), chance.choice(["", "", "", "/", "/", " ", "/ ", "\r", "\t", "\\"])
    return chance.choice(["", "!"]) + start + glob + end + "\n"


@pytest.fixture
def repository(write, tmp_path):
    write(dict.fromkeys(FILES, ""))
    git(tmp_path, "init", "-q")
    return tmp_path


@pytest.mark.parametrize("rules", ["*\n!*/\n!*.py", "src/**\n!*.py", "src/**\n!src/net.py", "src/**/", "gen\n!*.py"])
def test_files_that_are_included_again(repository, run, write, rules):
    write({".gitignore": rules})
    assert "src/net.py" in set(run("--show-files").stdout.splitlines()) == kept_by_git(repository)


@pytest.mark.parametrize("seed", range(5))
def test_random_rules(repository, write, seed):
    chance = random.Random(seed)
    for _ in range(60):
        names = (".gitignore", "src/.gitignore", "src/gen/.gitignore", ".git/info/exclude")
        rules = {name: "".join(random_line(chance) for _ in range(chance.randrange(5))) for name in names}
        write(rules)
        expected = kept_by_git(repository)
        found = {path.relative_to(repository).as_posix() for path in discover([repository], Resolver())}
        assert found == expected, rules
        if inner := {repository / name for name in expected if name.startswith("src/gen/")}:
            assert set(discover([repository / "src/gen"], Resolver())) == inner, rules


def test_a_line_that_git_cannot_read_spoils_no_other(repository, run, write):
    write({".gitignore": "[\n[z-a].py\nsrc\\\n!\n/\na1.py\n"})
    assert set(run("--show-files").stdout.splitlines()) == kept_by_git(repository) != set(FILES)


def test_a_repository_inside_another_has_its_own_rules(repository, run, write):
    git(repository / "gen", "init", "-q")
    write({".gitignore": "net.py", "gen/.git/info/exclude": "a1.py"})
    found = {name.removeprefix("gen/") for name in run("--show-files").stdout.splitlines() if name.startswith("gen/")}
    assert "net.py" in found == kept_by_git(repository / "gen")
