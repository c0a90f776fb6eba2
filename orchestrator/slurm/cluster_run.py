"""Running chosen cells and targets of a plan on Slurm, into a reports folder."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.config.model import Matrix, Target
from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError, RunFault
from orchestrator.execute.events import Events
from orchestrator.execute.job import Job, Jobs
from orchestrator.execute.job_output import JobOutput, skipped
from orchestrator.execute.matrix_run import drop_stale
from orchestrator.execute.wheel_exchange import saved_key
from orchestrator.plan.frozen import FrozenPlan, matrix_digest
from orchestrator.plan.model import ruled_out, serves, uses_gpu
from orchestrator.plan.shard import by_shared_layers
from orchestrator.report.store import ResultStore
from orchestrator.results.attachments import WHEELS
from orchestrator.results.model import Result
from orchestrator.results.records import RecordCache
from orchestrator.runners.model import GPUS_PER_JOB
from orchestrator.slurm import client
from orchestrator.slurm.arrays import Array, Arrays, ArrayTask
from orchestrator.slurm.client import SlurmFault
from orchestrator.slurm.following import ControllerLost, Follower
from orchestrator.slurm.gathering import Gatherer
from orchestrator.slurm.request import Request

Owed = Mapping[Cell, Sequence[Target]]

_NO_ARCH = (
    "the plan is made before a GPU is granted, so its code may not suit that GPU;"
    " set `arch` or `host.gpu` in the matrix"
)


class ClusterRun:
    """The executor for Slurm: a task for each cell that lacks a current result."""

    def __init__(
        self,
        matrix: Matrix,
        cells: Sequence[Cell],
        store: ResultStore,
        request: Request,
        events: Events,
    ) -> None:
        """`cells` is the whole plan."""
        self._matrix, self._cells, self._store = matrix, tuple(cells), store
        self._request, self._events = request, events
        self._fetcher = request.settings.fetcher(matrix)
        self._jobs = Jobs(matrix, self._fetcher)
        targets = {target.name: target for target in matrix.targets}
        self._gatherer = Gatherer(store, events, {cell.id: cell for cell in cells}, targets)

    def run(self, cells: Sequence[Cell], names: Collection[str] = ()) -> list[JobOutput]:
        targets = self._jobs.with_needs(names)
        self._events.expect(len(cells) * len(targets))
        if self._request.allocation.gpus and not (self._matrix.arch or self._matrix.host.gpu):
            self._events.warn(_NO_ARCH)
        plan = self._freeze(cells, targets)
        with contextlib.ExitStack() as locks:
            arrays = Arrays(self._store.folder, locks)
            self._pick_up(list(arrays.abandoned()), plan)
            drop_stale(self._store, self._matrix, self._jobs, self._cells)
            self._run_tasks(arrays, plan, self._settle(cells, targets))
        return self._gatherer.finished

    def _freeze(self, cells: Sequence[Cell], targets: Sequence[Target]) -> FrozenPlan:
        revisions = dict(self._request.settings.revisions)
        for target in targets:
            alone = replace(self._matrix, targets=(*self._jobs.needs_of(target), target))
            # One source that is out of reach stops no other target, and its tasks will report it.
            with contextlib.suppress(RunFault):
                revisions |= self._fetcher.revisions(alone, cells)
        return FrozenPlan(self._cells, revisions, matrix_digest(self._matrix))

    def _pick_up(self, arrays: Sequence[Array], plan: FrozenPlan) -> None:
        """See an earlier run's tasks to their end, rather than do their work twice."""
        if not arrays:
            return
        self._events.warn("picking up the Slurm tasks of an earlier run")
        with self._seen_through(arrays):
            self._cancel(each for each in arrays if not self._still_wanted(each.plan, plan))
            for ended in Follower(self._events).follow(_tasks_of(arrays)):
                self._gatherer.salvage(each.task for each in ended)
                self._store.publish()

    def _still_wanted(self, old: FrozenPlan, new: FrozenPlan) -> bool:
        same = all(new.revisions.get(name, was) == was for name, was in old.revisions.items())
        return same and old.matrix_digest == new.matrix_digest and not self._request.settings.force

    def _settle(self, cells: Sequence[Cell], targets: Sequence[Target]) -> Owed:
        """Count the jobs that need no task, and return the rest."""
        results = {result.job: result for result in self._store.existing()}
        ledger, owed = PendingJobs(results, self._jobs, self._request, self._store.folder), {}
        for cell in by_shared_layers(cells):
            if ruled_out(cell, self._request.try_unsupported):
                for target in targets:
                    self._gatherer.count(skipped(cell, target, cell.reason or cell.status))
                continue
            owed[cell] = ledger.owed(cell, targets)
            for target in targets:
                if target not in owed[cell]:
                    self._gatherer.reuse(results[cell.id, target.name])
        return {cell: left for cell, left in owed.items() if left}

    def _run_tasks(self, folders: Arrays, plan: FrozenPlan, owed: Owed) -> None:
        arrays: list[Array] = []
        with self._seen_through(arrays):
            for on_gpu, batch in _batches(owed):
                options = [f"--file={self._matrix.file}", *self._request.run_options(on_gpu)]
                arrays.append(folders.create(plan, batch, options))
                self._submit(arrays[-1], on_gpu)
            for ended in Follower(self._events).follow(_tasks_of(arrays)):
                for each in ended:
                    self._gatherer.gather(each)
                self._store.publish()

    def _submit(self, array: Array, on_gpu: bool) -> None:
        options = self._request.sbatch_options(on_gpu)
        try:
            client.submit(array.name, array.script, len(array.tasks), options)
        except InputError:
            array.remove()
            raise

    @contextlib.contextmanager
    def _seen_through(self, arrays: Sequence[Array]) -> Iterator[None]:
        """On any exception, Ctrl-C too, the folders stay for what the tasks write as they stop."""
        try:
            yield
        except BaseException as error:
            if not isinstance(error, ControllerLost):
                self._cancel(arrays)
            self._gatherer.salvage(_tasks_of(arrays))
            raise
        for array in arrays:
            array.remove()

    def _cancel(self, arrays: Iterable[Array]) -> None:
        for array in arrays:
            try:
                client.cancel(array.name)
            except SlurmFault as fault:
                self._events.warn(f"{fault}; stop the tasks with `scancel --name={array.name}`")


