"""Fixtures for the tests of the command."""

import os

import pytest


@pytest.fixture
def write(tmp_path):
    """Writes a dict of texts or bytes by name into the temporary folder."""

    def write_files(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write_files


@pytest.fixture
def at_start_up(tmp_path_factory):
    """Gives the environment in which every process of the command first runs some code."""

    def environment(code):
        folder = tmp_path_factory.mktemp("site")
        (folder / "sitecustomize.py").write_text(code)
        return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}

    return environment
