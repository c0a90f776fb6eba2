"""Sending a rendered document to stdout or to the file that -o names."""

from collections.abc import Iterable
from pathlib import Path

import click

from orchestrator.core.errors import InputError

output_file = click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write to this file, not to stdout."
)


def emit(pieces: Iterable[str], output: Path | None) -> None:
    """Write UTF-8 whatever the locale, since the formats that declare an encoding declare that."""
    name = str(output or "-")
    try:
        if output:
            output.parent.mkdir(parents=True, exist_ok=True)
        with click.open_file(name, "wb") as stream:
            stream.writelines(piece.encode(errors="replace") for piece in pieces)
            stream.flush()
    except BrokenPipeError:
        raise  # the command ends quietly on this, as `| head` expects
    except OSError as error:
        where = output or "to stdout"
        raise InputError(f"cannot write {where}: {error.strerror}. Give -o another file.") from None
