from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.core.cell import AXES, Cell
from orchestrator.core.errors import InputError
from orchestrator.execute.assembly import Settings
from orchestrator.execute.matrix_run import MatrixRun
from orchestrator.execute.upgrade import old_binaries
from orchestrator.report import wording
from orchestrator.report.changes import comparison_json, comparison_markdown, comparison_text
from orchestrator.report.compare import compare
from orchestrator.report.publish import append_job_summary
from orchestrator.report.store import ResultStore, write_log
from orchestrator.results.model import Result
from orchestrator.results.writing import result_to_json


@click.command("upgrade")
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="TO")
@options.matrix_file
@run_options.target_names
@options.try_unsupported
@run_options.runner_options
@options.accept("pass")
@options.as_json
def command(
    start: str,
    goal: str,
    file: Path,
    names: tuple[str, ...],
    try_unsupported: bool,
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    """Run two cells: what changes, what regresses, and whether the old binaries still work.

    FROM and TO are cell ids or forms such as torch=2.5,python=3.11, in the matrix or not.
    Writes reports/upgrade/.
    """
    matrix = running.load_with_targets(file, names)
    if len({running.runnable_cell(each, matrix, try_unsupported) for each in (start, goal)}) == 1:
        raise InputError(f"{start} and {goal} are the same cell")
    store = ResultStore(matrix.folder / "reports" / "upgrade", None)
    with running.running(matrix, Settings(**more)) as schedule:
        old, new = (
            running.runnable_cell(c, matrix, try_unsupported, schedule) for c in (start, goal)
        )
        store.drop(lambda result: True)
        finished = MatrixRun(schedule, store, try_unsupported).run([old, new], names)
        before = [each for each in finished if each.result.cell == old.id]
        unrebuilt = [
            replace(
                each.result, log=write_log(store.folder, each.result, each.log, ".old-binaries.log")
            )
            for each in old_binaries(schedule, before, new)
        ]
    results = running.publish(store).results
    sides = ([result for result in results if result.cell == cell.id] for cell in (old, new))
    comparison = compare(next(sides), next(sides), accept, key=lambda result: result.target)
    append_job_summary(comparison_markdown(comparison))
    if as_json:
        extra = {"from": old.id, "to": new.id, "changed": _changed(old, new)}
        stale = {"old_binaries": [result_to_json(result) for result in unrebuilt]}
        options.print_json(comparison_json(comparison) | extra | stale)
    else:
        moves = [f"{axis} {was} -> {now}" for axis, (was, now) in _changed(old, new).items()]
        rebuilt = {pair.job.target: pair.job for pair in comparison.pairs}
        blocks = [", ".join(moves), comparison_text(comparison), *_describe(unrebuilt, rebuilt)]
        click.echo("\n\n".join(blocks))
    click.get_current_context().exit(comparison.exit_status)


def _changed(old: Cell, new: Cell) -> dict[str, tuple[str, str]]:
    values = {axis: (getattr(old, axis), getattr(new, axis)) for axis in AXES}
    return {axis: pair for axis, pair in values.items() if pair[0] != pair[1]}


def _describe(unrebuilt: Sequence[Result], rebuilt: dict[str, Result]) -> list[str]:
    blocks = []
    for result in unrebuilt:
        lines = [
            f"{result.target}, with the old binaries: {wording.outcome(result)}",
            *(f"  {text}" for text in (result.evidence or result.summary, result.advice) if text),
            f"{result.target}, rebuilt: {wording.outcome(rebuilt[result.target])}",
        ]
        blocks.append("\n".join(click.unstyle(line) for line in lines))
    return blocks
