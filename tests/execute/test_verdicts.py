"""A verdict never claims more than was run."""

import pytest

from orchestrator.runners.model import Gpu, InstallFailed, ProcessExit
from tests.project import TINY_TARGET

CUDA = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
A100 = Gpu("0", "A100", "8.0", "550.54")
ILLEGAL = {"status": "fail", "reason": "CUDA error: an illegal memory access was encountered"}


def with_checks(runner, device, **checks):
    def answer(task, record, output):
        if device in record.get("checks", {}):
            named = {name.replace("_", "-"): check for name, check in checks.items()}
            record["checks"][device] = record["checks"][device] | named

    runner.answer = answer


@pytest.mark.parametrize(
    ("gpus", "keys", "verdict", "why"),
    [
        ([A100], {}, "pass", "trained on the GPU"),
        ([], {}, "built", "no GPU"),
        ([Gpu("0", "T4", "7.5", "550.54")], {}, "built", "cannot run on this T4"),
        ([A100], {"devices": ["cpu"]}, "built", "CPU only"),
        ([A100], {"require": ["bf16"]}, "built", "bf16 did not run"),
    ],
)
def test_a_cuda_cell_passes_only_on_a_gpu(runner, project, gpus, keys, verdict, why):
    runner.found_gpus = gpus
    project.write_matrix({"tiny": TINY_TARGET | keys}, CUDA, arch=["8.0"])
    (result,) = runner.run_matrix(project)
    assert result.verdict == verdict and why in result.summary


def test_a_cuda_cells_cpu_checks_only_inform(runner, project):
    runner.found_gpus = [A100]
    with_checks(runner, "cpu", train={"status": "fail", "reason": "AssertionError"})
    (result,) = runner.run_matrix(project.write_matrix(matrix=CUDA))
    assert (result.verdict, result.checks["cpu"]["train"].status) == ("pass", "fail")


def test_training_on_one_gpu_and_not_on_the_second_is_wrong_device(runner, project):
    runner.found_gpus = [A100, Gpu("1", "A100", "8.0", "550.54")]
    with_checks(runner, "cuda", second_device=ILLEGAL)
    project.write_matrix({"tiny": TINY_TARGET | {"require": ["second-device"]}}, CUDA)
    (result,) = runner.run_matrix(project)
    assert (result.verdict, result.stage, result.cause) == ("fail", "smoke", "wrong-device")

    with_checks(runner, "cuda", train=ILLEGAL, second_device=ILLEGAL)
    assert runner.run_matrix(project, force=True)[0].cause == "illegal-access"


@pytest.mark.parametrize(
    ("ending", "printed", "cause"),
    [
        (ProcessExit(143), "", "engine"),
        (ProcessExit(0), "", "environment-broken"),
        (ProcessExit(1, out_of_memory=True), "", "out-of-memory"),
        (ProcessExit(1), "OSError: [Errno 28] No space left on device", "disk-full"),
    ],
)
def test_a_stage_with_no_record_is_an_error_and_runs_again(runner, project, ending, printed, cause):
    runner.answer = lambda task, record, output: output(printed.encode()) or ending
    project.write_matrix({"tiny": TINY_TARGET | {"expect_fail": [{"torch": "1.7"}]}})
    (result,) = runner.run_matrix(project)
    assert (result.verdict, result.cause, result.expected) == ("error", cause, False)
    runner.answer = lambda *_: None
    assert runner.run_matrix(project)[0].verdict == "pass"


def test_a_killed_compiler_is_retried_with_fewer_jobs(runner, project):
    def answer(task, record, output):
        if task.request.get("compile_jobs", 1) > 1:
            output(b"g++: fatal error: Killed signal terminated program cc1plus\n")
            record["failure"] = {"stage": "build", "summary": "the build exited with 1"}

    runner.answer = answer
    assert runner.run_matrix(project)[0].verdict == "pass"
    assert [task.request.get("compile_jobs") for task in runner.tasks] == [4, 2, 1, None]


@pytest.mark.parametrize(
    ("printed", "attempts", "cause"),
    [
        ("ConnectionResetError(104, 'Connection reset by peer')", 3, "network"),
        ("ERROR: No matching distribution found for torch==1.7.0", 1, "environment-broken"),
    ],
)
def test_an_install_that_fails_is_never_the_targets_fault(
    runner, project, printed, attempts, cause
):
    def fail(layer, output):
        if layer.name == "torch":
            output(printed.encode())
            raise InstallFailed("returned a non-zero code: 1")

    runner.before_install = fail
    results = runner.run_matrix(
        project.write_matrix({"a": dict(TINY_TARGET), "b": dict(TINY_TARGET)})
    )
    assert {(r.verdict, r.stage, r.cause) for r in results} == {("error", "environment", cause)}
    assert runner.installs["torch"] == attempts


def test_a_hang_in_a_check_that_only_informs_is_not_cached(runner, project):
    with_checks(
        runner, "cpu", fp16={"status": "fail", "reason": "still running", "cause": "timeout"}
    )
    assert runner.run_matrix(project)[0].verdict == "pass"
    runner.run_matrix(project)
    assert (runner.count("build"), runner.count("test")) == (0, 1)


def test_a_gpu_that_others_have_filled_is_not_the_combinations_fault(runner, project):
    runner.found_gpus = [A100]
    with_checks(runner, "cuda", train={"status": "fail", "reason": "CUDA out of memory."})
    (result,) = runner.run_matrix(project.write_matrix(matrix=CUDA))
    assert (result.verdict, result.cause) == ("error", "gpu-busy")
