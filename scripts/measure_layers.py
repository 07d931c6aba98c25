"""Find out which of MindSpore's layers make weights, and rewrite rules/layers.tsv.

MSGRAPHLINT_ORACLES=DIR python -m scripts.measure_layers
"""

from __future__ import annotations

import json
import subprocess
import tempfile
from pathlib import Path

from msgraphlint.libraries.signatures import identity
from scripts.constructs import ROOT
from scripts.oracles import VARIABLE, interpreter

VERSIONS = ("1.7.0", "2.0.0", "2.10.0")


def weights_on(python: Path | str) -> dict[str, str]:
    """Whether each layer's weights start out "random" or "constant", by its identity."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "layers.json")
        subprocess.run([python, ROOT / "scripts/build_layers.py", output], cwd=folder, capture_output=True, check=True)
        return {identity(name) or name: start for name, start in json.loads(output.read_text("utf-8")).items()}


def main() -> None:
    layers: dict[str, str] = {}
    for version in VERSIONS:
        python = interpreter(version)
        if not python:
            raise SystemExit(f"MindSpore {version} is absent: set {VARIABLE} to the folder that holds it")
        layers |= weights_on(python)
    rows = (f"{name}\t{start}\n" for name, start in sorted(layers.items()))
    (ROOT / "rules/layers.tsv").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
