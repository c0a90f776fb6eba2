"""Putting a run together: a runner, its share of the machine, and the caches."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.config.model import Matrix
from orchestrator.execute.active_runs import ActiveRuns
from orchestrator.execute.environments import Environments
from orchestrator.execute.events import Events
from orchestrator.execute.job import Jobs
from orchestrator.execute.job_executor import JobExecutor
from orchestrator.execute.layer_cache import LayerCache
from orchestrator.execute.resources import GpuPool, Slots, choose_gpus, limits_for
from orchestrator.execute.scheduler import Scheduler
from orchestrator.execute.wheel_exchange import WheelExchange
from orchestrator.files import require_writable
from orchestrator.locks import announcing_waits
from orchestrator.recipe.network import secret_variables
from orchestrator.results.records import RecordCache, cache_folder
from orchestrator.runners.local_runner import LocalRunner
from orchestrator.runners.model import LayerStore, Runner
from orchestrator.targets.fetch import Fetcher

MakeRunner = Callable[[Matrix, Path], Runner]


@dataclass(frozen=True)
class Settings:
    """How jobs are run, whichever they are."""

    runner: str = "docker"
    gpus: str = "auto"
    jobs: int | None = None
    memory: int | None = None
    disk_budget: int | None = None
    force: bool = False
    handoff: WheelExchange = field(default_factory=WheelExchange)
    revisions: Mapping[str, str] = field(default_factory=dict)
    outputs: tuple[Path, ...] = ()  # no part of any source, even when they lie inside one

    def fetcher(self, matrix: Matrix) -> Fetcher:
        return Fetcher(
            cache_folder(),
            matrix.sources,
            self.revisions,
            matrix_file=matrix.file,
            leave_out=self.outputs,
        )


def writable_cache() -> Path:
    """The cache's folder. A run as root may have left parts of it that this user cannot write."""
    cache = cache_folder()
    for folder in (cache, cache / "runs", cache / "records", cache / "layers"):
        require_writable(folder, "Set TORCHMATRIX_CACHE to a folder that you can write to.")
    return cache


def _docker(matrix: Matrix, scratch: Path) -> Runner:
    # The SDK is slow to import, and the other runners have no use for it.
    from orchestrator.runners.docker_cleanup import remove_containers
    from orchestrator.runners.docker_runner import DockerRunner

    runner = DockerRunner(scratch.name, secret_variables(matrix.sources), matrix.sources.base_image)
    remove_containers(runner.engine, ActiveRuns(cache_folder()).abandoned)
    return runner


def _local(matrix: Matrix, scratch: Path) -> Runner:
    return LocalRunner(cache_folder(), scratch, secret_variables(matrix.sources))


RUNNERS: dict[str, MakeRunner] = {"docker": _docker, "local": _local}


@contextlib.contextmanager
def open_scheduler(
    matrix: Matrix, settings: Settings, events: Events, make_runner: MakeRunner | None = None
) -> Iterator[Scheduler]:
    cache = writable_cache()
    jobs = Jobs(matrix, settings.fetcher(matrix))
    runs = ActiveRuns(cache)
    with announcing_waits(events.waiting), runs.join() as scratch:
        runs.clear_abandoned()
        runner = (make_runner or RUNNERS[settings.runner])(matrix, scratch)
        machine = runner.machine()
        shares = limits_for(machine, settings.jobs, settings.memory)
        layers = runner if isinstance(runner, LayerStore) else None
        ledgers, budget = cache / "layers", settings.disk_budget
        disk = LayerCache(layers, ledgers / layers.store, budget) if layers else None
        stages = JobExecutor(
            runner=runner,
            environments=Environments(layers, disk, events, scratch),
            cache=RecordCache(cache / "records"),
            handoff=settings.handoff,
            shares=shares,
            slots=Slots(shares.jobs),
            pool=GpuPool(choose_gpus(settings.gpus, runner.gpus), settings.gpus == "required"),
            hardware=machine.description,
            scratch=scratch,
            events=events,
            force=settings.force,
        )
        yield Scheduler(matrix, jobs, stages)
