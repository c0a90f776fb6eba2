"""What the commands that run jobs have in common."""

import contextlib
import re
import signal
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import click

from orchestrator.cli.options import Command, warn
from orchestrator.cli.progress import progress
from orchestrator.config.load import load_matrix
from orchestrator.config.model import Matrix
from orchestrator.errors import InputError, TorchmatrixError
from orchestrator.execute.assembly import RUNNERS, MakeRunner, Settings, open_schedule
from orchestrator.execute.outcomes import Finished
from orchestrator.execute.schedule import Schedule
from orchestrator.facts.load import load_facts
from orchestrator.plan.expand import make_plan
from orchestrator.plan.model import Cell
from orchestrator.plan.scope import ruled_out
from orchestrator.plan.select import select_cell
from orchestrator.report.markdown import markdown
from orchestrator.report.publish import append_job_summary
from orchestrator.report.status import exit_status
from orchestrator.report.terminal import table
from orchestrator.results.codec import dump_report
from orchestrator.results.model import Report
from orchestrator.results.store import ResultStore

_GPU_ID = r"(\d+|(GPU|MIG)-[0-9A-Za-z/-]+)"


def _size(ctx: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mgt])(?:i?b)?", text.lower())
    if not found or not float(found[1]):
        raise click.BadParameter("give a size such as 500M or 30G")
    return int(float(found[1]) * 2 ** {"m": 20, "g": 30, "t": 40}[found[2]])


def _gpus(ctx: click.Context, option: click.Parameter, text: str) -> str:
    ids = text.replace(" ", "").split(",")
    listed = all(re.fullmatch(_GPU_ID, each) for each in ids) and len(set(ids)) == len(ids)
    if text not in ("auto", "none", "required") and not listed:
        raise click.BadParameter("give auto, none, required, or indexes or UUIDs such as 0,1")
    return ",".join(ids)


def job_options(command: Command) -> Command:
    """Options named after the fields of Settings."""
    options = [
        click.option(
            "--gpus",
            default="auto",
            show_default=True,
            metavar="auto|none|required|0,1",
            callback=_gpus,
            help="The GPUs to train on.",
        ),
        click.option("--jobs", "-j", type=click.IntRange(1), help="Jobs to run at once."),
        click.option("--memory", metavar="SIZE", callback=_size, help="Memory for each job."),
        click.option("--force", is_flag=True, help="Build and test even what is unchanged."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def runner_options(command: Command) -> Command:
    budget = click.option(
        "--disk-budget",
        metavar="SIZE",
        callback=_size,
        help="Evict our least recently used layers to stay under this.",
    )
    runner = click.option(
        "--runner",
        type=click.Choice(list(RUNNERS)),
        default="docker",
        show_default=True,
        help="`local` needs no engine, and isolates nothing.",
    )
    return runner(budget(job_options(command)))


target_names = click.option(
    "--target", "names", multiple=True, metavar="NAME", help="Only this target, and its needs."
)
try_unsupported = click.option(
    "--try-unsupported", is_flag=True, help="Run cells that a documented limit rules out."
)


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
    signals = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    # Under nohup, a closed terminal is meant to change nothing.
    caught = [s for s in signals if s != signal.SIGHUP or signal.getsignal(s) != signal.SIG_IGN]
    before = [signal.signal(each, signal.default_int_handler) for each in caught]
    try:
        yield
    except KeyboardInterrupt:
        raise TorchmatrixError(
            "interrupted. Finished results are saved, and the next run carries on from them."
        ) from None
    finally:
        for each, handler in zip(caught, before, strict=True):
            signal.signal(each, handler)


@contextlib.contextmanager
def running(
    matrix: Matrix, settings: Settings, make_runner: MakeRunner | None = None
) -> Iterator[Schedule]:
    with (
        stoppable(),
        progress() as events,
        open_schedule(matrix, settings, events, make_runner) as schedule,
    ):
        yield schedule


def for_this_host(matrix: Matrix, schedule: Schedule) -> tuple[Cell, ...]:
    """The plan, with the GPU that was found as the default `arch`."""
    return make_plan(matrix, load_facts(), schedule.stages.pool.capability).cells


def runnable_cell(
    text: str, matrix: Matrix, try_unsupported: bool, schedule: Schedule | None = None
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
    finished: Sequence[Finished],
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
