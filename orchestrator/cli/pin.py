from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.core.cell import Cell
from orchestrator.core.errors import Exit
from orchestrator.execute.assembly import Settings
from orchestrator.execute.job_output import JobOutput
from orchestrator.execute.matrix_run import MatrixRun, drop_stale
from orchestrator.files import require_writable
from orchestrator.pins.choice import newest_working
from orchestrator.pins.pin import earlier_files, make_pin, write_pin
from orchestrator.plan.model import ruled_out
from orchestrator.report.store import ResultStore
from orchestrator.report.terminal import table
from orchestrator.results.outline import outline
from orchestrator.search.model import Attempt


@click.command("pin")
@click.argument("named", metavar="[CELL]", required=False)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR")
@click.option("--verify", is_flag=True, help="Rebuild the pin with no cache, and test it again.")
@options.matrix_file
@run_options.target_names
@options.try_unsupported
@run_options.runner_options
@options.accept("pass")
@options.as_json
def command(
    named: str | None,
    output: Path,
    verify: bool,
    file: Path,
    names: tuple[str, ...],
    try_unsupported: bool,
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    """Write a working cell's Dockerfile, exact packages and tested wheels.

    With no CELL, the newest that worked in `run` or `find`. DIR builds with plain `docker build`.
    """
    matrix = running.load_with_targets(file, names)
    earlier_files(output)
    require_writable(output, "Give -o another folder.")
    if named:
        running.runnable_cell(named, matrix, try_unsupported)
    settings = Settings(**more, outputs=(output,))
    with running.running(matrix, settings) as schedule:
        cells = running.for_this_host(matrix, schedule)
        store = ResultStore(matrix.folder / "reports", outline(cells, matrix))
        drop_stale(store, matrix, schedule.jobs, cells)
        if named:
            cell = running.runnable_cell(named, matrix, try_unsupported, schedule)
        else:
            runnable = [each for each in cells if not ruled_out(each, try_unsupported)]
            wanted = [target.name for target in schedule.jobs.with_needs(names)]
            cell = newest_working(runnable, store.existing(), wanted, accept)
        if cell not in cells:
            store = ResultStore(store.folder / "pin", None)
        finished = MatrixRun(schedule, store, try_unsupported).run([cell], names)
        running.publish(store)
        tested = _working(cell, finished, accept)
        jobs = [schedule.jobs.named(cell, each.result.target) for each in tested]
        pin = make_pin(jobs, tested, schedule.stages.environments.digest_of)
    write_pin(pin, output)

    problems: list[str] = []
    if verify:
        from orchestrator.pins import verify as again

        with running.running(matrix, replace(settings, force=True), again.pinned_runner) as fresh:
            problems = again.differences(pin, tested, again.verify(pin, output, tested, fresh))
    if as_json:
        checked = {"verified": not problems if verify else None, "differences": problems}
        options.print_json({"cell": cell.id, "files": sorted(pin.files), **checked})
    else:
        click.echo(f"Pinned {cell.id} in {output}. Build it with: docker build {output}")
        for note in dict.fromkeys(note for each in tested for note in each.result.notes):
            click.echo(f"note: {note}")
        if verify:
            same = "Rebuilt with no cache: the same versions and verdicts."
            click.echo("\n".join(f"differs: {each}" for each in problems) or same)
    click.get_current_context().exit(Exit.UNEXPECTED if problems else Exit.OK)


def _working(cell: Cell, finished: Sequence[JobOutput], accept: str) -> list[JobOutput]:
    """The jobs to pin, Python-only needs included. Exits if any falls short."""
    results = [each.result for each in finished]
    outcome = Attempt.of(cell, results, accept).outcome
    if outcome == "works":
        return [each for each in finished if each.build or each.result.verdict != "skipped"]
    click.echo(table(results), err=True)
    hint = " `--accept built` pins what was built and never trained." * (outcome == "built")
    click.echo(f"\nNothing was pinned: {cell.id} is not known to work.{hint}", err=True)
    statuses = {"fails": Exit.UNEXPECTED, "error": Exit.ERROR}
    raise click.exceptions.Exit(statuses.get(outcome, Exit.INCONCLUSIVE))
