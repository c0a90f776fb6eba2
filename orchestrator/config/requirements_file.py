"""pip's requirements files, read into lines that stand alone and hold no credentials.

A line is one of these:

    name>=1; marker --hash=...    a package, which may also be a URL or a local path
    --constraint=name<2           a line of a constraints file
    --option=value                one of pip's options, under its long name
"""

import argparse
import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, Self
from urllib.parse import parse_qs, unquote, urlsplit

from packaging.markers import InvalidMarker, Marker
from packaging.requirements import InvalidRequirement, Requirement

from orchestrator.config.model import MAX_DEPTH, MAX_FILE_BYTES
from orchestrator.config.problems import quoted
from orchestrator.config.urls import SECRET_NAME, with_variables
from orchestrator.core.decoding import decode
from orchestrator.redact import set_logins_aside

CONSTRAINT = "--constraint="
ARCHIVE = re.compile(r"\.(whl|zip|tar|t[gbx]z|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_INCLUDE = re.compile(r"(?:-([rc])|--(?:(r)equirement|(c)onstraint)(?=[\s=]))[\s=]*(.*)", re.DOTALL)
_COMMENT = re.compile(r"(^|\s+)#.*")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+]*(://|(?<=file):)")
_NAMED = re.compile(r"(\w[\w.-]*) *(\[[\w ,.-]*\])? *@ *(?=[\w+]+:|\.)")
_EXTRAS = re.compile(r"\[[\w ,.-]*\]$")
_PROJECT_FILES = ("setup.py", "pyproject.toml")

_PLACES = (("--index-url", "-i", "--pypi-url"), ("--extra-index-url",), ("--find-links", "-f"))
_VALUES = ("--no-binary", "--only-binary", "--trusted-host", "--all-releases", "--only-final")
_FLAGS = ("--no-index", "--pre", "--prefer-binary")
_OF_ONE_PACKAGE = (("--hash",), ("--config-settings", "-C"), ("--global-option",))


class Line(str):
    """A requirement as text, which knows where it was written."""

    where: str  # requirements.txt:3
    path: Path | None  # what `./...` in the text stands for
    rest: str  # what follows that path: extras, a marker and options
    firm: bool  # written in matrix.yaml, and so never fitted to the cell

    def __new__(
        cls,
        text: str,
        where: str = "",
        path: Path | None = None,
        rest: str = "",
        firm: bool = False,
    ) -> Self:
        line = super().__new__(cls, text)
        line.where, line.path, line.rest, line.firm = where, path, rest, firm
        return line


def included_file(text: str) -> tuple[str, str] | None:
    """`-r` or `-c` and the file's name, if the text names a file in one of those ways."""
    if found := _INCLUDE.fullmatch(text.strip()):
        return "-" + (found[1] or found[2] or found[3]), found[4].strip("\"'")
    return None


def read_file(
    flag: str, file: Path, base: Path, complain: Callable[[str], None], *, confined: bool = False
) -> list[Line]:
    """Messages name files from `base`. If `confined`, nothing outside it is read."""
    return list(_Reader(base.resolve(), complain, confined).file(file, flag == "-c", ()))


class _Options(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__(add_help=False, argument_default=argparse.SUPPRESS)
        included = (("--requirement", "-r"), ("--constraint", "-c"), ("--use-feature",))
        for names in (*included, *_PLACES, *_OF_ONE_PACKAGE, *((name,) for name in _VALUES)):
            self.add_argument(*names, dest=names[0], action="append")
        for name in (*_FLAGS, "--require-hashes"):
            self.add_argument(name, dest=name, action="append_const", const="")

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; write it as pip reads it")

    def read(self, text: str) -> list[tuple[str, str]]:
        found, unknown = self.parse_known_args(shlex.split(text.replace("\\", "/")))
        if unknown:
            raise ValueError(f"{quoted(unknown[0])} is not an option of a requirements file")
        return [(name, value) for name, values in vars(found).items() for value in values]


@dataclass(frozen=True)
class _Reader:
    base: Path
    complain: Callable[[str], None]
    confined: bool
    options: _Options = field(default_factory=_Options)
    seen: set[tuple[Path, bool]] = field(default_factory=set)

    def file(self, path: Path, constrains: bool, parents: tuple[Path, ...]) -> Iterator[Line]:
        chain = (*parents, self._allowed(path))
        if chain[-1] in parents or len(chain) > MAX_DEPTH:
            names = " -> ".join(map(self._name, chain))
            raise ValueError(f"the files include each other ({names}); remove this line")
        if (chain[-1], constrains) in self.seen:
            return
        self.seen.add((chain[-1], constrains))
        for number, text in _logical_lines(self._text(path)):
            where = f"{self._name(path)}:{number}"
            try:
                text = set_logins_aside(with_variables(text))
                yield from self._line(text, where, path.parent, constrains, chain)
            except ValueError as error:
                self.complain(f"{where}: {error}")

    def _text(self, path: Path) -> str:
        if not path.is_file():
            raise ValueError(f"no file {quoted(self._name(path))}; check its name")
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise ValueError(f"{self._name(path)} is over {MAX_FILE_BYTES:,} bytes; split it")
            return decode(path.read_bytes())
        except OSError as error:
            raise ValueError(f"cannot read {self._name(path)}: {error.strerror}") from None

    def _line(
        self, text: str, where: str, folder: Path, constrains: bool, chain: tuple[Path, ...]
    ) -> Iterator[Line]:
        if not text.isprintable():
            raise ValueError(f"{quoted(text)} holds a control character; remove it")
        # A cell keeps no source tree, so an editable package is installed like any other.
        text = re.sub(r"^(-e|--editable)[ =]*", "", text)
        package, written = re.split(r"(?:^| )(?=-)|$", text, maxsplit=1)
        options = self.options.read(written)
        if package:
            own = [(n, v) for n, v in options if any(n in names for names in _OF_ONE_PACKAGE)]
            after = "".join(f" {name}={shlex.quote(value)}" for name, value in own)
            line = self._package(package.strip(), "" if constrains else after, where, folder)
            if not constrains:
                yield line
            elif line.path is None:
                yield Line(CONSTRAINT + line, where)
            return
        for name, value in options:
            if name in ("--requirement", "--constraint"):
                if _SCHEME.match(value):
                    raise ValueError("a file to include cannot be a URL; save it beside this one")
                yield from self.file(folder / value, name == "--constraint", chain)
            elif any(name in names for names in _PLACES):
                yield self._place(name, value, where, folder)
            elif name in (*_VALUES, *_FLAGS):
                yield Line(f"{name}={value}" if value else name, where)
            elif any(name in names for names in _OF_ONE_PACKAGE):
                raise ValueError(f"{name} follows no package; end the line above with \\")

    def _place(self, option: str, value: str, where: str, folder: Path) -> Line:
        if re.match(r"https?://", value, re.IGNORECASE):
            return Line(f"{option}={_checked_url(value)}", where)
        path = self._local(value, folder, Path.is_dir)
        if path is None:
            raise ValueError(f"{quoted(value)} is neither an http(s) URL nor a folder")
        return Line(f"{option}=./{self._name(path)}", where, path)

    def _package(self, text: str, options: str, where: str, folder: Path) -> Line:
        named = _NAMED.match(text)
        name, extras = (named[1], named[2] or "") if named else ("", "")
        text = text[named.end() :] if named else text
        is_url = _SCHEME.match(text) or text.startswith(("git@", "git+"))
        place, *marker = re.split(r"; | ;" if is_url else ";", text, maxsplit=1)
        place = place.strip().strip("\"'")
        if not (named or is_url or _is_path(place)):
            return Line(_requirement(text) + options, where)
        after = "".join(f" ; {_marker(each)}" for each in marker) + options
        if not re.match(r"(git\+)?file:", place) and is_url:
            return Line(_from_url(name + extras, place) + after, where)
        if written := _EXTRAS.search(place):
            place, extras = place[: written.start()], written[0]
        if place.startswith("git+"):
            raise ValueError("a cell cannot reach a local repository; name its folder instead")
        if path := self._local(place, folder, _is_package):
            return Line(f"./{self._name(path)}{extras}{after}", where, path, extras + after)
        if name and place.startswith("file:///") and not ARCHIVE.search(place):
            # What `pip freeze` prints for a package of conda's: the folder that it was built in.
            return Line(_requirement(name + extras) + after, where)
        raise ValueError(
            f"{quoted(place)} is neither a package's file nor a folder with a setup.py or a "
            "pyproject.toml; check the path"
        )

    def _local(self, place: str, folder: Path, fits: Callable[[Path], bool]) -> Path | None:
        """pip starts from the folder that it is run in, which is the file's or one above it."""
        if place.startswith("file:"):
            place = unquote(re.sub(r"^file:(//(localhost)?)?", "", place.partition("#")[0]))
        above = (each for each in folder.resolve().parents if each.is_relative_to(self.base))
        for start in (folder, *above):
            with suppress(OSError):
                if fits(path := start / place.replace("\\", "/")):
                    return self._allowed(path)
        return None

    def _allowed(self, path: Path) -> Path:
        real = Path(os.path.realpath(path))
        if self.confined and not real.is_relative_to(self.base):
            raise ValueError(f"{quoted(self._name(path))} lies outside the target's source")
        return real

    def _name(self, path: Path) -> str:
        return os.path.relpath(path, self.base)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line, without comments, and with plain spaces."""
    held, first = "", 0
    for number, line in enumerate([*re.split(r"\r\n|\r|\n", text), ""], 1):
        first = first or number
        line = re.sub("[\ufeff\u200b\x1a]", "", line).rstrip()
        is_comment = line.lstrip().startswith("#")
        if line.endswith("\\") and not is_comment:
            held += line[:-1]
            continue
        if whole := " ".join(_COMMENT.sub("", held + ("" if is_comment else line)).split()):
            yield first, whole
        held, first = "", 0


def _is_path(text: str) -> bool:
    text = _EXTRAS.sub("", text)
    return text.startswith(".") or bool(re.search(r"[/\\]", text) or ARCHIVE.search(text))


def _is_package(path: Path) -> bool:
    if path.is_dir():
        return any((path / name).is_file() for name in _PROJECT_FILES)
    return path.is_file() and bool(ARCHIVE.search(path.name))


def _requirement(text: str) -> str:
    try:
        return str(Requirement(text))
    except (InvalidRequirement, RecursionError):
        if re.match(r"[\w.-]+ ?= ?[0-9]", text):
            fix = "write == before the version, and no conda build after it"
        else:
            fix = "write one package a line, like numpy>=1.21, and start a comment with ` #`"
        raise ValueError(f"{quoted(text)} is not a requirement; {fix}") from None


def _marker(text: str) -> Marker:
    try:
        return Marker(text.strip())
    except (InvalidMarker, RecursionError):
        raise ValueError(f'{quoted(text)} is not a marker, like python_version<"3.8"') from None


def _from_url(name: str, url: str) -> str:
    """`name @ URL` wherever the line gives the name away."""
    if not re.match(r"(git\+)?https?://|(git\+)?git://", url, re.IGNORECASE):
        raise ValueError(
            "a cell has no SSH keys, and no version control but git; write the URL as "
            "https://... or git+https://USER:${TOKEN}@HOST/..."
        )
    address, _, fragment = _checked_url(re.sub("^git:", "git+git:", url)).partition("#")
    file = unquote(urlsplit(address).path.rpartition("/")[2])
    egg = re.match(r"\w[\w.-]*?(\[.*\])?(?=-\d|[=<>]|$)", parse_qs(fragment).get("egg", [""])[0])
    name = name or (egg[0] if egg else file.partition("-")[0] if file.endswith(".whl") else "")
    kept = "&".join(each for each in fragment.split("&") if not each.startswith("egg="))
    url = f"{address}#{kept}" if kept else address
    return f"{_requirement(name)} @ {url}" if name else url


def _checked_url(url: str) -> str:
    """By now a login is gone, unless something in it hid where it ends."""
    if not re.fullmatch(r"[\w+]+://(\[[\w:]+\]|[\w.-]+)(:\d+)?([/?]\S*)?", url):
        raise ValueError(
            "is not a plain URL; percent-encode spaces, and a / or a quote in a password"
        )
    if any(map(SECRET_NAME.search, parse_qs(urlsplit(url).query))):
        raise ValueError(
            "the secret in this URL's query would be written into the Dockerfile; write it as "
            "https://USER:${TOKEN}@HOST/..., or save the file and give its path"
        )
    return url
