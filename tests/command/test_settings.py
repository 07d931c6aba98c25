"""Settings files, flags, and which of them wins."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from msgraphlint.config import ConfigError, Overrides, Resolver
from tests.command.programs import COMPREHENSION, LOG_OF_SOFTMAX, places


@pytest.fixture
def settings(tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def settings_of(files, path="net.py", **flags):
        write(files)
        values = {name.replace("_", "-"): value for name, value in flags.items()}
        return Resolver(Overrides(values)).settings_for(tmp_path / path)

    return settings_of


def test_each_file_has_the_nearest_settings(lint):
    files = {
        "pyproject.toml": '[tool.msgraphlint]\nmindspore-version = "1.7"',
        "old/pyproject.toml": "[tool.ruff]",
        "old/net.py": COMPREHENSION,
        "new/msgraphlint.toml": 'mindspore-version = "2.10"',
        "new/net.py": COMPREHENSION,
    }
    assert places(lint(files)) == [("old/net.py", 7, "MS101")]


def test_config_and_isolated_replace_the_nearest_settings(lint):
    files = {"msgraphlint.toml": 'ignore = ["MS4"]', "ci.toml": 'ignore = ["MS1"]', "net.py": LOG_OF_SOFTMAX}
    assert lint(files) == []
    assert lint({}, "--isolated") == lint({}, "--config", "ci.toml") != []
    assert lint({}, "--isolated", "--config", 'ignore = ["numeric"]') == []


def test_overrides_apply_to_their_paths_and_flags_win(settings):
    text = """
        mindspore-version = "2.7"
        [[overrides]]
        paths = ["legacy", "*_old.py"]
        mindspore-version = "1.8"
        ignore = ["MS4"]
    """
    assert str(settings({"msgraphlint.toml": text}).options.target) == "2.7"
    for path in ("legacy/deep/net.py", "src/net_old.py"):
        assert str(settings({}, path).options.target) == "1.8"
        assert "MS401" not in settings({}, path).selection
    assert str(settings({}, "legacy/net.py", mindspore_version="2.0").options.target) == "2.0"


@pytest.mark.parametrize(
    "globs",
    [
        ["!src/**.py"],
        ["!a.py"],
        ["!src/*", "!tests/*"],
        ["!src/*", "b.py"],
        ["!{src,tests}/a.py"],
        ["!./a.py"],
        ["!!*"],
    ],
)
def test_negated_per_file_ignores_agree_with_ruff(lint, write, tmp_path, globs):
    pytest.importorskip("ruff")
    for name, code in (("ruff.toml", "F401"), ("msgraphlint.toml", "MS401")):
        table = "lint.per-file-ignores" if name == "ruff.toml" else "per-file-ignores"
        write({name: f"[{table}]\n" + "".join(f'"{glob}" = ["{code}"]\n' for glob in globs)})
    names = ["a.py", "!c.py", "src/a.py", "src/b.py", "src/deep/a.py", "tests/a.py"]
    ours = {found["path"] for found in lint(dict.fromkeys(names, LOG_OF_SOFTMAX))}
    ruff = [sys.executable, "-m", "ruff", "check", "-n", "-e", "--select", "F401", "--output-format", "json"]
    theirs = json.loads(subprocess.check_output(ruff, cwd=tmp_path))
    assert ours == {Path(found["filename"]).relative_to(tmp_path).as_posix() for found in theirs}


def test_per_file_ignores_outlast_select_on_the_command_line(settings):
    files = {"msgraphlint.toml": 'per-file-ignores = { "tests/**/*.py" = ["MS4"] }'}
    assert "MS401" not in settings(files, "tests/test_net.py", select=["MS4"]).selection
    assert "MS401" in settings({}, "net.py", select=["MS4"]).selection


@pytest.mark.parametrize(
    ("text", "flags", "on"),
    [
        ("", {}, "MS002 MS101 MS301 MS401"),
        ("", {"select": ["ALL"]}, "MS002 MS004 MS101 MS301 MS401"),
        ("", {"select": ["graph"]}, "MS002 MS101"),
        ("", {"select": ["unused-suppression"], "ignore": ["MS0"]}, "MS004"),
        ("", {"select": ["MS1", "MS3"], "ignore": ["MS1"]}, "MS002 MS301"),
        ('ignore = ["MS4"]', {"select": ["MS4"]}, "MS002 MS401"),
        ('select = ["MS4"]', {"extend_select": ["ms3"]}, "MS002 MS301 MS401"),
        ('select = ["MS4", "MS3"]', {"ignore": ["shape"]}, "MS002 MS401"),
    ],
)
def test_selection(settings, text, flags, on):
    selection = settings({"msgraphlint.toml": text}, **flags).selection
    assert [code for code in ("MS002", "MS004", "MS101", "MS301", "MS401") if code in selection] == on.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('mindspore_version = "2.7"', "unknown key `mindspore_version`; did you mean `mindspore-version`"),
        ('version = "2.7"', "did you mean `mindspore-version`"),
        ("mindspore-version = 2.10", "in quotes"),
        ('mode = "eager"', "expected one of auto, graph, pynative"),
        ('select = "MS1"', "expected a list"),
        ('ignore = ["unused-supression"]', "did you mean `unused-suppression`"),
        ('[lint]\nselect = ["MS1"]', "belong in the table above"),
        ('[[overrides]]\nmode = "graph"', "needs the paths"),
        ('[[overrides]]\npaths = ["a"]\nfix = true', "cannot be set in `overrides`"),
        ("select = [", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(settings, text, message):
    with pytest.raises(ConfigError, match=f"msgraphlint.toml: .*{message}"):
        settings({"msgraphlint.toml": text})


def test_a_mistake_ends_the_run_with_status_2(run, write):
    write({"pyproject.toml": "[tool.msgraphlint]\nselct = []", "net.py": ""})
    done = run()
    assert (done.returncode, done.stderr) == (2, "error: pyproject.toml: unknown key `selct`; did you mean `select`?\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_settings_as_windows_saves_them(settings, encoding, line_end):
    text = '[tool.msgraphlint]\n# 旧的模型\nexclude = ["模型"]\n'.replace("\n", line_end)
    assert settings({"pyproject.toml": text.encode(encoding)}, "模型/net.py").excluded


def test_show_settings_says_where_they_come_from(run, write):
    write({"requirements.txt": "mindspore>=2.7", "net.py": "ms.set_context(mode=ms.PYNATIVE_MODE)"})
    shown = run("--show-settings").stdout
    assert "mindspore-version: 2.7 to 2.10 (from mindspore>=2.7 in requirements.txt)" in shown
    assert "mode: pynative (selected in net.py)" in shown
