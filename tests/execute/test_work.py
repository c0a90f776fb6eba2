"""How much work a matrix takes, and which changes ask for it again."""

import itertools
import shutil
import threading

import pytest

from orchestrator.execute import job as cache_keys
from orchestrator.runners.model import Gpu
from tests.project import TINY_TARGET, until

EIGHT = {"torch": ["2.4.1", "2.7.1"], "python": ["3.10", "3.11"], "gcc": ["11", "12"]}
CUDA = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
A100 = Gpu("0", "A100", "8.0", "550.54")


def test_each_shared_layer_is_installed_once(runner, project):
    results = runner.run_matrix(project.write_matrix(matrix=EIGHT))
    assert [result.verdict for result in results] == ["built"] * 8
    assert runner.installs == {
        **{"tools": 1, "base": 1, "gcc": 2, "libraries": 2, "nvcc": 2},
        **{"torch": 4, "with-nvcc": 4, "cell": 8},
    }


def test_the_next_cell_is_installed_while_this_one_compiles(runner, project):
    second_cell = threading.Event()

    def note(layer, output):
        if runner.installs["cell"] == 2:
            second_cell.set()

    runner.before_install = note
    waited = []
    runner.answer = lambda *_: waited.append(second_cell.wait(60))
    runner.run_matrix(project.write_matrix(matrix=CUDA | {"gcc": ["11", "12"]}), jobs=1)
    assert all(waited)


def test_a_build_lets_other_work_go_first_while_another_pythons_is_under_way(runner, project):
    """The second gcc is the last to be installed, and must be the second to build."""
    first_build, second_build, started = threading.Event(), threading.Event(), []

    def hold_back(layer, output):
        if "gxx_linux-64=12" in "".join(layer.commands):
            first_build.wait(60)
            until(lambda: runner.installs["cell"] >= 2)
        elif layer.name == "libraries":
            until(lambda: runner.installs["gcc"] == 2)

    def note(task, record, output):
        if task.request["action"] == "build":
            started.append(task.request["expect"]["gcc"])
            (second_build if first_build.is_set() else first_build).set()
            second_build.wait(60)

    runner.before_install, runner.answer = hold_back, note
    runner.run_matrix(project.write_matrix(matrix=EIGHT | {"torch": "2.4.1"}), jobs=2)
    assert started[:2] == ["11", "12"]


def test_builds_for_two_pythons_run_together_when_nothing_else_waits(runner, project):
    both = threading.Barrier(2, timeout=60)

    def meet(task, record, output):
        if task.request["action"] == "build":
            both.wait()

    runner.answer = meet
    project.write_matrix(matrix=CUDA | {"python": ["3.10", "3.11"]})
    assert [result.verdict for result in runner.run_matrix(project, jobs=2)] == ["built"] * 2


def test_a_matrix_larger_than_the_disk_budget_finishes_within_it(runner, project):
    project.write_matrix(matrix=EIGHT)
    results = runner.run_matrix(project, disk_budget=15 * 10**9)
    assert [result.verdict for result in results] == ["built"] * 8
    assert runner.peak <= 15 * 10**9

    runner.layers.clear()
    assert all(result.cached for result in runner.run_matrix(project))
    assert not runner.layers


def test_eviction_spares_the_layers_that_the_next_cell_shares(runner, project):
    # A cell at a time: jobs that take no time can overtake a cell that has not yet asked for room.
    for torch, python in itertools.product(EIGHT["torch"], EIGHT["python"]):
        project.write_matrix(matrix=EIGHT | {"torch": torch, "python": python})
        runner.run_matrix(project, disk_budget=15 * 10**9)
    assert runner.peak <= 15 * 10**9
    assert runner.installs["libraries"] == 2


def edit(name, text="// edited\n"):
    return lambda project, runner, keys: project.append(name, text)


def target(**changes):
    return lambda project, runner, keys: keys["targets"]["tiny"].update(changes)


def top(**changes):
    return lambda project, runner, keys: keys.update(changes)


def gpus(*found):
    return lambda project, runner, keys: setattr(runner, "found_gpus", found)


