import json
from dataclasses import fields

import jsonschema
import pytest

from orchestrator.markers import END, START
from orchestrator.results.model import Outline, Result
from tests.report.samples import hostile, one_of_each, result, save


@pytest.mark.parametrize(
    ("form", "start"),
    [
        ("table", "cell "),
        ("markdown", "**5 jobs"),
        ("html", "<!DOCTYPE html>"),
        ("junit", "<?xml"),
        ("csv", "cell,torch,"),
        ("json", '{"schema": 1'),
        ("badge", "<svg"),
    ],
)
def test_report_needs_only_the_results(torchmatrix, tmp_path, form, start):
    save(tmp_path / "reports", *one_of_each())
    (tmp_path / "matrix.yaml").write_text("{ not yaml")
    printed = torchmatrix("report", "--format", form)
    assert (printed.exit_code, printed.stdout[: len(start)]) == (0, start)
    assert torchmatrix("report", "--format", form, "-o", "new/file").stdout == ""
    assert (tmp_path / "new/file").read_text() == printed.stdout


@pytest.mark.parametrize("where", ["-f a/none.yaml", "a", "a/reports", "a/reports/results.json"])
def test_report_finds_the_results(torchmatrix, tmp_path, where):
    path = save(tmp_path / "a/reports", hostile())
    assert torchmatrix("report", "--json", *where.split()).stdout == path.read_text()


def test_report_updates_a_readme(torchmatrix, tmp_path):
    save(tmp_path / "reports", result())
    (tmp_path / "README.md").write_text(f"{START}\n{END}\n")
    assert torchmatrix("report", "--update", "README.md").stdout == ""
    assert "| 2.4.1 | cpu | 12 | 3.11 | ✅ pass |" in (tmp_path / "README.md").read_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("report elsewhere", "elsewhere does not exist"),
        ("report --json --format csv", "disagree"),
        ("report -o reports/results.json", "holds the results themselves"),
        ("report -o reports", "cannot write reports"),
        ("report --update README.md", "cannot update README.md"),
        ("diff reports none.json", "none.json does not exist"),
        ("merge none -o out", "none does not exist"),
        ("merge reports -o reports/results.json", "is not a folder"),
    ],
)
def test_bad_input_exits_2(torchmatrix, tmp_path, arguments, said):
    save(tmp_path / "reports", result())
    ended = torchmatrix(*arguments.split())
    assert (ended.exit_code, ended.stdout) == (2, "")
    assert said in ended.stderr


def test_diff_prints_json_and_writes_a_job_summary(torchmatrix, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    old, new = save(tmp_path / "old", result()), save(tmp_path / "new", result("fail"))
    ended = torchmatrix("diff", old, new, "--json")
    data = json.loads(ended.stdout)
    assert ended.exit_code == 1
    assert [len(data[k]) for k in ("regressed", "fixed", "unchanged", "inconclusive")] == [
        1,
        0,
        0,
        0,
    ]
    assert "**1 regressed, 0 fixed" in (tmp_path / "summary.md").read_text()


def test_merge_writes_every_report_and_exits_3_for_a_missing_shard(torchmatrix, tmp_path):
    plan = Outline("d", ((result().cell, "2.4.1", "cpu", "12", "3.11"),), ("op", "other"))
    save(tmp_path / "one", result(), plan=plan)
    save(tmp_path / "two", result(target="other"), plan=plan)
    ended = torchmatrix("merge", "one", "-o", "out", "--json")
    assert ended.exit_code == 3
    assert ended.stdout == (tmp_path / "out/results.json").read_text()
    assert torchmatrix("merge", "out", "two", "-o", "out").exit_code == 0
    assert "2 pass" in (tmp_path / "out/report.md").read_text()


def test_the_schema_describes_every_field_of_what_is_written(torchmatrix, tmp_path):
    schema = json.loads(torchmatrix("schema", "results").stdout)
    plan = Outline("d", (("id", "2.4.1", "cpu", "12", "3.11"),), ("op",))
    data = json.loads(save(tmp_path, *one_of_each(), hostile(), plan=plan).read_text())
    jsonschema.validate(data, schema)
    described = schema["properties"]["results"]["items"]["properties"]
    assert set(described) == {field.name for field in fields(Result)}
    data["results"][0]["verdict"] = "green"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, schema)


def test_the_matrix_schema_is_printed(torchmatrix):
    assert "targets" in json.loads(torchmatrix("schema", "matrix").stdout)["properties"]
