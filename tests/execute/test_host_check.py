"""A cell that this host cannot train is never installed, and never counts as working."""

import json
import re

import pytest
import yaml
from click.testing import CliRunner

from orchestrator.cli.main import main
from orchestrator.execute.assembly import RUNNERS
from orchestrator.runners.model import Gpu
from tests.project import TINY_TARGET

CUDA_13 = {"torch": "2.9.0", "cuda": "13.0", "gcc": "12", "python": "3.11"}
OLD_DRIVER = Gpu("0", "NVIDIA A100-SXM4-80GB", "8.0", "550.54.14")
H100 = Gpu("0", "NVIDIA H100 PCIe", "9.0", "580.65.06")
PASCAL = Gpu("0", "GeForce GTX 1080 Ti", "6.1", "580.65.06")
LINE = 'host: {driver: "550.54.14", gpu: "NVIDIA A100-SXM4-80GB"}'
PYTORCH = {"torch": "pytorch"}


@pytest.fixture
def call(project, runner, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    monkeypatch.setitem(RUNNERS, "docker", lambda *_: runner)
    runner.found_gpus = [OLD_DRIVER]
    project.write_matrix(matrix=CUDA_13, sources=PYTORCH)
    return lambda command: CliRunner().invoke(main, command.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("run", 3),
        ("find", 4),
        ("pin torch=2.9.0,cuda=13.0 -o pinned --accept built", 3),
        ("upgrade torch=2.9.0,cuda=13.0 torch=2.9.1,cuda=13.0", 3),
    ],
)
def test_nothing_is_installed_and_the_line_is_given(call, runner, command, status):
    done = call(command)
    assert (done.exit_code, runner.installs, runner.tasks) == (status, {}, [])
    assert "needs driver 580" in done.stderr and f"{LINE}\n" in done.stderr


def test_the_other_cells_run_and_the_run_is_not_green(call, project, runner):
    project.write_matrix(matrix=CUDA_13 | {"cuda": ["12.8", "13.0"]}, sources=PYTORCH)
    assert call("run").exit_code == 3
    works, held = sorted(project.saved(), key=lambda result: result["cuda"])
    assert (works["verdict"], held["verdict"], held["cause"]) == ("pass", "error", "driver-too-old")
    assert held["advice"].endswith(LINE) and runner.installs["torch"] == 1

    found = call("find --json")
    answer = json.loads(found.stdout)
    assert (found.exit_code, answer["cell"]) == (0, works["cell"])
    assert "needs driver 580" in str(answer["inferred"])

    runner.found_gpus = [Gpu("0", OLD_DRIVER.name, "8.0", H100.driver)]
    assert call("run").exit_code == 0


def test_old_binaries_are_not_tried_in_a_cell_that_is_ruled_out(call, runner):
    done = call("upgrade torch=2.9.0,cuda=12.8 torch=2.9.0,cuda=13.0")
    assert (done.exit_code, runner.installs["torch"], done.stderr.count(LINE)) == (3, 1, 1)


@pytest.mark.parametrize(
    ("gpu", "cause"),
    [
        (OLD_DRIVER, "driver-too-old"),
        (PASCAL, "arch-unsupported"),
        (Gpu("MIG-a", "NVIDIA H100 PCIe MIG 1g.10gb", "9.0", "535.104"), "driver-too-old"),
        (Gpu("0", "A model of: next year", "8.9", "535.104"), "driver-too-old"),
    ],
)
def test_the_line_leads_to_a_cell_that_trains(call, project, runner, gpu, cause):
    runner.found_gpus = [gpu]
    cell = CUDA_13 | {"cuda": "latest"}
    project.write_matrix(matrix=cell, sources=PYTORCH)
    (line,) = re.findall("host: {.*}", call("run").stderr)
    assert [result["cause"] for result in project.saved()] == [cause]
    project.write_matrix(matrix=cell, sources=PYTORCH, **yaml.safe_load(line))
    assert call("run --accept pass").exit_code == 0


@pytest.mark.parametrize(
    ("options", "keys", "verdict"),
    [
        ("--gpus none", {}, "built"),
        ("--try-unsupported", {}, "pass"),
        ("", {"arch": ["9.0"]}, "built"),  # for another machine, so this driver is not used
        ("", {"targets": {"tiny": TINY_TARGET | {"devices": ["cpu"]}}}, "built"),
    ],
)
def test_the_cell_is_installed_when_asked_or_when_the_gpu_is_not_used(
    call, project, options, keys, verdict
):
    project.write_matrix(matrix=CUDA_13, sources=PYTORCH, **keys)
    assert call(f"run {options}").exit_code == 0
    assert [result["verdict"] for result in project.saved()] == [verdict]


def test_a_required_gpu_that_cannot_run_the_saved_wheels_is_an_error(call, project, runner):
    """As in the example workflow, when the matrix has no `arch`."""
    runner.found_gpus = [H100]
    call("plan -o plan.json")
    assert call("run --plan plan.json --gpus none --save-wheels --reports built").exit_code == 0
    done = call("run --plan plan.json --gpus required --wheels-from built")
    assert done.exit_code == 3 and 'gpu: "NVIDIA H100 PCIe"' in done.stderr
    assert [result["cause"] for result in project.saved()] == ["arch-unsupported"]
