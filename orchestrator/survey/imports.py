"""Following imports through a repo, as Python would from a project's folder."""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.survey.metadata import package_folders
from orchestrator.survey.python_syntax import is_plain_name, parse, statements, unguarded
from orchestrator.survey.repo import ROOT, Place, Repo

_OF_OLDER_PYTHONS = (
    "ConfigParser Queue StringIO __builtin__ cPickle cStringIO commands distutils imp urllib2"
)
_STANDARD = sys.stdlib_module_names | set(_OF_OLDER_PYTHONS.split())


@dataclass(frozen=True)
class Import:
    """One name that a file imports."""

    name: str  # in full; a relative one without its dots
    level: int  # those dots
    bound: str
    place: Place
    files: tuple[PurePosixPath, ...]  # the repo's own, which it runs
    base: PurePosixPath | None  # the folder that must be on the path; None for another project's
    is_module: bool  # the whole name is a Python file of the repo
    optional: bool  # behind a `try` or a version check
    deferred: bool  # in a function, or for a run as a script
    conditional: bool  # behind any other `if`

    @property
    def package(self) -> str | None:
        """The package that has to be installed for it."""
        top = self.name.partition(".")[0]
        return top if self.base is None and top not in _STANDARD else None


class ImportGraph:
    """The imports of a repo's files, for the project in `folder`, beside those in `others`."""

    def __init__(
        self, repo: Repo, folder: PurePosixPath, others: Sequence[PurePosixPath] = ()
    ) -> None:
        self.repo, self.folder = repo, folder
        self._files = set(repo.named(r".*\.py"))
        self._folders = {parent for file in self._files for parent in file.parents}
        self.packages = package_folders(repo, folder)  # the top-level ones of its wheel
        self._mapped = {
            name: path
            for each in (*others, folder)
            for name, path in package_folders(repo, each).items()
        }
        self._roots = (folder, ROOT, *folder.parents, *others)
        self._imports: dict[PurePosixPath, list[Import]] = {}
        self._runs: dict[PurePosixPath, set[PurePosixPath]] = {}

    def of(self, file: PurePosixPath) -> list[Import]:
        if file not in self._imports:
            self._imports[file] = sorted(self._read(file), key=lambda each: each.place)
        return self._imports[file]

    def reached(self, entries: Iterable[PurePosixPath]) -> list[Import]:
        """What importing these files is sure to import, and what their own functions import."""
        entries = list(entries)
        found = [each for file in entries for each in self.of(file) if not each.optional]
        seen = set(entries)
        for each in found:
            for file in each.files:
                if file not in seen:
                    seen.add(file)
                    found += (one for one in self.of(file) if not (one.optional or one.deferred))
        return found

    def runs(self, file: PurePosixPath) -> set[PurePosixPath]:
        """The file, and those of the repo that importing it may run."""
        if file not in self._runs:
            found = self._runs[file] = {file}
            pending = [file]
            while pending:
                imports = (each for each in self.of(pending.pop()) if not each.deferred)
                new = {one for each in imports for one in each.files[-1:]} - found
                found |= new
                pending += new
        return self._runs[file]

    def module_of(self, file: PurePosixPath) -> tuple[str, tuple[PurePosixPath, ...]] | None:
        """The name that imports the file, and every file that doing so runs first."""
        path = file.parent if file.name == "__init__.py" else file.with_suffix("")
        starts = [
            (name, package)
            for name, package in self.packages.items()
            if package == path or package in path.parents
        ]
        starts += [("", root) for root in (self.folder, ROOT) if root in path.parents]
        for name, start in starts:
            names = [*filter(None, [name]), *path.relative_to(start).parts]
            files = tuple(self._along(start, path.relative_to(start).parts, bool(name)))
            on_path = start.parent if name else start
            inside = (one for each in self.reached(files) for one in each.files)
            climbs = any(self._climbs_out(one, on_path) for one in {*files, *inside})
            if all(map(is_plain_name, names)) and not climbs:
                return ".".join(names), files
        return None

    def _climbs_out(self, file: PurePosixPath, root: PurePosixPath) -> bool:
        """Whether a relative import of its own needs a package above those in `root`."""
        depth = len(file.relative_to(root).parts) if root in file.parents else None
        return depth is not None and any(
            each.level >= depth and not (each.optional or each.deferred) for each in self.of(file)
        )

    def _read(self, file: PurePosixPath) -> Iterator[Import]:
        tree = parse(self.repo.read(file))
        nodes, always = list(statements(tree)), set(unguarded(tree))
        deferred = {part for node in nodes if _defers(node) for part in statements(node)}
        conditional = {part for node in nodes if type(node) is ast.If for part in statements(node)}
        for node in nodes:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            prefix = (getattr(node, "module", None) or "").split(".")
            for alias in node.names:
                names = [*filter(None, prefix), *alias.name.split(".")]
                level = getattr(node, "level", 0)
                base, files, rest = self._resolve(file, names, level)
                yield Import(
                    name=".".join(names),
                    level=level,
                    bound=alias.asname or alias.name.partition(".")[0],
                    place=Place(file, node.lineno),
                    files=files,
                    base=base,
                    is_module=rest is not None and self._is_module(rest),
                    optional=node not in always,
                    deferred=node in deferred,
                    conditional=node in conditional,
                )

    def _resolve(
        self, file: PurePosixPath, names: list[str], level: int
    ) -> tuple[PurePosixPath | None, tuple[PurePosixPath, ...], PurePosixPath | None]:
        """The folder on the path, the files that run, and where the whole name points."""
        if level:
            start = file.parents[min(level, len(file.parents)) - 1]
            return start.parent, tuple(self._along(start, names, True)), start.joinpath(*names)
        if names[0] in _STANDARD or names[0] == "torch":
            return None, (), None
        if names[0] in self._mapped:
            start = self._mapped[names[0]]
            files = tuple(self._along(start, names[1:], True))
            return start.parent, files, start.joinpath(*names[1:])
        beside = [each for each in file.parents if each / "__init__.py" not in self._files]
        for root in (*beside[:1], *self._roots, *beside, file.parent):
            if files := tuple(self._along(root, names, False)):
                return root, files, root.joinpath(*names)
        for root in self._roots:  # vendored code, which is not read
            top = root / names[0]
            if top not in self._folders and any((self.repo.root / top).glob("**/*.py")):
                return root, (), None
        return None, (), None

    def _along(
        self, start: PurePosixPath, names: Sequence[str], is_package: bool
    ) -> Iterator[PurePosixPath]:
        for count in range(0 if is_package else 1, len(names) + 1):
            path = start.joinpath(*names[:count])
            options = (path / "__init__.py", path.parent / f"{path.name}.py")
            yield from [file for file in options if file in self._files][:1]

    def _is_module(self, path: PurePosixPath) -> bool:
        return path in self._folders or path.parent / f"{path.name}.py" in self._files


def _defers(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False
