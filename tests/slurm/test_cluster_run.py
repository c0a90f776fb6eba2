"""`run --executor slurm`, through the real command line, against stand-ins for Slurm's."""

import signal

import pytest
from click.testing import CliRunner

from orchestrator.cli.main import main
from orchestrator.execute.assembly import RUNNERS
from tests.execute.fake_runner import FakeRunner
from tests.project import SMALL, SMALL_ID, TINY_TARGET, finish, until
from tests.slurm.cluster import outcome

TWO_CELLS = SMALL | {"gcc": ["7", "8"]}
CPU_AND_CUDA = {"torch": "2.4.1", "cuda": ["12.1", "cpu"], "gcc": "12", "python": "3.11"}
TWO_TARGETS = {"tiny": TINY_TARGET, "other": dict(TINY_TARGET)}


def test_results_are_saved_as_tasks_end_and_a_rerun_submits_only_what_is_missing(slurm, project):
    project.write_matrix(TWO_TARGETS, TWO_CELLS | {"include": [SMALL | {"python": "3.12"}]})
    run, (first, second) = slurm.start(tasks=2)
    first.complete()
    until(lambda: [each["verdict"] for each in project.saved()].count("pass") == 2)
    assert project.log(project.saved()[0]) == "the log of tiny\n"
    second.report("tiny")
    second.end("TIMEOUT|TimeLimit", "building other\n")
    assert outcome(run, 3) == ["pass", "pass", "pass", "timeout", "skipped", "skipped"]
    assert "building other" in project.log(project.saved()[3])
    assert not (project.folder / "reports/slurm").exists()

    run, (again,) = slurm.start(tasks=1)
    assert again.values("--only") == ["torch1.7.0-cpu-gcc8-py3.7"]
    assert again.values("--target") == ["other"]
    again.complete()
    assert outcome(run) == ["pass"] * 4 + ["skipped"] * 2
    assert [each["cached"] for each in project.saved()[:4]] == [True, True, True, False]
    assert project.log(project.saved()[0]) == "the log of tiny\n"


def test_only_cuda_cells_ask_for_gpus_and_options_reach_the_tasks(slurm, project):
    project.write_matrix(matrix=CPU_AND_CUDA)
    project.env |= {"CUDA_VISIBLE_DEVICES": "0,1", "GITHUB_STEP_SUMMARY": str(slurm.home / "md")}
    run, (cuda, cpu) = slurm.start(
        *("--partition", "short", "--slurm-gpus", "a100:1", "--slurm-cpus", "4", "--memory", "6G"),
        *("--jobs", "2", "--time-limit", "2h", "--sbatch=--account=a b", "--runner", "local"),
        *("--force", "--try-unsupported", "--save-wheels"),
        tasks=2,
    )
    common = {"--partition=short", "--cpus-per-task=4", "--mem=12288M", "--time=120"}
    assert {*common, "--account=a b"} <= set(cpu.arguments) & set(cuda.arguments)
    assert [word for word in cuda.arguments + cpu.arguments if "gres" in word] == [
        "--gres=gpu:a100:1"
    ]
    assert (cuda.settings["gpus"], cpu.settings["gpus"]) == ("auto", "none")
    carried = {"runner": "local", "memory": 6 * 2**30, "jobs": 2}
    carried |= dict.fromkeys(["force", "try_unsupported", "save_wheels"], True)
    assert carried.items() <= cuda.settings.items()
    assert not {"CUDA_VISIBLE_DEVICES", "GITHUB_STEP_SUMMARY"} & set(cuda.env)

    (cuda.reports / "wheels").mkdir(parents=True)
    (cuda.reports / "wheels/key.json").write_text("{}")
    cuda.complete("fail", cause="cxx-abi", expected=False)
    cpu.complete()
    assert "set `arch`" in finish(run, 1).stderr
    assert (project.folder / "reports/wheels/key.json").read_text() == "{}"


