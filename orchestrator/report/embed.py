"""Keeping the table in someone's README current."""

import os
from pathlib import Path

from orchestrator.core.errors import InputError
from orchestrator.files import write_atomically
from orchestrator.markers import END, START, with_table


def update(path: Path, table: str) -> bool:
    """Replace what lies between the markers, and not a byte else. Says whether it changed."""
    real = Path(os.path.realpath(path))
    try:
        before = real.read_bytes()
        after = with_table(before, table)
        if after is None:
            raise InputError(
                f"{path} needs these two lines, once each and in this order, where the table"
                f" goes:\n{START}\n{END}"
            )
        if after != before:
            mode = real.stat().st_mode
            write_atomically(real, after)
            real.chmod(mode)
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot update {path}: {error}") from None
    return after != before
