"""`build_gpu`: which builds get a real GPU, and what is built again when it changes."""

import pytest

from orchestrator.runners.model import Gpu
from tests.project import SMALL, TINY_TARGET

CUDA = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
A100, A30 = Gpu("0", "A100", "8.0", "550.54"), Gpu("0", "A30", "8.0", "550.54")
ASKING = TINY_TARGET | {"build_gpu": True}


def builds(runner):
    return {t.request["name"]: t for t in runner.tasks if t.request["action"] == "build"}


@pytest.mark.parametrize(
    ("gpus", "attached", "note"),
    [
        ([A100, Gpu("1", "A100", "8.0", "550.54")], (A100,), "a real GPU attached: A100"),
        ([], (), "asks for: no GPU"),
        ([Gpu("0", "T4", "7.5", "550.54")], (), "cannot run on this T4"),
    ],
)
def test_a_build_gets_a_gpu_that_runs_its_arch_and_says_which(
    runner, project, gpus, attached, note
):
    runner.found_gpus = gpus
    project.write_matrix({"asking": ASKING, "plain": TINY_TARGET}, CUDA, arch=["8.0"])
    asking, plain = runner.run_matrix(project)
    tasks = builds(runner)
    assert tasks["asking"].gpus == attached
    assert tasks["asking"].request.get("real_gpu", False) == bool(attached)
    assert (tasks["plain"].gpus, plain.notes) == ((), ())
    assert note in asking.notes[-1]
    assert runner.run_matrix(project)[0].notes == asking.notes
    assert not builds(runner)


def test_a_cpu_cell_builds_without_one(runner, project):
    runner.found_gpus = [A100]
    (result,) = runner.run_matrix(project.write_matrix({"asking": ASKING}, SMALL))
    assert (builds(runner)["asking"].gpus, result.notes) == ((), ())


def test_another_model_builds_the_target_again_and_those_that_need_it(runner, project):
    targets = {"asking": ASKING, "user": TINY_TARGET | {"needs": ["asking"]}, "plain": TINY_TARGET}
    runner.run_matrix(project.write_matrix(targets, CUDA, arch=["8.0"]))
    compiler_caches = {builds(runner)["asking"].compiler_cache}
    for gpu in (A100, A30):
        runner.found_gpus = [gpu]
        runner.run_matrix(project)
        assert set(builds(runner)) == {"asking", "user"}
        compiler_caches.add(builds(runner)["asking"].compiler_cache)
    assert len(compiler_caches) == 3
    runner.found_gpus = [Gpu("3", "A100", "8.0", "560.28")]
    runner.run_matrix(project)
    assert not builds(runner)


def test_a_build_on_a_gpu_of_unknown_model_is_never_reused(runner, project):
    project.write_matrix({"asking": ASKING}, CUDA, arch=["8.0"])
    for _ in range(2):
        runner.run_matrix(project, gpus="1")
        assert builds(runner)["asking"].gpus == (Gpu("1"),)


def test_saved_wheels_say_what_their_own_host_had(runner, project, tmp_path):
    project.write_matrix({"asking": ASKING}, CUDA, arch=["8.0"])
    (there,) = runner.run_matrix(project, reports=tmp_path / "saved", save_wheels=True)
    runner.found_gpus = [A100]
    (here,) = runner.run_matrix(project, wheels_from=tmp_path / "saved")
    assert (here.verdict, here.notes) == ("pass", there.notes)
