"""Joining the reports of several shards or hosts into one."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from orchestrator import __version__
from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError, TorchmatrixError
from orchestrator.plan.digest import matrix_digest
from orchestrator.results.attachments import Copier
from orchestrator.results.model import Outline, Report, Result
from orchestrator.results.nearest import with_nearest
from orchestrator.results.reading import read_report, results_file

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Merged:
    """The joined report, and any warnings."""

    report: Report
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Found:
    result: Result
    folder: Path


def merge(sources: Sequence[Path], output: Path) -> Merged:
    """Join reports folders, copying their logs, Dockerfiles and wheels into `output`.

    Writing the joined report there is left to the caller.
    """
    files = list(dict.fromkeys(map(results_file, sources)))
    reports = {file: read_report(file) for file in files if file.exists()}
    absent = [file for file in files if file not in reports]
    plan = _common_plan(reports)
    if absent and plan is None:
        raise InputError(f"{absent[0]} does not exist; give folders that `torchmatrix run` wrote")
    warnings = [f"{file} does not exist; its jobs count as errors" for file in absent]
    if plan is None:
        warnings.append("these results name no plan, so a missing job cannot be noticed")

    candidates = defaultdict(list)
    for file, report in reports.items():
        for result in report.results:
            candidates[result.job].append(_Found(result, file.parent))
    copier = Copier(output, warnings)
    winners = {job: _best(found, warnings) for job, found in candidates.items()}
    try:
        joined = {job: copier.attach(one.result, one.folder) for job, one in winners.items()}
        for file in reports:
            copier.copy_wheels(file.parent)
    except OSError as error:
        raise TorchmatrixError(f"cannot copy into {output}: {error}") from None
    results = with_nearest(_in_plan_order(joined, plan))
    return Merged(Report(__version__, results, plan), tuple(dict.fromkeys(warnings)))


def _common_plan(reports: dict[Path, Report]) -> Outline | None:
    digests = {report.plan and report.plan.digest: file for file, report in reports.items()}
    if len(digests) > 1:
        one, other, *_ = digests.values()
        raise InputError(
            f"{one} and {other} come from different plans. Freeze one with `torchmatrix plan -o "
            "plan.json`, and give it to every shard with `run --plan plan.json`."
        )
    return next((report.plan for report in reports.values()), None)


def _in_plan_order(joined: dict[tuple[str, str], Result], plan: Outline | None) -> Iterator[Result]:
    left = dict(joined)
    if plan:
        for cell in dict.fromkeys(plan.cells):
            for target in dict.fromkeys(plan.targets):
                job = cell[0], target
                yield left.pop(job) if job in left else _missing(cell, target)
    yield from left.values()


def _missing(cell: tuple[str, str, str, str, str], target: str) -> Result:
    return Result(
        *cell,
        target=target,
        verdict="error",
        expected=False,
        cause="interrupted",
        summary="no shard reported this job",
        advice="Run the missing shard again, then merge again.",
    )


def _best(found: Sequence[_Found], warnings: list[str]) -> _Found:
    """The result with the most evidence behind it, and of those the latest."""
    if len(found) == 1:
        return found[0]
    oldest_first = sorted(found, key=lambda one: (_finished(one.result), _tie(one.result)))
    # What was found of a source, or a smoke step, that has since been edited says nothing now.
    inputs = next(filter(None, (one.result.inputs for one in reversed(oldest_first))), None)
    current = (one for one in oldest_first if one.result.inputs in (inputs, None))
    decided = [one for one in current if one.result.verdict not in ("error", "skipped")]
    if not decided:
        return oldest_first[-1]
    best = latest = decided[-1]
    if latest.result.verdict == "built":
        deeper = (one for one in reversed(decided) if _went_further(one.result, latest.result))
        best = next(deeper, latest)
    last = oldest_first[-1].result
    if last.verdict == "error" and _finished(last) > _finished(best.result):
        note = f"a later attempt ended in an error ({last.cause or 'unknown'})"
        warnings.append(f"{last.target} in {last.cell}: kept `{best.result.verdict}`; {note}")
        return replace(best, result=replace(best.result, notes=(*best.result.notes, note)))
    return best


def _went_further(result: Result, built: Result) -> bool:
    """Whether `result` ran the deciding checks, and on the same code as `built`."""
    checked = result.verdict == "pass" or (result.verdict == "fail" and result.stage == "smoke")
    code = ("source_revision", "patches")
    return checked and all(result.observed.get(key) == built.observed.get(key) for key in code)


def _tie(result: Result) -> int:
    return ("error", "skipped", "built", "pass", "fail").index(result.verdict)


def _finished(result: Result) -> datetime:
    try:
        moment = datetime.fromisoformat(result.finished_at or "")
    except ValueError:
        return _NEVER
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def outline(cells: Iterable[Cell], matrix: Matrix) -> Outline:
    """Every job, for a shard's report. Give it the unsharded cells; each host gets one digest."""
    rows = tuple((cell.id, cell.torch, cell.cuda, cell.gcc, cell.python) for cell in cells)
    identity = " ".join([matrix_digest(matrix), *sorted(row[0] for row in rows)])
    return Outline(
        digest=hashlib.sha256(identity.encode()).hexdigest(),
        cells=rows,
        targets=tuple(target.name for target in matrix.targets),
    )
