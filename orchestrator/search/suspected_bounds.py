"""Where torch is thought to stop working. A belief chooses what to try and dismisses nothing."""

import re
from collections.abc import Collection, Iterator, Sequence

from orchestrator.core.cell import Cell
from orchestrator.core.errors import RunFault
from orchestrator.execute.job import Jobs
from orchestrator.facts.api_breaks import ApiBreak
from orchestrator.results.model import Result
from orchestrator.search.model import Attempt
from orchestrator.survey.apis import torch_bounds
from orchestrator.versions import Bound, Range


def believed_ceiling(
    attempts: Sequence[Attempt], hints: Sequence[Bound], breaks: Sequence[ApiBreak]
) -> Range:
    """The upper bounds from hints and from the APIs that failures name, less those disproved."""
    bounds = [hint for hint in hints if hint.operator in ("<", "<=")]
    for attempt in attempts:
        for failure in attempt.failures:
            if failure.cause == "torch-api-removed":
                bounds.extend(_removals(failure, breaks))
    working = [attempt.cell.torch for attempt in attempts if attempt.outcome == "works"]
    return Range(tuple(bound for bound in bounds if all(map(bound.holds, working))))


def _removals(failure: Result, breaks: Sequence[ApiBreak]) -> Iterator[Bound]:
    text = "\n".join(filter(None, (failure.evidence, failure.summary, failure.advice)))
    for api in breaks:
        if api.removed_in and any(re.search(pattern, text) for pattern in _signs(api)):
            yield Bound("<", api.removed_in)


def _signs(api: ApiBreak) -> Iterator[str]:
    if api.log_pattern:
        yield api.log_pattern
    for name in (api.name, *api.symbols):
        yield r"(?<!\w)" + re.escape(name).replace(r"\*", r"\w*") + r"(?!\w)"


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
