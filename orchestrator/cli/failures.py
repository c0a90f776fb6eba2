"""Ending a command that went wrong: one line, and never status 1, which means a cell failed."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from orchestrator.core.errors import Exit, TorchmatrixError


@contextlib.contextmanager
def reported() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except (Exception, KeyboardInterrupt) as error:
        with contextlib.suppress(OSError):
            _say(error)
        _drop_unwritable_output()
        status = error.exit_status if isinstance(error, TorchmatrixError) else Exit.ERROR
        raise click.exceptions.Exit(status) from None


def _say(error: BaseException) -> None:
    import traceback

    from orchestrator.redact import redact

    if os.environ.get("TORCHMATRIX_DEBUG"):
        click.echo(redact("".join(traceback.format_exception(error))), err=True)
    if not isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
        click.echo(f"error: {redact(_describe(error))}", err=True)


def _describe(error: BaseException) -> str:
    if isinstance(error, TorchmatrixError):
        return str(error)
    if _interrupted(error):
        return "interrupted"
    if isinstance(error, OSError) and error.strerror:
        return _describe_os_error(error)
    return (
        f"torchmatrix itself failed, with {type(error).__name__}: {str(error).rstrip('.')}."
        " Set TORCHMATRIX_DEBUG=1 to see where, and please report it."
    )


def _interrupted(error: BaseException | None) -> bool:
    """A library may raise an error of its own in an interrupt's place."""
    if isinstance(error, KeyboardInterrupt | click.Abort):
        return True
    return error is not None and _interrupted(error.__context__)


def _describe_os_error(error: OSError) -> str:
    from orchestrator.files import NO_SPACE
    from orchestrator.results.cache import CACHE_LAYOUT

    cure = "Free some space" if error.errno in NO_SPACE else "Check the path and its permissions"
    if not isinstance(error.filename, str | Path):
        return f"{error.strerror}. {cure}." if error.errno in NO_SPACE else str(error.strerror)
    if CACHE_LAYOUT in Path(error.filename).parts:
        cure += ", or set TORCHMATRIX_CACHE to another folder"
    return f"cannot use {error.filename}: {error.strerror}. {cure}."


def _drop_unwritable_output() -> None:
    """Python would try to flush it again as it ends, complain, and exit with 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
