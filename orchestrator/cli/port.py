from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.execute.assembly import Settings
from orchestrator.files import require_writable
from orchestrator.port import render
from orchestrator.port.porting import Port, port_target, require_own_files
from orchestrator.port.workbench import Workbench


@click.command("port")
@click.argument("goal", metavar="CELL")
@options.matrix_file
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--from", "start", metavar="CELL|none")
@run_options.target_names
@options.try_unsupported
@run_options.runner_options
@options.accept("built")
@options.as_json
def command(
    goal: str,
    file: Path,
    output: Path | None,
    start: str | None,
    names: tuple[str, ...],
    try_unsupported: bool,
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    matrix = running.load_with_targets(file, names)
    folder = (output or matrix.folder / "patches").resolve()
    require_writable(folder, "Name another folder with -o.")
    settings = Settings(**more, outputs=(folder,))
    with running.running(matrix, settings) as schedule:
        cell = running.runnable_cell(goal, matrix, try_unsupported, schedule)
        others = [
            c
            for c in running.for_this_host(matrix, schedule)
            if c.status == "planned" and c.id != cell.id
        ]
        old = (
            None
            if start is None
            else []
            if start == "none"
            else [running.runnable_cell(start, matrix, try_unsupported, schedule)]
        )
        bench = Workbench(schedule, settings.fetcher(matrix), folder)
        targets = schedule.jobs.with_needs(names)
        require_own_files(bench, cell, targets)
        port = Port(
            cell.id, accept, tuple(port_target(bench, t, cell, others, old) for t in targets)
        )
    if as_json:
        options.print_json(render.as_json(port))
    else:
        click.echo(render.as_text(port, matrix.folder))
    click.get_current_context().exit(port.exit_status)
