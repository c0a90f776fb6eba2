from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, running
from orchestrator.port import render


@click.command("port")
@click.argument("cell", metavar="CELL")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the patches go.  [default: patches/, beside the matrix]",
)
@click.option(
    "--from",
    "start",
    metavar="CELL|none",
    help="Compare results with the unpatched code in this cell.  [default: one of the matrix]",
)
@options.matrix_file
@running.target_names
@options.try_unsupported
@running.runner_options
@options.accept("built")
@options.as_json
def command(
    cell: str,
    output: Path | None,
    start: str | None,
    file: Path,
    names: tuple[str, ...],
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    """Write and prove the patch that makes each target work in a cell. Never edits the source.

    CELL is an id or a form such as torch=2.16,python=3.12, in the matrix or not.
    """
    with running.session(file, **more) as session:
        port = session.port(cell, output=output, start=start, targets=names, accept=accept)
    if as_json:
        options.print_json(render.as_json(port))
    else:
        click.echo(render.as_text(port, session.matrix.folder))
    click.get_current_context().exit(port.exit_status)
