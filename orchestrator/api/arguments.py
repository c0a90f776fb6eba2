"""What a caller may give. The command line's options are read by the same functions."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from orchestrator.core.errors import InputError

StrPath = str | os.PathLike[str]
Names = str | Iterable[str]  # one, or several
Given = TypeVar("Given")
Read = TypeVar("Read")

ACCEPTABLE = ("pass", "built")
_GPU_ID = r"(\d+|(GPU|MIG)-[0-9A-Za-z/-]+)"


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def checked(name: str, read: Callable[[Given], Read], value: Given) -> Read:
    try:
        return read(value)
    except ValueError as error:
        raise InputError(f"{name}={value!r}: {error}") from None


def one_of(name: str, choices: Collection[str], value: str) -> str:
    if value not in choices:
        raise InputError(f"{name}={value!r}: give one of {', '.join(choices)}")
    return value


def read_count(count: int | None) -> int | None:
    if count is not None and not (isinstance(count, int) and count > 0):
        raise ValueError("give a whole number, 1 or more")
    return count


def read_size(size: int | str | None) -> int | None:
    """In bytes."""
    if not isinstance(size, str):
        return read_count(size)
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mgt])(?:i?b)?", size.lower())
    if not found or not float(found[1]):
        raise ValueError("give a size such as 500M or 30G")
    return int(float(found[1]) * 2 ** {"m": 20, "g": 30, "t": 40}[found[2]])


def read_gpus(text: str) -> str:
    ids = str(text).replace(" ", "").split(",")
    named = all(re.fullmatch(_GPU_ID, each) for each in ids) and len(set(ids)) == len(ids)
    if text not in ("auto", "none", "required") and not named:
        raise ValueError("give auto, none, required, or indexes or UUIDs such as 0,1")
    return ",".join(ids)
