import os
from pathlib import Path
from typing import BinaryIO

import click

from orchestrator.cli import options
from orchestrator.core.cell import AXES
from orchestrator.core.decoding import decode
from orchestrator.core.errors import InputError
from orchestrator.diagnose.collect_env import ReportedEnv, read_collect_env
from orchestrator.facts.load import load_facts
from orchestrator.survey.draft import draft_matrix
from orchestrator.survey.matrix_text import Layout, matrix_text, printable
from orchestrator.survey.model import Draft
from orchestrator.survey.smoke import smoke_path, smoke_text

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
    file = file or folder / "matrix.yaml"
    if os.path.lexists(file):
        raise InputError(f"{file} exists, and init overwrites nothing; name a new file with -f")
    draft = draft_matrix(folder, load_facts(), _read_report(from_env) if from_env else None)
    smokes = {
        file.parent / smoke_path(target): smoke_text(target)
        for target in draft.targets
        if not (target.preset or target.tests)
    }
    kept = [path for path in smokes if os.path.lexists(path)]
    written = {path: text for path, text in smokes.items() if path not in kept}
    written[file] = matrix_text(draft, Layout(folder, file.parent))
    for path, text in written.items():
        _create(path, text)
    for warning in draft.warnings:
        options.warn(printable(warning))
    if as_json:
        options.print_json(_as_json(draft, file, list(written), kept))
    else:
        _print(draft, file, list(smokes), kept)


def _read_report(source: BinaryIO) -> ReportedEnv:
    report = read_collect_env(decode(source.read(_MOST_REPORT_BYTES)))
    if report is None:
        raise InputError(
            "the --from-env file has no line `CUDA used to build PyTorch:`; "
            "give it the whole output of `python -m torch.utils.collect_env`"
        )
    return report


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.filename}: {error.strerror}; choose another place with -f"
        ) from None


def _print(draft: Draft, file: Path, smokes: list[Path], kept: list[Path]) -> None:
    lines = [
        "Targets:",
        *(f"  {target.name}: {target.origin}" for target in draft.targets),
        *(["Evidence:"] if draft.limits else []),
        *(f"  {limit}" for limit in draft.limits),
        "Cells:",
        *(f"  {each.cell.id}  {each.cell.status}: {each.origin}" for each in draft.cells),
        "",
        f"Wrote {file}",
        *(f"Kept {path}" if path in kept else f"Wrote {path}, to fill in" for path in smokes),
        "Next: torchmatrix run" + ("" if file == Path("matrix.yaml") else f" -f {file}"),
    ]
    click.echo("\n".join(map(printable, lines)))


def _as_json(draft: Draft, file: Path, written: list[Path], kept: list[Path]) -> dict[str, object]:
    return {
        "schema": 1,
        "file": str(file),
        "written": list(map(str, written)),
        "kept": list(map(str, kept)),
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
