"""Polling the queue until every task has ended."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from orchestrator.execute.events import Events
from orchestrator.slurm import client
from orchestrator.slurm.arrays import ArrayTask
from orchestrator.slurm.client import Listed, SlurmFault

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 10.0
CONTROLLER_PATIENCE = 900.0  # seconds; a backup controller takes over in a few minutes
FILE_PATIENCE = 60.0  # seconds for which NFS may hide what another host has written

Queue = Mapping[tuple[str, int], Listed]


class ControllerLost(SlurmFault):
    """The tasks are out of reach, and may well be running."""


@dataclass(frozen=True)
class Ended:
    """A task that is over."""

    task: ArrayTask
    state: str | None  # None once Slurm has forgotten the task


class Follower:
    """Waits for tasks, and shows what they are doing."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._started = time.monotonic()
        self._shown: dict[str, str] = {}
        self._ended_at: dict[ArrayTask, float] = {}

    def follow(self, tasks: Iterable[ArrayTask]) -> Iterator[list[Ended]]:
        """Yields the tasks that have ended, after each poll that finds some."""
        waiting = {task.key: task for task in tasks}
        while waiting:
            queue = self._poll({name for name, _ in waiting})
            self._show(waiting.values(), queue)
            over = [task for task in waiting.values() if self._is_over(task, queue.get(task.key))]
            if over:
                states = {key: listed.state for key, listed in queue.items()}
                yield [Ended(waiting.pop(task.key), states.get(task.key)) for task in over]
            if waiting:
                self._pause()

    def _poll(self, names: set[str]) -> Queue:
        deadline, warned = time.monotonic() + CONTROLLER_PATIENCE, False
        while True:
            try:
                return client.queue(names)
            except SlurmFault as fault:
                if time.monotonic() >= deadline:
                    raise ControllerLost(
                        f"{fault}. The tasks were left as they are; run again to pick them up."
                    ) from None
                if not warned:
                    self._events.warn(f"{fault}; still trying")
                warned = True
            self._pause()

    def _is_over(self, task: ArrayTask, listed: Listed | None) -> bool:
        if listed and not listed.ended:
            self._ended_at.pop(task, None)
            return False
        if not (listed and listed.exited) or task.exit_status() is not None:
            return True
        # The script ran to its end, and the last file that it wrote has yet to show here.
        now = time.monotonic()
        return now - self._ended_at.setdefault(task, now) >= FILE_PATIENCE

    def _show(self, tasks: Iterable[ArrayTask], queue: Queue) -> None:
        """Tasks that wait share a line, since there may be thousands."""
        current = {}
        for task in tasks:
            listed = queue.get(task.key)
            if listed and listed.state == "PENDING":
                why = "" if listed.reason in ("", "None") else f" ({listed.reason})"
                current[f"Slurm job {listed.job}{why}"] = "queued"
            elif listed and not listed.ended:
                current[f"{task.cell} as Slurm job {listed.job}_{task.index}"] = "running"
        for subject in self._shown | current:
            if self._shown.get(subject) != current.get(subject):
                self._events.doing(subject, current.get(subject))
        self._shown = current

    def _pause(self) -> None:
        """A short run is answered soon, and a long one is light on the controller."""
        elapsed = time.monotonic() - self._started
        time.sleep(min(max(elapsed / 10, _SHORTEST_PAUSE), _LONGEST_PAUSE))