def test_arrays_keep_within_the_limit_and_a_passing_controller_fault_is_survived(slurm, project):
    project.write_matrix(matrix=SMALL | {"gcc": ["7", "8", "9"]})
    (slurm.home / "config").write_text("MaxArraySize = 9\nSchedulerParameters = max_array_tasks=2")
    (slurm.home / "squeue.fault").write_text("Unable to contact slurm controller")
    run, tasks = slurm.start(tasks=3)
    assert [task.index for task in tasks] == ["0", "1", "0"]
    until((slurm.home / "squeue.failed").exists)
    for task in tasks:
        task.complete()
    (slurm.home / "squeue.fault").unlink()
    assert outcome(run) == ["pass"] * 3


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_cancels_the_tasks_and_keeps_what_they_finished(slurm, project, stop):
    project.write_matrix(TWO_TARGETS, TWO_CELLS)
    run, tasks = slurm.start(tasks=2)
    tasks[0].end("RUNNING|None")
    tasks[0].report("tiny")
    run.send_signal(stop)
    assert "interrupted" in finish(run, 3).stderr
    assert [task.state for task in tasks] == ["CANCELLED", "CANCELLED"]
    assert [(each["cell"], each["target"]) for each in project.saved()] == [(SMALL_ID, "tiny")]


def test_after_kill_9_the_next_run_sees_the_tasks_through(slurm, project):
    project.write_matrix(matrix=SMALL | {"gcc": ["7", "8", "9"]})
    run, (done, running, lost) = slurm.start(tasks=3)
    run.kill()
    run.wait()
    done.complete()
    done.end("")
    running.end("RUNNING|None")
    lost.end("")

    run, _ = slurm.start()
    until(project.saved)
    assert running.state == "RUNNING"
    running.complete()
    (again,) = until(lambda: slurm.tasks()[3:])
    assert again.values("--only") == ["torch1.7.0-cpu-gcc9-py3.7"]
    again.complete()
    assert outcome(run) == ["pass"] * 3
    assert not (project.folder / "reports/slurm").exists()


def test_a_killed_runs_tasks_for_an_older_source_are_cancelled_and_dropped(slurm, project):
    project.write_matrix(matrix=TWO_CELLS)
    run, (done, queued) = slurm.start(tasks=2)
    run.kill()
    run.wait()
    done.complete()
    project.append("op/factor.h", "// edited\n")
    slurm.start(tasks=2)
    assert queued.state == "CANCELLED"
    assert project.saved() == []


def test_two_runs_in_one_folder_leave_each_others_tasks_alone(slurm, project):
    # The reports lie inside the source, of which they must be no part on any host.
    project.write_matrix({"tiny": TINY_TARGET | {"path": "."}}, TWO_CELLS)
    one, (first,) = slurm.start("--shard", "1/2", "--reports", "out", tasks=1)
    other, (second,) = slurm.start("--shard", "2/2", "--reports", "out", tasks=1)
    second.complete()
    assert outcome(other) == ["pass"]
    first.complete()
    assert outcome(one) == ["pass"]
    assert len(project.saved("out")) == 2


def test_the_script_is_an_ordinary_run_whose_own_error_is_reported(slurm, project):
    (project.folder / "-it's 100% $HOME").mkdir()
    run, (task,) = slurm.start("--reports=-it's 100% $HOME", tasks=1)
    task.execute()
    assert outcome(run, 3) == ["engine"]
    assert "no Docker engine answers" in project.saved("-it's 100% $HOME")[0]["summary"]


def test_a_refusal_is_explained_and_cancels_what_was_accepted(slurm, project):
    project.write_matrix(matrix=CPU_AND_CUDA)
    (slurm.home / "gpus-only").touch()
    run, (accepted,) = slurm.start("--partition", "gpu", "--gpus", "required", tasks=1)
    said = finish(run, 2).stderr
    assert "QOSMinGRES" in said
    assert "--partition=gpu" in said
    assert "--gres=gpu:1" in accepted.arguments
    assert accepted.state == "CANCELLED"


def test_without_slurm(project, tmp_path):
    project.env["PATH"] = str(tmp_path)
    assert "needs sbatch" in project.call("run", "--executor", "slurm", status=2).stderr


def test_a_task_takes_up_the_settings_that_it_is_given(slurm, project, monkeypatch):
    run, (task,) = slurm.start("--runner", "local", "--memory", "3G", "--save-wheels", tasks=1)
    runner = FakeRunner()
    monkeypatch.setenv("TORCHMATRIX_CACHE", project.env["TORCHMATRIX_CACHE"])
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    monkeypatch.setitem(RUNNERS, "local", lambda *_: runner)
    arguments = task.command()
    assert CliRunner().invoke(main, arguments[arguments.index("run") :]).exit_code == 0
    assert {each.memory for each in runner.tasks} == {3 * 2**30}
    task.end("")
    assert outcome(run) == ["pass"]
    assert list((project.folder / "reports/wheels").rglob("*.whl"))
