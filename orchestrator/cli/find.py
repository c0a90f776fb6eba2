from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, running
from orchestrator.search import render


@click.command("find")
@options.matrix_file
@running.target_names
@click.option("--max-builds", type=click.IntRange(1), help="Give up after trying so many cells.")
@running.runner_options
@options.accept("pass")
@options.as_json
def command(
    file: Path,
    names: tuple[str, ...],
    max_builds: int | None,
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    """Find the newest cell of the matrix where every target works, in few builds."""
    with running.session(file, **more) as session:
        answer = session.find(targets=names, accept=accept, max_builds=max_builds)
    if as_json:
        options.print_json(render.as_json(answer))
    else:
        click.echo(render.as_text(answer))
    click.get_current_context().exit(answer.exit_status)
