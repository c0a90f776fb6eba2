"""Versions that a repo insists on outside its metadata: in setup.py's checks, and in its README."""

import ast
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from orchestrator.survey.branches import Branches
from orchestrator.survey.mentions import Mention, spelt
from orchestrator.survey.python_syntax import dotted, parse
from orchestrator.survey.repo import Place, Repo
from orchestrator.survey.switches import as_built
from orchestrator.versions import parts

_SUBJECTS = (
    ("cuda", re.compile(r"torch\.version\.cuda|(?:cuda|nvcc|bare_metal)\w*_ver", re.IGNORECASE)),
    ("torch", re.compile(r"torch\.__version__|torch_?ver", re.IGNORECASE)),
    ("python", re.compile(r"sys\.version_info")),
)
_HOLDS: dict[type, str] = {ast.GtE: ">=", ast.Gt: ">=", ast.Lt: "<", ast.LtE: "<="}
_FAILS: dict[type, str] = {ast.Lt: ">=", ast.LtE: ">=", ast.GtE: "<", ast.Gt: "<="}
_VERSION = r"v?(\d+(?:\.\d+){0,2})"
_NAMED = r"(?<![\w/-])(pytorch|torch|python|cuda|gcc)(?: toolkit)?(?: version)?:? ?\(?"
_IN_PROSE = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NAMED}(?:>=|≥) ?{_VERSION}",
        rf"{_NAMED}{_VERSION}(?:\+(?!\w)| \(?(?:or|and) (?:later|newer|higher|above|greater|up))",
        rf"at least {_NAMED}{_VERSION}",
    )
)


def read_floors(repo: Repo) -> Iterator[Mention]:
    scripts = repo.named(r"setup\.py")
    for file in scripts:
        yield from _checked(repo, file)
    folders = {PurePosixPath(), *(file.parent for file in scripts)}
    pages = repo.named(r"(?:README|INSTALL)(?:\.(?:md|rst|txt))?")
    yield from _stated(repo, [file for file in pages if file.parent in folders])


def _checked(repo: Repo, file: PurePosixPath) -> Iterator[Mention]:
    """`assert version >= X` and `if version < X: raise`, where the build cannot avoid them."""
    script = as_built(parse(repo.read(file)))
    for node in sorted(script.live, key=lambda node: getattr(node, "lineno", 0)):
        for test, operators in [] if script.live[node] else _demands(node):
            if isinstance(test, ast.Compare) and (sign := operators.get(type(test.ops[0]))):
                axis, version = _axis(test.left, script), _version(test.comparators[0], script)
                if axis and version:
                    yield from spelt(axis, sign + version, Place(file, test.lineno))


def _demands(node: ast.AST) -> list[tuple[ast.expr, dict[type, str]]]:
    match node:
        case ast.Assert(ast.BoolOp(ast.And(), tests)):
            return [(test, _HOLDS) for test in tests]
        case ast.Assert(test) | ast.If(ast.UnaryOp(ast.Not(), test), [*_, ast.Raise()]):
            return [(test, _HOLDS)]
        case ast.If(ast.BoolOp(ast.Or(), tests), [*_, ast.Raise()]):
            return [(test, _FAILS) for test in tests]
        case ast.If(test, [*_, ast.Raise()]):
            return [(test, _FAILS)]
    return []


def _axis(node: ast.AST, script: Branches) -> str | None:
    names = " ".join(dotted(part, {}) for part in script.behind(node))
    return next((axis for axis, pattern in _SUBJECTS if pattern.search(names)), None)


def _version(node: ast.AST, script: Branches) -> str | None:
    """From "2.5", Version("2.5"), (2, 5), or a name for one of them."""
    constants = [part.value for part in script.behind(node) if isinstance(part, ast.Constant)]
    written = ".".join(map(str, constants))
    return written if re.fullmatch(r"\d+\.\d+(?:\.\d+)?", written) else None


def _stated(repo: Repo, pages: list[PurePosixPath]) -> Iterator[Mention]:
    """The lowest for each axis, since a higher one is often for a single feature or GPU."""
    found = [
        mention
        for file in pages
        for number, line in enumerate(repo.read(file).split("\n"), 1)
        for pattern in _IN_PROSE
        for name, version in pattern.findall(re.sub(r"\]\([^)]*\)|[`*\[\]]", "", line[:2000]))
        for mention in spelt(
            name.lower().replace("pytorch", "torch"), f">={version}", Place(file, number)
        )
    ]
    found.sort(key=lambda mention: parts(mention.value.removeprefix(">=")))
    yield from {mention.axis: mention for mention in reversed(found)}.values()
