"""The files that are a repo's own, and their text."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from orchestrator.core.cell import parse_id
from orchestrator.core.decoding import decode

ROOT = PurePosixPath()
_MOST_BYTES = 1 << 20  # beyond this a file is generated code or data
_FOREIGN = re.compile(
    r"(?:third|3rd)[-_]?party|_?vendor(?:ed)?|extern(?:als?)?|_deps|node_modules|"
    r"(?:site|dist)-packages|__pycache__|.*\.(?:egg-info|dist-info|egg)|cmake-build-.*|"
    r"\.(?!github$|devcontainer$).*",
    re.IGNORECASE,
)
_OUTPUT = re.compile(r"_?build|dist|v?env")  # unless it is a package of that name
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_SIDE = re.compile(
    r"tests?|docs?|examples?|benchmarks?|demos?|tutorials?|test_.*\.py|.*_test\.\w+|conftest\.py",
    re.IGNORECASE,
)


@dataclass(frozen=True, order=True)
class Place:
    """A file and a line in a repo."""

    file: PurePosixPath
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Repo:
    """A repo's own files."""

    root: Path
    files: tuple[PurePosixPath, ...]  # relative to the root, the shallowest first
    malformed: set[PurePosixPath] = field(default_factory=set)  # readers add to it as they go
    _named: dict[str, list[PurePosixPath]] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def scan(cls, root: Path) -> "Repo":
        return cls(root, tuple(sorted(_walk(root), key=lambda file: (len(file.parts), file))))

    def core(self, keeping: Collection[PurePosixPath] = ()) -> "Repo":
        """Without tests, docs and examples, except for the projects in `keeping`."""

        def is_core(file: PurePosixPath) -> bool:
            inside = file.relative_to(nearest(file, keeping) or ROOT)
            return not any(map(_SIDE.fullmatch, inside.parts))

        return replace(self, files=tuple(filter(is_core, self.files)))

    def named(self, pattern: str, under: PurePosixPath = ROOT) -> list[PurePosixPath]:
        """The files whose path ends in these whole parts."""
        if pattern not in self._named:
            wanted = re.compile(rf"(?:^|/)(?:{pattern})$", re.IGNORECASE)
            self._named[pattern] = [file for file in self.files if wanted.search(str(file))]
        return [file for file in self._named[pattern] if under == ROOT or under in file.parents]

    def read(self, file: PurePosixPath) -> str:
        """Empty for a file that is missing, unreadable, huge or binary."""
        path = self.root / file
        try:
            if not path.is_file() or path.stat().st_size > _MOST_BYTES:
                return ""
            text = decode(path.read_bytes())
        except OSError:
            return ""
        return "" if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")


def nearest(file: PurePosixPath, folders: Collection[PurePosixPath]) -> PurePosixPath | None:
    return next((folder for folder in file.parents if folder in folders), None) if folders else None


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _walk(root: Path) -> Iterator[PurePosixPath]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if _is_own(Path(folder, name))]
        inside = PurePosixPath(Path(folder).relative_to(root))
        yield from (inside / name for name in names if name.isprintable())


def _is_own(folder: Path) -> bool:
    def holds(name: str) -> bool:
        return os.path.lexists(folder / name)

    if not folder.name.isprintable() or _FOREIGN.fullmatch(folder.name) or parse_id(folder.name):
        return False
    if _OUTPUT.fullmatch(folder.name) and not holds("__init__.py"):
        return False
    return not any(map(holds, _ENVIRONMENT_MARKS))
