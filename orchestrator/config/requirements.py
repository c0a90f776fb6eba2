"""The `requirements` of a matrix.yaml: packages other than torch, and files that list them."""

import re
from functools import partial

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from orchestrator.config.entry import Entry
from orchestrator.config.model import PathSource, Source
from orchestrator.config.paths import Paths
from orchestrator.config.problems import quoted
from orchestrator.config.requirements_file import Line, included_file, read_file

_CHARACTERS = re.compile(r"""[A-Za-z0-9 ._,<>=!~*+\[\];"'()@:/%#-]{1,500}""")
_MARKER_TEXT = re.compile(r'"[A-Za-z0-9 ._-]*"')
_URL = re.compile(
    r"(?:git\+)?https?://[A-Za-z0-9][A-Za-z0-9.-]*(?::[0-9]+)?/[A-Za-z0-9._~/@%+=#-]*"
)
_FILE_NAME = re.compile(r"\.(txt|in|whl|zip|tar|t[gbx]z|tar\.\w+)$", re.IGNORECASE)


def read_requirements(entry: Entry, paths: Paths, source: Source | None = None) -> tuple[str, ...]:
    """Each file gives way to its lines, but for one in a source that is yet to be fetched."""
    found = (item.value(partial(_lines, item, paths, source)) for item in entry.items())
    return tuple(dict.fromkeys(line for lines in found for line in lines or ()))


def _lines(item: Entry, paths: Paths, source: Source | None, text: str) -> list[Line]:
    if not (included := included_file(text)):
        return [Line(requirement(text), item.where, firm=True)]
    flag, name = included
    if "://" in name:
        raise ValueError("a requirements file cannot be a URL; save it beside this file")
    try:
        file = paths.file(name)
    except ValueError:
        if source is None or not name or name.startswith(("/", "~")):
            raise
        if not isinstance(source, PathSource):
            return [Line(f"{flag} {name}", item.where)]
        inside = (source.path / source.subdir / name, source.path / name)
        if not (found := [path for path in inside if path.is_file()]):
            raise
        file = found[0]
    return read_file(flag, file, paths.base, item.complain)


def requirement(text: str) -> str:
    return str(_parse(text))


def source_distribution(text: str) -> str:
    parsed = _parse(text)
    if parsed.url or parsed.marker or parsed.extras:
        raise ValueError(
            f"{quoted(text)} is more than a name and a version; write it like inplace-abn==1.1.0"
        )
    return str(parsed)


def _parse(text: str) -> Requirement:
    text = text.strip()
    if text.startswith("-"):
        raise ValueError(
            f"{quoted(text)} is a pip option; put it in a file, and list that as `-r FILE`"
        )
    parsed = _well_formed(text)
    if parsed is None:
        raise ValueError(f"{quoted(text)} is not a requirement; {_advice(text)}")
    if canonicalize_name(parsed.name) in ("torch", "pytorch"):
        raise ValueError(f"{quoted(text)} would move torch; remove it, and use `matrix.torch`")
    if _FILE_NAME.search(parsed.name):
        raise ValueError(f"{quoted(text)} is a file; write `-r FILE` for a list of packages")
    if parsed.url and not _URL.fullmatch(parsed.url):
        raise ValueError(
            f"the URL of {parsed.name} must be plain http(s) or git+http(s), with no credentials; "
            "put a private package in a requirements file, with its password as ${NAME}"
        )
    return parsed


def _well_formed(text: str) -> Requirement | None:
    if not _CHARACTERS.fullmatch(text) or text.count("(") > 10:
        return None
    try:
        parsed = Requirement(text)
    except InvalidRequirement:
        return None
    # These two are where the standard allows any text at all.
    arbitrary = any(specifier.operator == "===" for specifier in parsed.specifier)
    odd_marker = re.search("[\"']", _MARKER_TEXT.sub("", str(parsed.marker or "")))
    return None if arbitrary or odd_marker else parsed


def _advice(text: str) -> str:
    if text.startswith(("<", ">", "!=")):
        return 'put one that has a comma in quotes: "numpy>=1.21,<2"'
    if re.match(r"[\w.-]+ ?= ?[0-9]", text):
        return "write == before the version"
    return "write one package an item, like torchvision or numpy<2"
