from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, running


@click.command("check")
@options.matrix_file
@click.option("--python", help="The Python to test, if not the one that runs torchmatrix.")
@running.target_names
@running.job_options
@options.accept("built")
@options.as_json
def command(
    file: Path, python: str | None, names: tuple[str, ...], accept: str, as_json: bool, **more: Any
) -> None:
    """Build and test the targets against the torch of the current Python.

    Installs nothing into it, needs no engine, and isolates nothing. Writes reports/check/.
    """
    with running.session(file, **more) as session:
        report = session.check(python, targets=names)
    running.conclude(report, None, accept, as_json)
