from pathlib import Path

import click

from orchestrator.api.planning import load_matrix, render
from orchestrator.cli import options


@click.command("render")
@options.matrix_file
@options.only
@options.try_unsupported
@options.as_json
def command(file: Path, only: tuple[str, ...], try_unsupported: bool, as_json: bool) -> None:
    """Write images/<cell>/Dockerfile for each cell that can run. Needs no engine."""
    matrix = load_matrix(file)
    written = render(matrix, only=only, try_unsupported=try_unsupported, events=options.Warnings())
    paths = [str(file.parent / path.relative_to(matrix.folder)) for path in written]
    if as_json:
        options.print_json({"dockerfiles": paths})
    else:
        click.echo("\n".join(paths) or "No cell can run; `torchmatrix plan` says why.")
