from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, running
from orchestrator.core.cause import PORT_ADVICE
from orchestrator.report import wording
from orchestrator.report.changes import comparison_json, comparison_markdown, comparison_text
from orchestrator.report.publish import append_job_summary
from orchestrator.results.model import Result
from orchestrator.results.writing import result_to_json


@click.command("upgrade")
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="TO")
@options.matrix_file
@running.target_names
@options.try_unsupported
@running.runner_options
@options.accept("pass")
@options.as_json
def command(
    start: str,
    goal: str,
    file: Path,
    names: tuple[str, ...],
    accept: str,
    as_json: bool,
    **more: Any,
) -> None:
    """Run two cells: what changes, what regresses, and whether the old binaries still work.

    FROM and TO are cell ids, images or forms such as torch=2.5,python=3.11, in the matrix or not.
    Writes reports/upgrade/.
    """
    with running.session(file, **more) as session:
        move = session.upgrade(start, goal, targets=names, accept=accept)
    comparison, unrebuilt = move.comparison, move.old_binaries
    append_job_summary(comparison_markdown(comparison))
    if as_json:
        extra = {"from": move.old.id, "to": move.new.id, "changed": move.changed}
        stale = {"old_binaries": [result_to_json(result) for result in unrebuilt]}
        options.print_json(comparison_json(comparison) | extra | stale)
    else:
        moves = [f"{axis} {was} -> {now}" for axis, (was, now) in move.changed.items()]
        rebuilt = {pair.job.target: pair.job for pair in comparison.pairs}
        blocks = [", ".join(moves), comparison_text(comparison), *_describe(unrebuilt, rebuilt)]
        if any(PORT_ADVICE in (result.advice or "") for result in rebuilt.values()):
            blocks.append(f"Next: torchmatrix port {move.new.id} --from {move.old.id}")
        click.echo("\n\n".join(blocks))
    click.get_current_context().exit(comparison.exit_status)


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
