"""Lets a smoke step import the packages of the target's repo that its wheel lacks."""

import os
import sys

from .outcome import native

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def expose(work, files, request):
    # type: (str, list[str], dict[str, Any]) -> None
    """After the wheel on the path, so that the wheel's copy of a package is the one tested."""
    source = os.path.join(work, "source")
    if os.path.isdir(source):
        sys.path.extend([os.path.join(source, native(request["subdir"])), source])
