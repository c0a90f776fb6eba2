from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.execute.assembly import Settings
from orchestrator.execute.matrix_run import MatrixRun, drop_stale
from orchestrator.report.store import ResultStore
from orchestrator.results.outline import outline
from orchestrator.search import render
from orchestrator.search.newest import find_newest
from orchestrator.search.suspected_bounds import source_hints


@click.command("find")
@options.matrix_file
@run_options.target_names
@click.option("--max-builds", type=click.IntRange(1), help="Give up after trying so many cells.")
@run_options.runner_options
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
    matrix = running.load_with_targets(file, names)
    cells = running.planned_cells(matrix)
    store = ResultStore(matrix.folder / "reports", outline(cells, matrix))
    with running.running(matrix, Settings(**more)) as schedule:
        cells = running.for_this_host(matrix, schedule)
        drop_stale(store, matrix, schedule.jobs, cells)
        run = MatrixRun(schedule, store)
        try:
            answer = find_newest(
                cells,
                lambda cell: [each.result for each in run.run([cell], names)],
                accept,
                hints=source_hints(schedule.jobs, cells, names),
                max_builds=max_builds,
            )
        finally:
            running.publish(store)
    if as_json:
        options.print_json(render.as_json(answer))
    else:
        click.echo(render.as_text(answer))
    click.get_current_context().exit(answer.exit_status)
