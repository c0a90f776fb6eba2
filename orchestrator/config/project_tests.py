"""`smoke.pytest`: its paths and options, and the files that tests beside matrix.yaml need."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from orchestrator.config import forms
from orchestrator.config.entry import Entry
from orchestrator.config.model import PathSource, SmokeTests, Source
from orchestrator.config.paths import Paths, similar_path
from orchestrator.config.problems import quoted

_TAKES_A_VALUE = re.compile(
    r"-[kmpocWnr]|--(deselect|ignore|ignore-glob|import-mode|maxfail|tb|durations|timeout)"
)
_TESTS_FOLDER = re.compile(r"(unit_?)?test(s|ing)?", re.IGNORECASE)
_READ_FROM_ABOVE = (
    "conftest.py",
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
)


def read_tests(
    entry: Entry, files: tuple[Path, ...], source: Source | None, paths: Paths, complete: bool
) -> SmokeTests:
    """Each option becomes one word with its value. `complete`: no file is yet to be fetched."""
    finder = _Finder(source, paths, complete)
    arguments: list[str] = []
    option = ""
    for item in entry.items(may_be_empty=False):
        text = item.value(forms.command) or ""
        try:
            for word in [text] if option or finder.is_one_path(text) else _split(text):
                if option:
                    arguments.append(f"{option}={word}" if option[1] == "-" else option + word)
                    option = ""
                elif _TAKES_A_VALUE.fullmatch(word):
                    option = word
                else:
                    arguments.append(word if word.startswith("-") else finder.find(word))
        except ValueError as error:
            item.complain(str(error))
            return SmokeTests((), files)
    if option:
        entry.complain(f"{option} has no value; give one, or remove it")
    elif arguments and all(word.startswith("-") for word in arguments):
        entry.complain("names no tests; add a file or a folder, such as `tests`")
    return SmokeTests(tuple(arguments), _outermost([*files, *finder.carried]))


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        raise ValueError(f"{quoted(text)} has a quote that is not closed; close it") from None


class _Finder:
    def __init__(self, source: Source | None, paths: Paths, complete: bool) -> None:
        self._roots: list[Path] = []
        if isinstance(source, PathSource):
            self._roots = [source.path / source.subdir, source.path]
        self._base = paths.base
        self._complete = complete and isinstance(source, PathSource | None)
        self.carried: list[Path] = []

    def is_one_path(self, text: str) -> bool:
        """Paths and the parameters in node ids may hold spaces."""
        name, _, node = text.partition("::")
        if node and not re.fullmatch(r"[^\s\[]+(\[((?!::).)*\])?", node):
            return False
        return bool(name) and (
            any(os.path.lexists(root / name) for root in (*self._roots, self._base))
            or (bool(node) and " " not in name)
        )

    def find(self, word: str) -> str:
        """The word as the probe will find it: from the source's subdir, its root, or `smoke`."""
        name, separator, node = word.partition("::")
        for root in self._roots:
            if os.path.lexists(path := _joined(root, name)) and path.is_relative_to(self._roots[1]):
                return os.path.relpath(path, self._roots[0]) + separator + node
        path = _joined(self._base, name)
        if not os.path.lexists(path):
            if self._complete:
                raise ValueError(self._missing(name))
            return word
        if self._roots and path.is_relative_to(self._roots[1]):
            return os.path.relpath(path, self._roots[0]) + separator + node
        self.carried += _needed_by(path, self._base)
        return os.path.relpath(path, self._base) + separator + node

    def _missing(self, name: str) -> str:
        places = (*self._roots, self._base)
        meant = next(filter(None, (similar_path(place, Path(name)) for place in places)), None)
        where = "in the target's source or beside this file" if self._roots else "beside this file"
        fix = f"did you mean {quoted(str(meant))}?" if meant else "name a file, folder or node id"
        return f"no {quoted(name)} {where}; {fix}"


def _joined(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))


def _needed_by(test: Path, base: Path) -> Iterator[Path]:
    """The folder of tests that holds it, and what pytest reads in the folders above."""
    top = Path(os.path.commonpath([test, base]))
    folders = [up for up in (test, *test.parents) if up.is_relative_to(top) and up.is_dir()]
    named = [folder for folder in folders[:-1] if _TESTS_FOLDER.fullmatch(folder.name)]
    home = named[-1] if named else folders[0]
    if home == top:  # not all of it: it holds the reports, and perhaps much else
        yield from (
            path
            for path in sorted(top.iterdir())
            if path == test or path.suffix == ".py" or _TESTS_FOLDER.fullmatch(path.name)
        )
    else:
        yield home
    for folder in folders[folders.index(home) :]:
        names = _READ_FROM_ABOVE if folder == top else (*_READ_FROM_ABOVE, "__init__.py")
        yield from (folder / name for name in names if (folder / name).is_file())


def _outermost(paths: list[Path]) -> tuple[Path, ...]:
    return tuple(path for path in dict.fromkeys(paths) if not set(path.parents) & set(paths))
