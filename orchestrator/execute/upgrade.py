"""What the binaries of one cell do under another, as when someone upgrades and does not rebuild."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orchestrator.core.cell import AXES, Cell
from orchestrator.execute.job_output import JobOutput, skipped
from orchestrator.execute.scheduler import Scheduler
from orchestrator.plan.model import serves
from orchestrator.report.compare import Comparison
from orchestrator.results.model import Result
from orchestrator.versions import minor


@dataclass(frozen=True)
class Upgrade:
    """What a move from one cell to another does to each target."""

    old: Cell
    new: Cell
    comparison: Comparison  # of the targets as built for each cell
    old_binaries: tuple[Result, ...]  # what was built for `old`, tested in `new`

    @property
    def changed(self) -> dict[str, tuple[str, str]]:
        values = {axis: (getattr(self.old, axis), getattr(self.new, axis)) for axis in AXES}
        values = {"image": (self.old.image or "none", self.new.image or "none"), **values}
        return {axis: pair for axis, pair in values.items() if pair[0] != pair[1]}


def old_binaries(schedule: Scheduler, old: Sequence[JobOutput], cell: Cell) -> Iterator[JobOutput]:
    by_target = {each.result.target: each for each in old}
    for target in schedule.matrix.targets:
        before = by_target.get(target.name)
        if not (before and before.build and before.result.works("built") and serves(cell, target)):
            continue
        python = minor(before.result.python)
        tied = any(f"-cp{python.replace('.', '')}-cp" in w.name for w in before.build.wheels)
        if tied and python != minor(cell.python):
            reason = f"they are for Python {python}, which no other loads: rebuild"
            yield skipped(cell, target, reason)
        else:
            yield schedule.try_old_wheels(cell, target, by_target)
