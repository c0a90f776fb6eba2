"""Gathering everything that is wrong with a file, to report it at once."""

import difflib
import re
from collections.abc import Collection
from itertools import islice
from typing import NoReturn

from orchestrator.config.model import MAX_PROBLEMS
from orchestrator.core.errors import InputError
from orchestrator.redact import MASK, redact

_LONGEST_QUOTE = 80
_MOST_CHOICES = 40  # to list in a message
_MOST_CANDIDATES = 300  # to compare with; each comparison is slow


class Problems:
    """The mistakes found in a file, to be reported together."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._found: list[tuple[int, str]] = []

    def where(self, line: int) -> str:
        return f"{self._file}:{line}"

    def add(self, line: int, message: str) -> None:
        self._found.append((line, message))
        if len(self._found) >= MAX_PROBLEMS:
            raise InputError(f"{self._report()}\nstopped reading after {MAX_PROBLEMS} problems")

    def stop(self, line: int, message: str) -> NoReturn:
        """Report a problem after which the rest of the file cannot be understood."""
        self.add(line, message)
        raise InputError(self._report())

    def raise_any(self) -> None:
        if self._found:
            raise InputError(self._report())

    def _report(self) -> str:
        in_order = sorted(dict.fromkeys(self._found), key=lambda problem: problem[0])
        lines = [f"{self.where(line)}: {message}" for line, message in in_order]
        heading = [f"{len(lines)} problems"] if len(lines) > 1 else []
        return redact("\n".join(heading + lines))


def quoted(text: str) -> str:
    """The user's text, fit for a message: short, on one line, and without credentials."""
    # A malformed URL has no reliable password part, so all that could be one goes.
    if "://" in text:
        text = f"{text.partition('://')[0]}://{MASK}"
    before, at, after = text.rpartition("@")
    if ":" in before or before[-1:].strip():
        text = MASK + at + after
    text = redact(text)
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def named(key: str) -> str:
    """A key as it is, when it is an ordinary one."""
    return key if re.fullmatch(r"[\w.+-]{1,64}", key) else quoted(key)


def closest(word: str, known: Collection[str], most: int = 1) -> list[str]:
    def plain(name: str) -> str:
        return re.sub(r"[\s_-]", "", name[:_LONGEST_QUOTE].lower())

    candidates = {plain(name): name for name in islice(known, _MOST_CANDIDATES)}
    return [candidates[name] for name in difflib.get_close_matches(plain(word), candidates, most)]


def suggestion(word: str, known: Collection[str]) -> str:
    if close := closest(word, known):
        return f"did you mean {quoted(close[0])}?"
    listed = ", ".join(map(named, islice(known, _MOST_CHOICES)))
    return f"choose from {listed}{', ...' if len(known) > _MOST_CHOICES else ''}"
