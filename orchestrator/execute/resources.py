"""Sharing cores, memory and GPUs among jobs, and the threads that they run in."""

import contextlib
import math
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from orchestrator.runners.gpus import pick, under_slurm
from orchestrator.runners.model import Gpu, Machine

_GIB = 2**30
_MEMORY_PER_COMPILER = 2 * _GIB  # a file that includes torch/extension.h peaks at 1.3 GB or more
_GPU_MEMORY = _GIB * 3 // 2  # torch's CUDA context alone can take 1 GB
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True)
class JobLimits:
    """How many jobs run at once, and what each may use."""

    jobs: int
    compile_jobs: int  # for each job
    memory: int  # bytes for each job


def limits_for(machine: Machine, jobs: int | None = None, memory: int | None = None) -> JobLimits:
    """Jobs get twice the machine's cores between them, since a build often uses only one."""
    usable = int(machine.memory * 0.9)
    if jobs is None:
        room = usable // (memory or 2 * _MEMORY_PER_COMPILER)
        jobs = max(1, min(max(2, machine.cores // 4), 8, machine.cores, room))
    memory = memory or usable // jobs
    by_cores = min(machine.cores, math.ceil(2 * machine.cores / jobs))
    return JobLimits(jobs, max(1, min(by_cores, memory // _MEMORY_PER_COMPILER)), memory)


def choose_gpus(choice: str, discover: Callable[[], Sequence[Gpu]]) -> tuple[Gpu, ...]:
    if choice == "none":
        return ()
    found = discover()
    if choice not in ("auto", "required"):
        return tuple(pick(found, choice.split(",")))
    if not found:
        # Ask for GPU 0 anyway, so that each CUDA job ends in an `error` saying what is missing.
        # Under Slurm it must name no device, since none was granted.
        return (Gpu("none" if under_slurm() else "0"),) if choice == "required" else ()
    # A GPU that is cut into MIG slices runs nothing itself.
    divided = {gpu.slice_of for gpu in found if gpu.slice_of}
    usable = [gpu for gpu in found if gpu.uuid not in divided]
    # Keep to one model, or a job's result would depend on which GPU happened to be free.
    alike = [gpu for gpu in usable if gpu.name == usable[0].name]
    alike.sort(key=lambda gpu: -round((gpu.free_memory or 0) / _GIB))
    return tuple(filter(has_room, alike)) or tuple(alike)


def has_room(gpu: Gpu) -> bool:
    return gpu.free_memory is None or gpu.free_memory >= _GPU_MEMORY


class GpuPool:
    """Lends GPUs to jobs, so that no two share one."""

    def __init__(self, gpus: Sequence[Gpu], required: bool = False) -> None:
        self.gpus, self.required = tuple(gpus), required
        self.capability = gpus[0].capability if gpus else None
        self._free = list(gpus)
        self._returned = threading.Condition()

    @contextlib.contextmanager
    def lease(
        self, count: int, waiting: contextlib.AbstractContextManager[None] | None = None
    ) -> Iterator[tuple[Gpu, ...]]:
        """`waiting` is entered for as long as too few are free."""
        with self._returned:
            if len(self._free) < count:
                with waiting or contextlib.nullcontext():
                    self._returned.wait_for(lambda: len(self._free) >= count)
            taken, self._free = self._free[:count], self._free[count:]
        try:
            yield tuple(taken)
        finally:
            with self._returned:
                self._free = sorted(self._free + taken, key=self.gpus.index)
                self._returned.notify_all()


class Slots:
    """So many jobs at once.

    Builds of one kind can reuse each other's objects, but only finished ones. So while one runs,
    the others let any different work go first, even work whose cell is still being installed.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._coming: list[Hashable] = []
        self._running: list[Hashable] = []
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def booked(self, kind: Hashable) -> Iterator[Callable[[], None]]:
        """Enter before the cell is installed. Yields a call that waits for the slot."""
        place = self._coming

        def take() -> None:
            nonlocal place
            with self._changed:
                self._changed.wait_for(lambda: self._may_start(kind))
                place.remove(kind)
                place = self._running
                place.append(kind)
                self._changed.notify_all()

        with self._changed:
            place.append(kind)
        try:
            yield take
        finally:
            with self._changed:
                place.remove(kind)
                self._changed.notify_all()

    def _may_start(self, kind: Hashable) -> bool:
        if len(self._running) >= self._count:
            return False
        return kind not in self._running or all(each in self._running for each in self._coming)


def in_background(work: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
    """The thread never keeps an interrupted program from ending, as a pool's would."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
