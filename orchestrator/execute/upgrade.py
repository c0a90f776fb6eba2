"""What the binaries of one cell do under another, as when someone upgrades and does not rebuild."""

from collections.abc import Iterator, Sequence

from orchestrator.core.cell import Cell
from orchestrator.execute.job_output import JobOutput, skipped
from orchestrator.execute.scheduler import Scheduler
from orchestrator.plan.model import serves
from orchestrator.versions import minor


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