@pytest.mark.parametrize(
    ("change", "builds", "tests"),
    [
        (edit("README.md"), 0, 0),
        (target(expect_fail=[{"torch": "2.4"}], require=["fp16"], timeout=500), 0, 0),
        (edit("op/factor.cpp"), 1, 2),
        (edit("op/factor.h"), 1, 2),
        (edit("first.patch", "--- /dev/null\n+++ b/more\n@@ -0,0 +1 @@\n+x\n"), 1, 2),
        (target(env={"A": "1"}), 1, 2),
        (target(build="make"), 1, 2),
        (target(requirements=["six"]), 1, 2),
        (target(apt=["jq"]), 1, 2),
        (edit("need/setup.py", "# edited\n"), 2, 3),
        (top(requirements=["six"]), 2, 3),
        (top(arch=["8.0", "9.0"]), 2, 3),
        (top(matrix=CUDA | {"torch": "2.4.0"}), 2, 3),
        (lambda project, runner, keys: setattr(runner, "base", "base-2"), 2, 3),
        (edit("smoke.py", "# edited\n"), 0, 2),
        (edit("data.txt"), 0, 2),
        (target(devices=["cuda"]), 0, 1),
        (gpus(Gpu("0", "A30", "8.0", "550.54")), 0, 1),
        (gpus(Gpu("0", "A100", "8.0", "560.28")), 0, 1),
        (gpus(A100, Gpu("1", "A100", "8.0", "550.54")), 0, 1),
    ],
)
def test_each_input_forces_its_work_again(runner, project, change, builds, tests):
    (project.folder / "need").mkdir()
    project.append("need/setup.py", "")
    project.append("data.txt", "")
    project.append("first.patch", "--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+x\n")
    smoke = {"file": "smoke.py", "files": ["data.txt"]}
    tiny = {"path": "op", "smoke": smoke, "needs": ["need"], "patches": ["first.patch"]}
    keys = {"matrix": CUDA, "targets": {"need": {"path": "need", "devices": ["cpu"]}, "tiny": tiny}}
    runner.found_gpus = [A100]
    runner.run_matrix(project.write_matrix(**keys))
    change(project, runner, keys)
    runner.run_matrix(project.write_matrix(**keys))
    assert (runner.count("build"), runner.count("test")) == (builds, tests)


@pytest.mark.parametrize(("name", "builds"), [("elf.py", 1), ("another.py", 1)])
def test_a_new_probe_forces_its_work_again(runner, project, tmp_path, monkeypatch, name, builds):
    probe = shutil.copytree(cache_keys.PROBE, tmp_path / "probe")
    monkeypatch.setattr(cache_keys, "PROBE", probe)
    monkeypatch.setattr(cache_keys, "probe_version", cache_keys.probe_version.__wrapped__)
    runner.run_matrix(project)
    (probe / name).write_text("# another version\n")
    runner.run_matrix(project)
    assert (runner.count("build"), runner.count("test")) == (builds, 1)


def test_a_gpu_host_runs_only_the_checks_that_the_first_could_not(runner, project, tmp_path):
    project.write_matrix(matrix=CUDA)
    runner.run_matrix(project, reports=tmp_path, save_wheels=True)
    runner.base, runner.found_gpus = "another host's", [A100]
    (result,) = runner.run_matrix(project, wheels_from=tmp_path)
    assert [task.request["test"]["devices"] for task in runner.tasks] == [["cuda"]]
    assert (result.verdict, set(result.checks)) == ("pass", {"cpu", "cuda"})


def test_a_wheel_is_refused_where_the_same_recipe_gave_another_torch(runner, project, tmp_path):
    project.write_matrix(matrix=CUDA)
    runner.run_matrix(project, reports=tmp_path, save_wheels=True)
    runner.base, runner.found_gpus = "another host's", [A100]
    runner.answer = lambda task, record, output: record["observed"].update(cxx11_abi=True)
    (result,) = runner.run_matrix(project, wheels_from=tmp_path)
    assert (result.verdict, result.cause) == ("error", "environment-mismatch")


def test_no_two_jobs_hold_one_gpu(runner, project):
    runner.found_gpus = [Gpu(str(n), "A100", "8.0", "550.54") for n in range(3)]
    held, clashes = set(), []

    def hold(task, record, output):
        mine = {gpu.id for gpu in task.gpus}
        clashes.extend(held & mine)
        held.update(mine)
        threading.Event().wait(0.01)
        held.difference_update(mine)

    runner.answer = hold
    project.write_matrix({f"t{n}": dict(TINY_TARGET) for n in range(6)}, CUDA)
    assert {result.verdict for result in runner.run_matrix(project, jobs=4)} == {"pass"}
    assert not clashes
    assert not [t for t in runner.tasks if t.gpus and t.request["action"] == "build"]


def test_plan_says_what_is_cached_and_what_is_left_to_download(runner, project):
    project.write_matrix(matrix=CUDA)
    assert "To install: 8 of 8 layers" in project.call("plan").stdout
    runner.run_matrix(project)
    printed = project.write_matrix(matrix=CUDA | {"gcc": ["11", "12"]}).call("plan").stdout
    assert "Cached: torch2.4.1-cu121-gcc12-py3.11\n" in printed
    assert "To install: 2 of 10 layers, about 0.1 GB to download" in printed
