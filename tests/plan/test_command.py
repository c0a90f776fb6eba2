import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from orchestrator.cli.main import main
from orchestrator.plan.frozen import parse

MATRIX = """\
matrix:
  torch: 2.4.1
  cuda: 12.1
  gcc: [12, 13]
  python: [3.10, 3.11]
  exclude: [{torch: 1.6}]
targets:
  op: {path: .}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "matrix.yaml").write_text(MATRIX)
    (folder / "setup.py").write_text("")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TORCHMATRIX_CACHE", str(tmp_path / "cache"))
    return folder


def plan(*arguments):
    return CliRunner().invoke(main, ["plan", *arguments], catch_exceptions=False)


def planned_ids(*arguments):
    return [cell["id"] for cell in json.loads(plan("--json", *arguments).stdout)["cells"]]


def test_the_table_gives_reasons_and_exits_0():
    done = plan("--only", "*3.10")
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "cell                           status       reason",
        "torch2.4.1-cu121-gcc12-py3.10  planned",
        "torch2.4.1-cu121-gcc13-py3.10  unsupported  nvcc 12.1 accepts gcc 12 at most: use gcc 12",
        "",
        "2 cells: 1 planned, 1 unsupported",
        "Cached: no whole cell",
        "To install: 8 of 8 layers, about 3.1 GB to download",
    ]


@pytest.mark.parametrize("flag", ["--json", "--format=json"])
def test_json_is_alone_on_stdout(flag):
    done = plan(flag)
    printed = json.loads(done.stdout)
    assert printed["schema"] == 1
    assert printed["cells"][0] == {
        "id": "torch2.4.1-cu121-gcc12-py3.10",
        "torch": "2.4.1",
        "cuda": "12.1",
        "gcc": "12",
        "python": "3.10",
        "status": "planned",
        "reason": None,
    }
    assert "matrix.yaml:6: this exclude matches no cell" in done.stderr


def test_github_jobs_cover_the_plan():
    (line,) = plan("--format", "github").stdout.splitlines()
    jobs = json.loads(line)["include"]
    assert jobs == [
        {"shard": "1/2", "name": "torch2.4.1-cu121-gcc12-py3.10"},
        {"shard": "2/2", "name": "torch2.4.1-cu121-gcc12-py3.11"},
    ]
    sharded = [name for job in jobs for name in planned_ids("--shard", job["shard"])]
    assert sorted(sharded) == sorted(planned_ids())


def test_github_gets_at_most_256_jobs(project):
    axes = "matrix: {torch: '>=2', cuda: cpu, gcc: '>=9', python: '>=3.10'}"
    (project / "matrix.yaml").write_text(f"{axes}\ntargets: {{op: {{path: .}}}}")
    assert len(json.loads(plan("--format", "github").stdout)["include"]) == 256
    assert len(json.loads(plan("--format", "github", "--shards", "8").stdout)["include"]) == 8


def test_freezing_twice_gives_one_plan_with_no_path_in_it(project):
    assert plan("-o", "plan.json").exit_code == 0
    first = (project / "plan.json").read_text()
    plan("-o", "plan.json")
    assert (project / "plan.json").read_text() == first
    assert str(project) not in first
    assert (len(parse(first).cells), list(parse(first).revisions)) == (4, ["op"])


@pytest.mark.parametrize(
    "arguments",
    [
        "--shard 3/2",
        "--only nothing",
        "--shards 2",
        "--format github --shards 257",
        "--format github --shard 1/2",
        "--json --format table",
        "-f missing.yaml",
        "-o matrix.yaml",
        "-o setup.py/plan.json",
    ],
)
def test_bad_usage_exits_2_and_prints_no_plan(arguments, project):
    done = plan(*arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert (project / "matrix.yaml").read_text() == MATRIX


def test_planning_loads_no_engine_and_no_network_client():
    script = (
        "import sys; from orchestrator.cli.main import main;"
        "main(['plan'], standalone_mode=False);"
        "assert not {'docker', 'requests'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_a_version_that_cannot_be_is_pointed_at(project):
    axes = "matrix:\n  torch:\n  - 1.14\n  - 1.12.1+cu113\n  cuda: [11.6, 12.7]"
    (project / "matrix.yaml").write_text(f"{axes}\ntargets: {{op: {{path: .}}}}")
    assert plan().stderr.splitlines() == [
        "warning: matrix.yaml:3: There is no torch 1.14.0 (nearest: 1.13.1 and 2.0.0)",
        "warning: matrix.yaml:4: torch 1.12.1+cu113 goes with `cuda: 11.3`, not 11.6",
        "warning: matrix.yaml:5: There is no CUDA 12.7 for torch (nearest: 12.6 and 12.8)",
    ]
