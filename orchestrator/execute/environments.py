"""The `environment` stage: installing each layer once, before those that are made from it."""

import contextlib
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.core.cause import RUN_FAULTS
from orchestrator.core.errors import RunFault
from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.excerpt import BoundedLog
from orchestrator.diagnose.model import Context
from orchestrator.execute.events import Events
from orchestrator.execute.layer_cache import LayerCache
from orchestrator.execute.live_log import watched
from orchestrator.execute.probing import StageFault, as_stage_fault
from orchestrator.execute.resources import in_background
from orchestrator.recipe.model import Layer, Recipe
from orchestrator.recipe.recipes import layer_key
from orchestrator.retry import retry_on_network_error
from orchestrator.runners.model import InstallFailed, LayerStore, Output


@dataclass
class _Visit:
    holds: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)
    lock: threading.Lock = field(default_factory=threading.Lock)
    admitted: bool = False


class Environments:
    """Installs the layers that jobs need. With no store, there is nothing to install."""

    def __init__(
        self,
        runner: LayerStore | None,
        disk: LayerCache | None,
        events: Events,
        scratch: Path | None = None,
    ) -> None:
        self._runner, self._disk, self._events, self._scratch = runner, disk, events, scratch
        self._failed: dict[str, StageFault] = {}
        self._visits: dict[str, _Visit] = {}
        self._installers = threading.Semaphore(3)  # a solver takes up to a gigabyte

    @contextlib.contextmanager
    def visit(self, cell: str) -> Iterator[None]:
        """Whatever `prepare` installs for the cell is safe from eviction until this ends."""
        self._visits[cell] = visit = _Visit()
        with visit.holds:
            yield

    def refuses(self, recipe: Recipe) -> str | None:
        return self._runner.refuses(recipe) if self._runner else None

    def digest_of(self, image: str) -> str | None:
        return self._runner.digest_of(image) if self._runner else None

    def prepare(self, recipe: Recipe, cell: str) -> None:
        if not (self._runner and self._disk):
            return
        layers = recipe.top.in_build_order()
        sizes = {self._runner.locate(each, recipe): each.megabytes * 10**6 for each in layers}
        visit = self._visits[cell]
        waiting = self._events.waiting(f"disk space, which other cells are using: {cell}")
        with visit.lock:
            # A cell that holds layers already would be waiting for itself.
            holding = self._disk.holding(sizes, may_wait=not visit.admitted, waiting=waiting)
            visit.holds.enter_context(holding)
            visit.admitted = True
        installs: dict[Layer, Future[None]] = {}
        for layer in layers:
            needs = [installs[need] for need in layer.needs]
            installs[layer] = in_background(self._ensure, layer, recipe, cell, needs)
        wait(installs.values())
        installs[recipe.top].result()

    def _ensure(self, layer: Layer, recipe: Recipe, cell: str, needs: list[Future[None]]) -> None:
        assert self._runner and self._disk
        for need in needs:
            need.result()
        name = self._runner.locate(layer, recipe)
        with self._disk.installing(name):
            if name in self._failed:
                raise self._failed[name]
            if self._runner.has(name):
                return
            subject = f"{cell} [{layer.name}]"
            try:
                with (
                    self._installers,
                    watched(subject, "installing", self._events, self._scratch) as live,
                ):
                    size = retry_on_network_error(
                        lambda: self._install(layer, recipe, live), self._events.warn
                    )
            except StageFault as fault:
                self._failed[name] = fault
                raise
            self._disk.record(name, size, layer_key(layer))

    def _install(self, layer: Layer, recipe: Recipe, live: Output | None = None) -> int:
        assert self._runner
        log = BoundedLog(live)
        try:
            return self._runner.install(layer, recipe, log.write)
        except InstallFailed as failure:
            raise install_fault(layer.name, failure, log.text()) from None
        except (RunFault, OSError) as error:
            raise as_stage_fault(error, "environment", log.text()) from None


def install_fault(step: str, failure: InstallFailed, log: str) -> StageFault:
    """A failed install is the run's fault, unless the cause is requirements that cannot be met."""
    found = diagnose(log, Context(stage="environment"))
    cause = found.cause
    if cause not in RUN_FAULTS and (step, cause) != ("requirements", "python-deps"):
        cause = "engine" if str(failure).endswith((" 137", " 143")) else "environment-broken"
    summary = f"installing {step} failed: {found.evidence or failure}"
    if step == "tools" and found.cause == "python-deps":
        summary += ". If the image's python3 is older than 3.8, set `sources.tools_image`"
    return StageFault(cause, summary, "environment", log)
