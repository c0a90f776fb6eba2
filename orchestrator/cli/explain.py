from dataclasses import asdict
from pathlib import Path

import click

from orchestrator.api.results import explain
from orchestrator.cli import options
from orchestrator.core.cause import CAUSES


@click.command("explain")
@click.argument("log")
@options.as_json
def command(log: str, as_json: bool) -> None:
    """Find the cause of a failure in LOG, which may be any pasted text. `-` reads stdin."""
    diagnosis = explain(click.open_file(log, "rb") if log == "-" else Path(log))
    rows = [
        ("cause", f"{diagnosis.cause}: {CAUSES[diagnosis.cause]}"),
        ("evidence", diagnosis.evidence),
        ("at", diagnosis.location),
        ("next", diagnosis.advice),
        *(("note", note) for note in diagnosis.notes),
    ]
    text = "\n".join(f"{label:<9} {said}" for label, said in rows if said)
    options.show(as_json, asdict(diagnosis), text)
