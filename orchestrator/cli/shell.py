from pathlib import Path
from typing import Any

import click

from orchestrator.api.session import Session
from orchestrator.cli import options, running
from orchestrator.cli.progress import PlainProgress


@click.command("shell")
@click.argument("named", metavar="CELL")
@click.argument("name", metavar="[TARGET]", required=False)
@click.option("-c", "run", metavar="COMMAND", help="Run this instead of an interactive shell.")
@options.matrix_file
@running.runner_options
def command(named: str, name: str | None, run: str | None, file: Path, **more: Any) -> None:
    """Open a shell in a job's environment, in a fresh copy of its patched source.

    What it needs is installed, and so is its own last wheel. Its smoke files are in ../smoke.
    """
    with Session(file, events=PlainProgress(), **more) as session:
        status = session.shell(named, name, command=run)
    click.get_current_context().exit(status)
