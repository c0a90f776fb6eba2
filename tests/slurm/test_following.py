import pytest

from orchestrator.execute.events import Events
from orchestrator.slurm import client, following
from orchestrator.slurm.arrays import ArrayTask
from orchestrator.slurm.client import Listed, SlurmFault
from orchestrator.slurm.following import ControllerLost, Follower


class Recorded(Events):
    def __init__(self):
        self.seen = []

    def doing(self, subject, activity):
        self.seen.append((subject, activity))


@pytest.fixture
def task(tmp_path, monkeypatch):
    monkeypatch.setattr(following.time, "sleep", lambda seconds: None)
    return ArrayTask(tmp_path, 0, "cell", ("tiny",))


def test_a_task_is_followed_until_its_last_file_shows(task, monkeypatch):
    def states():
        yield Listed("7", "PENDING", "Resources")
        yield Listed("7", "RUNNING", "None")
        yield Listed("7", "COMPLETING", "None")
        yield Listed("7", "COMPLETED", "None")
        task.reports.with_suffix(".status").write_text("0\n")
        yield Listed("7", "COMPLETED", "None")

    polls, events = states(), Recorded()
    monkeypatch.setattr(client, "queue", lambda names: {task.key: next(polls)})
    ((ended,),) = Follower(events).follow([task])
    assert (ended.state, task.exit_status()) == ("COMPLETED", 0)
    assert events.seen == [
        ("Slurm job 7 (Resources)", "queued"),
        ("Slurm job 7 (Resources)", None),
        ("cell as Slurm job 7_0", "running"),
        ("cell as Slurm job 7_0", None),
    ]


def test_a_controller_that_stays_away_ends_the_wait(task, monkeypatch):
    def unreachable(names):
        raise SlurmFault("squeue failed")

    monkeypatch.setattr(client, "queue", unreachable)
    monkeypatch.setattr(following, "CONTROLLER_PATIENCE", 0)
    with pytest.raises(ControllerLost, match="run again to pick them up"):
        list(Follower(Events()).follow([task]))
