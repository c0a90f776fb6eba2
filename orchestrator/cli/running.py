"""What the commands that run jobs have in common."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import click

from orchestrator.cli import signals
from orchestrator.cli.options import warn
from orchestrator.cli.progress import progress
from orchestrator.config.load import load_matrix
from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError, TorchmatrixError
from orchestrator.execute.assembly import MakeRunner, Settings, open_scheduler
from orchestrator.execute.job_output import JobOutput
from orchestrator.execute.scheduler import Scheduler
from orchestrator.facts.load import load_facts
from orchestrator.plan.expand import make_plan
from orchestrator.plan.model import ruled_out
from orchestrator.plan.select import select_cell
from orchestrator.report.markdown import markdown
from orchestrator.report.publish import append_job_summary
from orchestrator.report.store import ResultStore
from orchestrator.report.terminal import table
from orchestrator.results.model import Report, exit_status
from orchestrator.results.writing import dump_report


def load_with_targets(file: Path, names: Collection[str] = ()) -> Matrix:
    matrix = load_matrix(file)
    known = [target.name for target in matrix.targets]
    if not known:
        raise InputError(f"{file} has no `targets`, so there is nothing to build")
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"no target is named {unknown[0]!r}; {file} has {', '.join(known)}")
    return matrix


@contextlib.contextmanager
def stoppable() -> Iterator[None]:
    """Ctrl-C, SIGTERM and a closed terminal all stop the work the same way."""
    try:
        with signals.handled_by(signals.unwind):
            yield
    except KeyboardInterrupt:
        raise TorchmatrixError(
            "interrupted. JobOutput results are saved, and the next run carries on from them."
        ) from None


@contextlib.contextmanager
def running(
    matrix: Matrix, settings: Settings, make_runner: MakeRunner | None = None
) -> Iterator[Scheduler]:
    with (
        stoppable(),
        progress() as events,
        open_scheduler(matrix, settings, events, make_runner) as schedule,
    ):
        yield schedule


def for_this_host(matrix: Matrix, schedule: Scheduler) -> tuple[Cell, ...]:
    """The plan, with the GPU that was found as the default `arch`."""
    return make_plan(matrix, load_facts(), schedule.stages.pool.capability).cells


def runnable_cell(
    text: str, matrix: Matrix, try_unsupported: bool, schedule: Scheduler | None = None
) -> Cell:
    capability = schedule.stages.pool.capability if schedule else None
    cell = select_cell(text, matrix, load_facts(), capability)
    if ruled_out(cell, try_unsupported):
        raise InputError(f"{cell.id} is {cell.status}: {cell.reason}")
    return cell


def planned_cells(matrix: Matrix) -> tuple[Cell, ...]:
    plan = make_plan(matrix, load_facts())
    for warning in plan.warnings:
        warn(warning)
    return plan.cells


def publish(store: ResultStore) -> Report:
    report, warnings = store.publish()
    for warning in warnings:
        warn(warning)
    return report


def conclude(
    report: Report,
    finished: Sequence[JobOutput],
    accept: str,
    as_json: bool,
    *,
    idle_is_fine: bool = False,
) -> None:
    """Print the jobs of this run, and exit by them alone."""
    mine = {each.result.job for each in finished}
    ours = Report(report.tool_version, tuple(r for r in report.results if r.job in mine))
    append_job_summary(markdown(ours))
    click.echo(dump_report(ours) if as_json else table(ours.results), nl=not as_json)
    idle = idle_is_fine and all(result.verdict == "skipped" for result in ours.results)
    click.get_current_context().exit(0 if idle else exit_status(ours.results, accept))
