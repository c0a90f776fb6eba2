"""Parsing a results file in little time and memory.

Checks and package lists are most of a large one, and repeat. In a file laid out as we write it,
each distinct one is parsed once and shared.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from orchestrator.core.errors import InputError

# The layout: a result to a line between these two, ending with its checks and then its packages.
START, END = ' "results": [\n', "]}\n"
CHECKS, PACKAGES = ', "checks": ', ', "packages": '
_MOST_HEADER_LINES = 2


def load_json(path: Path, *, packages: bool) -> object:
    try:
        if path.is_file():  # a pipe cannot be read a second time
            with suppress(ValueError, TypeError), path.open(encoding="utf-8") as lines:
                return _as_we_write_it(lines, packages)
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; `torchmatrix run` writes it") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid JSON ({error}); restore it, or remove it and run again"
        ) from None


def _as_we_write_it(lines: Iterator[str], packages: bool) -> object:
    """Raises ValueError for any other layout: a line cut in the wrong place is not JSON."""
    header: list[str] = []
    while (line := next(lines, "")) != START:
        header.append(line)
        if len(header) > _MOST_HEADER_LINES:
            raise ValueError
    document = json.loads("".join([*header, START, END]))
    while (line := next(lines, "")) != END:
        rest, _, listed = line.rpartition(PACKAGES)
        if listed.count("}") != 2:  # theirs and the result's
            raise ValueError
        rest, _, checks = rest.rpartition(CHECKS)
        result = json.loads(rest + "}")
        result["checks"] = _checks(checks)
        if packages:
            result["packages"] = _packages(listed.rstrip(",\n"))
        document["results"].append(result)
    if any(map(str.strip, lines)):
        raise ValueError
    return document


_checks = lru_cache(maxsize=1024)(json.loads)


@lru_cache(maxsize=64)
def _packages(text: str) -> dict[str, str]:
    listed: Any = json.loads(text.removesuffix("}"))
    names, versions = map(sys.intern, listed), map(sys.intern, dict.values(listed))
    return dict(zip(names, versions, strict=True))
