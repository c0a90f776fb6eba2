from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.errors import Exit, RunFault
from orchestrator.execute.assembly import Settings
from orchestrator.execute.matrix_run import MatrixRun, drop_stale
from orchestrator.execute.schedule import Schedule
from orchestrator.plan.model import Cell
from orchestrator.plan.outline import outline
from orchestrator.results.store import ResultStore
from orchestrator.search import render
from orchestrator.search.model import Finding
from orchestrator.search.newest import find_newest
from orchestrator.survey.apis import torch_bounds
from orchestrator.versions import Bound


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
            finding = find_newest(
                cells,
                lambda cell: [each.result for each in run.run([cell], names)],
                accept,
                hints=_hints(schedule, cells, names),
                max_builds=max_builds,
                targets=[target.name for target in schedule.jobs.with_needs(names)],
            )
        finally:
            running.publish(store)
    if as_json:
        options.print_json(render.as_json(finding))
    else:
        click.echo(render.as_text(finding))
    click.get_current_context().exit(_exit_status(finding))


def _hints(schedule: Schedule, cells: tuple[Cell, ...], names: tuple[str, ...]) -> list[Bound]:
    """What the sources say of torch. A preset's source is chosen by torch, so it says nothing."""
    targets = [each for each in schedule.jobs.with_needs(names) if each.source and not each.patches]
    try:
        prepared = [
            schedule.jobs.job(cell, each).prepared for cell in cells[-1:] for each in targets
        ]
    except RunFault:
        return []
    return [
        bound for each in prepared if each.tree for bound in torch_bounds(each.tree / each.subdir)
    ]


def _exit_status(finding: Finding) -> Exit:
    if finding.cell and not finding.inconclusive:
        return Exit.OK
    outcomes = {attempt.outcome for attempt in finding.tested}
    if finding.inconclusive:
        return Exit.ERROR if "error" in outcomes else Exit.INCONCLUSIVE
    failures = [result for attempt in finding.tested for result in attempt.failures]
    return Exit.UNEXPECTED if any(not each.expected for each in failures) else Exit.INCONCLUSIVE
