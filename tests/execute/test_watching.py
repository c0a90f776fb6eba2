"""What a run tells while it works or waits."""

import fcntl
import threading
from pathlib import Path

import pytest

from orchestrator import locks
from orchestrator.execute import live_log
from orchestrator.execute.events import Events
from orchestrator.execute.resources import in_background
from orchestrator.runners.model import Gpu
from tests.project import SMALL_ID, TINY_TARGET, until

CUDA = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}


class Recorded(Events):
    def __init__(self):
        self.logs, self.counts, self.waits, self.active = {}, [], [], {}

    def log_opened(self, subject, path):
        self.logs[subject] = path

    def doing(self, subject, activity):
        self.active[subject] = activity
        if activity == "waiting":
            self.waits.append(subject)

    def compiled(self, subject, progress):
        self.counts.append((subject, progress.done, progress.total))


@pytest.fixture
def events(monkeypatch):
    recorded = Recorded()
    monkeypatch.setattr("tests.execute.fake_runner.Events", lambda: recorded)
    monkeypatch.setattr(locks, "_PATIENCE", 0.01)
    return recorded


def test_a_build_and_an_install_can_be_followed_while_they_run(runner, project, events):
    job, seen = f"{SMALL_ID} tiny", {}

    def install(layer, output):
        for piece in (b"from https://me:hun", b"ter2@index.test/simple\n"):
            output(piece)
        seen[layer.name] = events.logs[f"{SMALL_ID} [{layer.name}]"].read_text()

    def build(task, record, output):
        for piece in (b"\x1b[1m[1/", b"2] c++ -c a.cpp\n[2/2] c+"):
            output(piece)
        seen[task.request["action"]] = events.logs[job].read_text(), list(events.counts)

    runner.before_install, runner.answer = install, build
    runner.run_matrix(project)
    assert seen["torch"] == "from https://***@index.test/simple\n"
    assert seen["build"] == ("\x1b[1m[1/2] c++ -c a.cpp\n", [(job, 1, 2)])
    assert events.counts == [(job, 1, 2), (job, 2, 2)]
    assert not any(path.exists() for path in events.logs.values())
    assert not any(events.active.values())


@pytest.mark.parametrize("noise", [b"warning: unused\n", b"x"])
def test_a_followed_log_is_bounded_and_keeps_the_newest(tmp_path, events, monkeypatch, noise):
    monkeypatch.setattr(live_log, "LARGEST", 2**18)
    with live_log.watched("job", "building", events, tmp_path) as output:
        for _ in range(40):
            output(noise * (2**16 // len(noise)))
            assert events.logs["job"].stat().st_size < 2**19
        output(b"the end\n")
        assert events.logs["job"].read_text().endswith("the end\n")


def test_a_wait_for_another_runs_install_says_so(runner, project, events):
    runner.run_matrix(project)
    (lock,) = Path(project.env["TORCHMATRIX_CACHE"]).glob("*/layers/fake/torch-*.install")
    with lock.open() as other_run:
        fcntl.flock(other_run, fcntl.LOCK_EX)
        run = in_background(lambda: runner.run_matrix(project, force=True))
        until(lambda: events.waits)
    assert run.result()[0].verdict == "pass"
    assert events.waits == [f"for another run, which is installing {lock.stem}"]
    assert not any(events.active.values())


def test_a_wait_for_this_runs_own_install_blames_no_other(runner, project, events):
    runner.before_install = lambda layer, output: threading.Event().wait(0.05)
    runner.run_matrix(project.write_matrix({"a": TINY_TARGET, "b": TINY_TARGET}))
    assert events.waits == []


def test_a_wait_for_a_gpu_says_so(runner, project, events):
    def hold(task, record, output):
        if task.gpus:
            until(lambda: events.waits)

    runner.found_gpus, runner.answer = [Gpu("0", "A100", "8.0", "550.54")], hold
    runner.run_matrix(project.write_matrix({"a": TINY_TARGET, "b": TINY_TARGET}, CUDA), jobs=2)
    (wait,) = events.waits
    assert wait.startswith("for a GPU: torch2.4.1")


def test_a_wait_for_disk_space_says_so(runner, project, events):
    def hold(task, record, output):
        until(lambda: events.waits)

    runner.answer = hold
    runner.run_matrix(project.write_matrix(matrix=CUDA | {"gcc": ["11", "12"]}), disk_budget=1)
    assert events.waits[0].startswith("for disk space")
