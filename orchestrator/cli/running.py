"""What the commands that run jobs have in common: their options, a session, and an ending."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

import click

from orchestrator.api.arguments import Names, read_gpus, read_size
from orchestrator.api.session import Session, narrowed
from orchestrator.cli import options, signals
from orchestrator.cli.options import Command, read_by, stacked
from orchestrator.cli.progress import progress
from orchestrator.config.model import Matrix
from orchestrator.core.errors import TorchmatrixError
from orchestrator.execute.assembly import RUNNERS, MakeRunner, Settings, open_scheduler
from orchestrator.execute.job_output import JobOutput
from orchestrator.execute.scheduler import Scheduler
from orchestrator.report.markdown import markdown
from orchestrator.report.publish import append_job_summary
from orchestrator.report.terminal import table
from orchestrator.results.model import Report, dump_report, exit_status

Returned = TypeVar("Returned")


def job_options(command: Command) -> Command:
    """Options named after the arguments of Session."""
    return stacked(
        command,
        click.option(
            "--gpus",
            default="auto",
            show_default=True,
            metavar="auto|none|required|0,1",
            callback=read_by(read_gpus),
            help="The GPUs to train on.",
        ),
        click.option("--jobs", "-j", type=click.IntRange(1), help="Jobs to run at once."),
        click.option(
            "--memory", metavar="SIZE", callback=read_by(read_size), help="Memory for each job."
        ),
        click.option("--force", is_flag=True, help="Build and test even what is unchanged."),
    )


def runner_options(command: Command) -> Command:
    budget = click.option(
        "--disk-budget",
        metavar="SIZE",
        callback=read_by(read_size),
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


def named_cell_options(accept: str) -> Callable[[Command], Command]:
    """Those of the commands that are given a cell, which may be one that the plan rules out."""
    which = options.matrix_file, target_names, options.try_unsupported
    how = runner_options, options.accept(accept), options.as_json
    return lambda command: stacked(command, *which, *how)


@contextlib.contextmanager
def stoppable() -> Iterator[None]:
    """Ctrl-C, SIGTERM and a closed terminal all stop the work the same way."""
    try:
        with signals.handled_by(signals.unwind):
            yield
    except KeyboardInterrupt:
        raise TorchmatrixError(
            "interrupted. Finished results are saved, and the next run carries on from them."
        ) from None


def call(method: Callable[..., Returned], file: Path, names: Names, **given: Any) -> Returned:
    """Call a method of a session that shows its progress, and that a signal stops.

    Each option goes to the argument of its name: Session's if it has one, or else the method's.
    """
    settings = {name: given.pop(name) for name in given.keys() & signature(Session).parameters}
    with stoppable(), progress() as events, Session(file, events=events, **settings) as session:
        return method(session, targets=names, **given)


@contextlib.contextmanager
def running(
    matrix: Matrix, settings: Settings, make_runner: MakeRunner | None = None
) -> Iterator[Scheduler]:
    """Kept for programs written against release 3b294bd."""
    with (
        stoppable(),
        progress() as shown,
        open_scheduler(matrix, settings, shown, make_runner) as it,
    ):
        yield it


def conclude(
    report: Report,
    finished: Sequence[JobOutput] | None,
    accept: str,
    as_json: bool,
    *,
    idle_is_fine: bool = False,
) -> None:
    """Print the report, or just its `finished` jobs, and exit by what was printed."""
    ours = report if finished is None else narrowed(report, finished)
    append_job_summary(markdown(ours))
    click.echo(dump_report(ours) if as_json else table(ours.results), nl=not as_json)
    idle = idle_is_fine and all(result.verdict == "skipped" for result in ours.results)
    click.get_current_context().exit(0 if idle else exit_status(ours.results, accept))
