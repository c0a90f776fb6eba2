"""A target's files as they are being rewritten, and the patch that comes of it."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from orchestrator.port.syntax import CPP, PYTHON, SCRIPT, Splice, Syntax
from orchestrator.survey.repo import line_at

_LANGUAGES = {
    CPP: re.compile(r".*\.(?:cc|cpp|cxx|cu|h|hh|hpp|hxx|cuh|inl)"),
    PYTHON: re.compile(r".*\.py"),
    SCRIPT: re.compile(r".*\.(?:sh|mk|cmake)|CMakeLists\.txt|(?:GNUm|[Mm])akefile"),
}
_VENDORED = re.compile(
    r"(?:third|3rd)[-_]?party|_?vendor(?:ed)?|extern(?:als?)?|_?deps|submodules|"
    r"(?:site|dist)-packages",
    re.IGNORECASE,
)
_SUBMODULE = re.compile(rb"^\s*path\s*=\s*(.+?)\s*$", re.MULTILINE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_MOST_BYTES = 2 << 20  # beyond this a file is generated code or data


@dataclass(frozen=True)
class SourceFile:
    """One file. Its text has a character for each byte, so that any encoding comes back intact."""

    path: PurePosixPath
    language: str
    original: str
    text: str
    vendored: PurePosixPath | None = None  # the folder of third-party code that it lies in
    origins: tuple[int, ...] = ()  # for each line of `text`, its line in `original`

    @cached_property
    def syntax(self) -> Syntax:
        return Syntax(self.text, self.language)

    @property
    def is_unit(self) -> bool:
        """Whether a compiler is given this file, and does not just include it."""
        return self.path.suffix in (".cc", ".cpp", ".cxx", ".cu")

    def original_line(self, line: int) -> int:
        return self.origins[min(line, len(self.origins)) - 1] if self.origins else line

    def spliced(self, splices: Iterable[Splice]) -> "SourceFile":
        """New lines end as the line that they are put on does."""
        text = self.text
        origins = list(self.origins or range(1, text.count("\n") + 2))
        for start, end, new in sorted(splices, reverse=True):
            nearby = text.find("\n", start)
            if text[: nearby if nearby >= 0 else max(0, text.rfind("\n"))].endswith("\r"):
                new = re.sub(r"\r?\n", "\r\n", new)
            first, last = line_at(text, start) - 1, line_at(text, end) - 1
            origins[first:last] = [origins[first]] * new.count("\n")
            text = text[:start] + new + text[end:]
        return replace(self, text=text, origins=tuple(origins))

    def restored(self) -> "SourceFile":
        return replace(self, text=self.original, origins=())


def read_tree(root: Path) -> Iterator[SourceFile]:
    """The files that a rule could concern."""
    listed = root / ".gitmodules"
    modules = _SUBMODULE.findall(listed.read_bytes()) if listed.is_file() else []
    submodules = {PurePosixPath(os.fsdecode(each)) for each in modules}
    for file in sorted(root.rglob("*")):
        path = PurePosixPath(file.relative_to(root))
        language = next((name for name, its in _LANGUAGES.items() if its.fullmatch(path.name)), "")
        if any(part.startswith(".") for part in path.parts):
            continue
        if not (language and str(path).isprintable() and file.is_file()) or file.is_symlink():
            continue
        if file.stat().st_size <= _MOST_BYTES:
            text = file.read_bytes().decode("latin-1")
            foreign = (f for f in path.parents if f in submodules or _VENDORED.fullmatch(f.name))
            yield SourceFile(path, language, text, text, next(foreign, None))


def diff(files: Iterable[SourceFile]) -> bytes:
    """A unified diff, for `patch -p1` and `git apply`."""
    lines = []
    for file in (each for each in files if each.text != each.original):
        # Both tools read a name up to a tab, which it needs if it holds a space.
        name = os.fsencode(file.path).decode("latin-1") + ("\t" if " " in str(file.path) else "")
        sides = _LINE.findall(file.original), _LINE.findall(file.text)
        for line in difflib.unified_diff(*sides, f"a/{name}", f"b/{name}"):
            lines.append(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")
    return "".join(lines).encode("latin-1")
