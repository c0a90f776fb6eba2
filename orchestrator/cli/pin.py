from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, running
from orchestrator.core.errors import Exit
from orchestrator.pins.pin import NotWorking
from orchestrator.report.terminal import table
from orchestrator.report.wording import observed_list


@click.command("pin")
@click.argument("named", metavar="[CELL]", required=False)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR")
@click.option("--verify", is_flag=True, help="Rebuild the pin with no cache, and test it again.")
@options.matrix_file
@running.target_names
@options.try_unsupported
@running.runner_options
@options.accept("pass")
@options.as_json
def command(
    named: str | None,
    output: Path,
    verify: bool,
    file: Path,
    names: tuple[str, ...],
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    """Write a working cell's Dockerfile, exact packages and tested wheels.

    With no CELL, the newest that worked in `run` or `find`. DIR builds with plain `docker build`.
    """
    try:
        with running.session(file, **more) as session:
            pinned = session.pin(named, output=output, targets=names, accept=accept, verify=verify)
    except NotWorking as refusal:
        click.echo(f"{table(refusal.results)}\n\n{refusal}", err=True)
        raise click.exceptions.Exit(refusal.exit_status) from None
    if as_json:
        checked = {"verified": pinned.verified, "differences": pinned.differences}
        options.print_json({"cell": pinned.cell.id, "files": pinned.files, **checked})
    else:
        click.echo(f"Pinned {pinned.cell.id} in {output}. Build it with: docker build {output}")
        for result in pinned.results:
            if patches := observed_list(result, "patches"):
                click.echo(f"{result.target} is patched: {', '.join(patches)}")
        for note in dict.fromkeys(note for result in pinned.results for note in result.notes):
            click.echo(f"note: {note}")
        if verify:
            same = "Rebuilt with no cache: the same versions and verdicts."
            click.echo("\n".join(f"differs: {each}" for each in pinned.differences) or same)
    click.get_current_context().exit(Exit.UNEXPECTED if pinned.differences else Exit.OK)