def _tasks_of(arrays: Iterable[Array]) -> list[ArrayTask]:
    return [task for array in arrays for task in array.tasks]


def _batches(owed: Owed) -> Iterator[tuple[bool, dict[str, list[str]]]]:
    """The tasks of each array, and whether they use a GPU. Those go first: they wait longest."""
    size = client.largest_array() if owed else 1
    for on_gpu in (True, False):
        alike = [
            (cell.id, [target.name for target in targets])
            for cell, targets in owed.items()
            if any(uses_gpu(cell, target) for target in targets) == on_gpu
        ]
        for start in range(0, len(alike), size):
            yield on_gpu, dict(alike[start : start + size])


@dataclass(frozen=True)
class PendingJobs:
    """Tells which jobs have no current, finished result, and so need a task."""

    results: Mapping[tuple[str, str], Result]
    jobs: Jobs
    request: Request
    reports: Path

    def owed(self, cell: Cell, targets: Sequence[Target]) -> list[Target]:
        return [target for target in targets if not self._settled(cell, target)]

    def _settled(self, cell: Cell, target: Target) -> bool:
        result, settings = self.results.get((cell.id, target.name)), self.request.settings
        if result is None or result.verdict == "error" or settings.force:
            return False
        if not serves(cell, target):
            return True
        try:
            job = self.jobs.job(cell, target)
            if (result.inputs, result.runner) != (job.inputs, settings.runner):
                return False
        except (RunFault, OSError):
            return False  # the task will say what is wrong with the source
        if result.verdict == "skipped":
            return self._still_held_up(job)
        return not self._lacks_gpus(job, result) and not self._lacks_wheel(job, result)

    def _still_held_up(self, job: Job) -> bool:
        needs = self.jobs.needs_of(job.target)
        if self.owed(job.cell, needs):
            return False
        working = (self.results[job.cell.id, need.name].works("built") for need in needs)
        return not needs or not all(working)

    def _lacks_gpus(self, job: Job, result: Result) -> bool:
        if result.verdict != "built" or not uses_gpu(job.cell, job.target):
            return False
        had = (result.observed.get("gpu_count") or 1) if result.observed.get("gpu") else 0
        return had < min(self.request.allocation.gpus, GPUS_PER_JOB)

    def _lacks_wheel(self, job: Job, result: Result) -> bool:
        if not self.request.save_wheels or not job.has_build or result.stage == "environment":
            return False
        return RecordCache(self.reports / WHEELS).get(saved_key(job)) is None
