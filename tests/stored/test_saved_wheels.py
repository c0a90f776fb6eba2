"""`run --plan` and `run --wheels-from`, on what release 3b294bd stored and on what is saved now."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from orchestrator.config.load import load_matrix
from orchestrator.config.model import Patch, PathSource, Sources, Target
from orchestrator.core.cell import Cell
from orchestrator.execute.first_release import first_recipe_key
from orchestrator.execute.job import Jobs
from orchestrator.execute.wheel_exchange import saved_key
from orchestrator.markers import END, START
from orchestrator.plan import frozen
from orchestrator.targets.fetch import Fetcher
from tests.execute.fake_runner import FakeRunner
from tests.project import SMALL_ID, Project
from tests.targets.sources import CPU_CELL, commit, write

STORED = Path(__file__).parent / "3b294bd"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHMATRIX_CACHE", str(tmp_path / "cache"))
    return Project.copy_of(STORED, tmp_path / "project", tmp_path / "cache")


def verdicts(runner, project, **options):
    results = runner.run_matrix(project, **options)
    return {r.target: r.cause or r.verdict for r in results if r.verdict != "skipped"}


@pytest.mark.toolchain
def test_its_plan_runs_and_its_wheel_is_checked_again(stored, local_cache):
    stored.env["TORCHMATRIX_CACHE"] = str(local_cache)
    options = ("--plan", "plan.json", "--wheels-from", STORED / "reports", "--only", SMALL_ID)
    results = stored.run("--runner", "local", "--force", *options)
    assert [(r["verdict"], r["compiled"]) for r in results.values()] == [("pass", 0), ("fail", 0)]
    assert not results["double"]["cached"] and "earlier release" in results["double"]["notes"][-1]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("op/double.py", "2", "3"),
        ("matrix.yaml", "gcc: 7", "gcc: 8"),
        ("matrix.yaml", "targets:", "requirements: [six]\ntargets:"),
    ],
)
def test_its_wheel_is_refused_for_another_source_or_cell(stored, name, old, new):
    runner, path = FakeRunner(), stored.folder / name
    runner.answer = lambda task, record, output: record["observed"].update(cxx11_abi=False)
    assert verdicts(runner, stored, wheels_from=STORED / "reports")["double"] == "pass"
    assert (runner.count("build"), runner.count("test")) == (0, 1)
    path.write_text(path.read_text().replace(old, new))
    assert (
        verdicts(runner, stored, wheels_from=STORED / "reports")["double"] == "environment-mismatch"
    )


def test_each_kind_of_recipe_has_the_key_that_the_release_gave_it():
    for row in json.loads((STORED / "recipe_keys.json").read_text()):
        cell, sources = Cell(**row["cell"]), Sources(**row["sources"])
        assert first_recipe_key(cell, sources, row["requirements"], row["apt"]) == row["key"]


def test_a_source_that_is_now_copied_otherwise_still_matches_its_plan(tmp_path):
    files = {"README.md": f"{START}\n| table |\n{END}\n", "setup.py": "open('version.txt')"}
    commit(tmp_path / "op", files | {".gitignore": "*.txt\n"})
    write(tmp_path, {"op/version.txt": "1", "p": "--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+1\n"})
    planned = "de30a45eb6fa6c2b7a4ef5c567c9ef6468e8016ca1df8203d8015f73d6f1f4ec"
    fetcher = Fetcher(tmp_path / "cache", Sources(), {"op": f"sha256:{planned}"})
    target = Target("op", PathSource(tmp_path / "op"))
    prepared = fetcher.prepare(target, CPU_CELL)
    assert prepared.first_digest == planned != prepared.digest
    patched = fetcher.prepare(replace(target, patches=(Patch(tmp_path / "p"),)), CPU_CELL)
    built = "48999b7c3b9efbc083da5db44dcedf372a3515d2d9e50303bf11ea87a9d4e437"
    assert patched.first_digest == built


def test_what_is_saved_now_outlasts_the_probe(stored, tmp_path, monkeypatch):
    runner = FakeRunner()
    verdicts(runner, stored, reports=tmp_path, save_wheels=True)
    monkeypatch.setattr("orchestrator.execute.job.probe_version", lambda: "a later one")
    assert verdicts(runner, stored, wheels_from=tmp_path)["double"] == "pass"
    assert (runner.count("build"), runner.count("test")) == (0, 2)


def test_the_key_of_a_saved_wheel_never_changes(tmp_path):
    matrix = load_matrix(STORED / "matrix.yaml")
    cell = frozen.parse((STORED / "plan.json").read_text()).cells[0]
    jobs = Jobs(matrix, Fetcher(tmp_path, matrix.sources))
    saved = "57350a531c901335d55f2e97c6e03d80"
    assert saved_key(jobs.named(cell, "double")) == saved
    assert saved_key(jobs.named(replace(cell, arch=("8.0",)), "double")) != saved
