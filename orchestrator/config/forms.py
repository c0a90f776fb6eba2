"""The short values of the file, each held to a form that is safe wherever it ends up.

None can carry shell syntax, a line break, a leading dash or a way out of a folder. Each function
gives the clean value, or raises ValueError with the cause and the fix.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.config.model import MAX_TIMEOUT_SECONDS
from orchestrator.config.problems import quoted, suggestion

_LONGEST = 255


@dataclass(frozen=True)
class Word:
    """The pattern is also the JSON Schema's, so it keeps to what ECMAScript reads."""

    kind: str
    pattern: str
    form: str

    def __call__(self, text: str) -> str:
        if len(text) > _LONGEST or not re.fullmatch(self.pattern, text):
            raise ValueError(f"{quoted(text)} is not {self.kind}; {self.form}")
        return text


_IDENTIFIER = r"[A-Za-z_][A-Za-z0-9_]*"
_IMAGE_TEXT = r"(?:[A-Za-z0-9_.-]|\{cuda\})"

target_name = Word(
    "a target name",
    r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}",
    "use up to 64 of A-Z, a-z, 0-9, _, . and -, and start with neither . nor -",
)
module = Word(
    "a module name", rf"{_IDENTIFIER}(?:\.{_IDENTIFIER})*", "write it as you import it: roi._C"
)
env_name = Word("a variable's name", _IDENTIFIER, "use letters, digits and _, as in WITH_DCN")
ref = Word(
    "a git ref",
    r"(?!.*(?:\.\.|//|/\.|\.lock$|[./]$))[A-Za-z0-9_\u00c0-\u1fff\u3040-\ud7a3]"
    r"[A-Za-z0-9_./+@\u00c0-\u1fff\u3040-\ud7a3-]*",
    "write a branch, a tag or a commit, in letters, digits and _ . / + @ -",
)
apt_package = Word(
    "a Debian package",
    # apt reads a final dash as an order to remove the package.
    r"[a-z0-9][a-z0-9+.-]*[a-z0-9+](?::[a-z0-9]+)?(?:=[0-9](?:[A-Za-z0-9.+~:-]*[A-Za-z0-9~])?)?",
    "write a list with one name an item: [libjpeg-dev, zlib1g-dev]",
)
image = Word(
    "an image name",
    rf"(?!.*\.\.)(?:[A-Za-z0-9][A-Za-z0-9.-]*(?::[0-9]+)?/)?[a-z0-9](?:[a-z0-9_./-]|\{{cuda\}})*"
    rf"(?::{_IMAGE_TEXT}+)?(?:@sha256:[0-9a-f]{{64}})?",
    "write it like debian:12 or my/cuda:{cuda}-devel",
)
own_image = Word(
    "an image name",
    rf"(?!.*\{{){image.pattern}",
    "write it as `docker images` lists it, like pytorch/pytorch:2.4.1-cuda12.1-cudnn9-devel",
)
channel_name = Word(
    "a conda channel",
    r"(?!.*\.\.)[A-Za-z0-9_][A-Za-z0-9_./-]*",
    "write a name like conda-forge, or a URL",
)
driver = Word(
    "a driver version",
    r"[0-9]{3,4}(?:\.[0-9]{1,3}){0,2}",
    "write nvidia-smi's Driver Version, like 535.104.05",
)

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
DURATION = r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?([sSmMhH]?)"
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}


def one_of(kind: str, choices: Collection[str]) -> Callable[[str], str]:
    def choose(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"unknown {kind} {quoted(text)}; {suggestion(text, choices)}")
        return text.lower()

    return choose


def boolean(text: str) -> bool:
    if text.lower() not in BOOLEANS:
        raise ValueError(f"{quoted(text)} is neither true nor false; write one of those")
    return BOOLEANS[text.lower()]


def duration(text: str) -> float:
    found = re.fullmatch(DURATION, text)
    seconds = float(found[1]) * _SECONDS[found[2].lower()] if found else 0
    if not 0 < seconds <= MAX_TIMEOUT_SECONDS:
        raise ValueError(
            f"{quoted(text)} is not a time above zero and within a week; "
            "write seconds, or 90s, 30m or 2h"
        )
    return seconds


def subdir(text: str) -> str:
    path = PurePosixPath(text)
    if (
        path.is_absolute()
        or len(text) > _LONGEST
        or not re.fullmatch(r"[\w ./+@,=-]+", text)
        or any(part == ".." or part.startswith("-") for part in path.parts)
    ):
        raise ValueError(
            f"{quoted(text)} is not a folder inside the source; "
            "write a relative path like ops/roi, without .. or shell characters"
        )
    return "/".join(path.parts)


def free_text(text: str) -> str:
    if "\0" in text:
        raise ValueError("holds a NUL character, which no program can be given; remove it")
    return text


def command(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty; write a shell command, or remove the key")
    return free_text(text)
