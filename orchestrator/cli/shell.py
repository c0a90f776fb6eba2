from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.cli.progress import PlainProgress
from orchestrator.core.errors import InputError
from orchestrator.execute.assembly import Settings, open_scheduler
from orchestrator.execute.shell import open_shell


@click.command("shell")
@click.argument("named", metavar="CELL")
@click.argument("name", metavar="[TARGET]", required=False)
@click.option("-c", "run", metavar="COMMAND", help="Run this instead of an interactive shell.")
@options.matrix_file
@run_options.runner_options
def command(named: str, name: str | None, run: str | None, file: Path, **more: Any) -> None:
    """Open a shell in a job's environment, in a fresh copy of its patched source.

    What it needs is installed, and so is its own last wheel. Its smoke files are in ../smoke.
    """
    matrix = running.load_with_targets(file, [name] if name else [])
    if name is None and len(matrix.targets) > 1:
        raise InputError(f"name a target: {', '.join(each.name for each in matrix.targets)}")
    running.runnable_cell(named, matrix, True)
    with open_scheduler(matrix, Settings(**more), PlainProgress()) as schedule:
        cell = running.runnable_cell(named, matrix, True, schedule)
        job = schedule.jobs.named(cell, name or matrix.targets[0].name)
        status = open_shell(schedule.stages, job, run)
    click.get_current_context().exit(status)
