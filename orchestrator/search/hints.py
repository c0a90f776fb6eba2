"""What the targets' sources say of torch, before anything is built."""

from collections.abc import Collection, Sequence

from orchestrator.errors import RunFault
from orchestrator.execute.job import Jobs
from orchestrator.plan.model import Cell
from orchestrator.survey.apis import torch_bounds
from orchestrator.versions import Bound


def source_hints(jobs: Jobs, cells: Sequence[Cell], names: Collection[str]) -> list[Bound]:
    """A preset's source is chosen by torch, and a patched one may suit more: neither counts."""
    targets = [each for each in jobs.with_needs(names) if each.source and not each.patches]
    try:
        prepared = [jobs.job(cell, each).prepared for cell in cells[-1:] for each in targets]
    except RunFault:
        return []
    return [
        bound for each in prepared if each.tree for bound in torch_bounds(each.tree / each.subdir)
    ]
