"""A job array's folder: its plan, its script, and the reports and output of each task."""

import contextlib
import json
import shlex
import shutil
import sys
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from orchestrator.core.errors import InputError
from orchestrator.files import write_atomically
from orchestrator.locks import locked
from orchestrator.plan import frozen
from orchestrator.results.model import RESULTS_FILE, Result
from orchestrator.results.reading import read_report

FOLDER = "slurm"  # within a reports folder
_PREFIX = "torchmatrix-"
_PLAN, _SCRIPT, _TASKS, _LOCK = "plan.json", "task.sh", "tasks.json", "lock"

# Slurm kills what is left once the shell has gone, so on SIGTERM the shell waits for the run.
_TEMPLATE = """\
#!/bin/sh
trap : TERM
case $SLURM_ARRAY_TASK_ID in
{choices}
esac
task={folder}/$SLURM_ARRAY_TASK_ID
cd {cwd} && {run} "$@" --reports "$task"
status=$?
echo $status >"$task.status"
exit $status
"""


@dataclass(frozen=True)
class ArrayTask:
    """One task of a job array, which runs one cell."""

    array: Path
    index: int
    cell: str
    targets: tuple[str, ...]  # those that it owes a result for

    @property
    def key(self) -> tuple[str, int]:
        return self.array.name, self.index

    @property
    def reports(self) -> Path:
        return self.array / str(self.index)

    @property
    def output(self) -> Path:
        return self.reports.with_suffix(".out")

    def exit_status(self) -> int | None:
        try:
            return int(self.reports.with_suffix(".status").read_text())
        except (OSError, ValueError):
            return None

    def results(self) -> tuple[Result, ...]:
        try:
            return read_report(self.reports / RESULTS_FILE).results
        except InputError:
            return ()


@dataclass(frozen=True)
class Array:
    """One job array, and the plan that its tasks run."""

    folder: Path
    plan: frozen.FrozenPlan
    tasks: tuple[ArrayTask, ...]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def script(self) -> Path:
        return self.folder / _SCRIPT

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


class Arrays:
    """The arrays of one reports folder. A run holds the lock of each that it follows."""

    def __init__(self, reports: Path, locks: contextlib.ExitStack) -> None:
        self._folder, self._locks = reports.absolute() / FOLDER, locks
        # An NFS client keeps a folder until the last file in it is closed.
        locks.callback(self._remove_if_empty)

    def create(
        self, plan: frozen.FrozenPlan, owed: Mapping[str, Sequence[str]], options: Sequence[str]
    ) -> Array:
        """`owed` has the targets of each cell, and `options` are for `run`."""
        folder = self._folder / (_PREFIX + uuid.uuid4().hex[:12])
        self._locks.enter_context(locked(folder / _LOCK))
        array = Array(folder, plan, _tasks(folder, owed))
        write_atomically(folder / _PLAN, frozen.dump(plan))
        write_atomically(array.script, _script(array, options).encode(errors="surrogateescape"))
        write_atomically(folder / _TASKS, json.dumps(owed))
        return array

    def abandoned(self) -> Iterator[Array]:
        """Those whose run has gone. They are this run's from now on."""
        for listing in sorted(self._folder.glob(f"{_PREFIX}*/{_TASKS}")):
            folder = listing.parent
            if not self._locks.enter_context(locked(folder / _LOCK, wait=False)):
                continue
            try:
                plan = frozen.parse((folder / _PLAN).read_text())
                tasks = _tasks(folder, json.loads(listing.read_text()))
            except (OSError, ValueError, TypeError, AttributeError, InputError):
                continue  # damaged, so its jobs are submitted again
            yield Array(folder, plan, tasks)

    def _remove_if_empty(self) -> None:
        for folder in (*self._folder.glob(f"{_PREFIX}*"), self._folder):
            with contextlib.suppress(OSError):
                folder.rmdir()


def _tasks(folder: Path, owed: Mapping[str, Sequence[str]]) -> tuple[ArrayTask, ...]:
    return tuple(
        ArrayTask(folder, index, cell, tuple(names))
        for index, (cell, names) in enumerate(owed.items())
    )


def _script(array: Array, options: Sequence[str]) -> str:
    # -P: a project may well have a folder of its own named `orchestrator`.
    run = [sys.executable, "-P", "-m", "orchestrator", "run", f"--plan={array.folder / _PLAN}"]
    choices = []
    for task in array.tasks:
        words = [f"--only={task.cell}", *(f"--target={name}" for name in task.targets)]
        choices.append(f"{task.index}) set -- {shlex.join(words)} ;;")
    return _TEMPLATE.format(
        choices="\n".join(choices),
        folder=shlex.quote(str(array.folder)),
        cwd=shlex.quote(str(Path.cwd())),
        run=shlex.join([*run, *options]),
    )
