from pathlib import Path
from typing import BinaryIO

import click

from orchestrator.api.init import Drafted, init
from orchestrator.cli import options
from orchestrator.core.cell import AXES
from orchestrator.survey.matrix_text import printable

_MOST_REPORT_BYTES = 10 << 20


@click.command("init")
@click.argument(
    "folder",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "-f",
    "--file",
    type=click.Path(path_type=Path),
    help="The matrix to write.  [default: DIR/matrix.yaml]",
)
@click.option(
    "--from-env",
    type=click.File("rb"),
    metavar="FILE",
    help="The output of `python -m torch.utils.collect_env`, for `host` and a cell; - is stdin.",
)
@options.as_json
def command(folder: Path, file: Path | None, from_env: BinaryIO | None, as_json: bool) -> None:
    """Write a matrix.yaml from what a repo holds. Runs none of its code, overwrites nothing."""
    reported = from_env.read(_MOST_REPORT_BYTES) if from_env else None
    made = init(folder, file=file, from_env=reported, events=options.Warnings())
    options.show(as_json, _as_json(made), _as_text(made))


def _as_text(made: Drafted) -> str:
    draft, file, kept = made.draft, made.file, made.kept
    lines = [
        "Targets:",
        *(f"  {target.name}: {target.origin}" for target in draft.targets),
        *(["Evidence:"] if draft.limits else []),
        *(f"  {limit}" for limit in draft.limits),
        "Cells:",
        *(f"  {each.cell.id}  {each.cell.status}: {each.origin}" for each in draft.cells),
        "",
        f"Wrote {file}",
        *(f"Kept {path}" if path in kept else f"Wrote {path}, to fill in" for path in made.smokes),
        "Next: torchmatrix run" + ("" if file == Path("matrix.yaml") else f" -f {file}"),
    ]
    return "\n".join(map(printable, lines))


def _as_json(made: Drafted) -> dict[str, object]:
    draft = made.draft
    return {
        "schema": 1,
        "file": str(made.file),
        "written": list(map(str, made.written)),
        "kept": list(map(str, made.kept)),
        "targets": [{"name": each.name, "reason": each.origin} for each in draft.targets],
        "evidence": [
            {
                "axis": limit.axis,
                "range": str(limit.allowed),
                "file": str(limit.place.file),
                "line": limit.place.line,
                "reason": limit.reason,
            }
            for limit in draft.limits
        ],
        "cells": [
            {key: getattr(each.cell, key) for key in ("id", *AXES, "status", "reason")}
            for each in draft.cells
        ],
        "warnings": list(draft.warnings),
    }
