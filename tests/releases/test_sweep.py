"""The sweep, the real compilers and the linter say the same."""

import csv
from random import Random

from scripts import sweep_releases
from scripts.families import every_form
from scripts.measure_releases import COLUMNS
from tests.analysis.folders import aiming_at, check
from tests.oracle import each_release, python_for

FORMS = every_form()
with sweep_releases.TABLE.open(encoding="utf-8") as file:
    ROWS = {row["construct"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}
OF_EACH = 6


def test_every_row_is_a_form_and_every_release_is_measured():
    assert ROWS.keys() <= FORMS.keys()
    for column in COLUMNS:
        assert {row[column] for row in ROWS.values()} >= {"ok", "fails", "broken"}, column


@each_release
def test_a_sample_on_the_real_compiler(version, tmp_path):
    python_for(version)
    draw = Random(version)
    having = {verdict: [name for name, row in ROWS.items() if row[version] == verdict] for verdict in ("ok", "fails")}
    chosen = [name for names in having.values() for name in draw.sample(names, OF_EACH)]
    forms = sweep_releases.working_forms(version, {name: FORMS[name] for name in chosen})
    measured = {name: verdict for name, (verdict, _) in sweep_releases.verdicts(forms, version).items()}
    assert measured == {name: ROWS[name][version] for name in chosen}

    for at, form in enumerate(forms):
        sweep_releases.probe_of(form["expression"], form["result"], f"probe{at}").write(tmp_path)
    findings = check(tmp_path, *aiming_at(version))
    reported = [form["name"] for at, form in enumerate(forms) if findings[f"probe{at}.py"]]
    assert reported
    assert [name for name in reported if measured[name] == "ok"] == []
