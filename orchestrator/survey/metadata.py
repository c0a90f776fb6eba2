"""What a project declares in setup.py, setup.cfg and pyproject.toml."""

import ast
import configparser
import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Literal

from orchestrator.probe.contents import STRAY
from orchestrator.survey.branches import Branches
from orchestrator.survey.python_syntax import aliases, assignments, parse, text_of
from orchestrator.survey.repo import Place, Repo, line_at

Kind = Literal["name", "build", "run", "python"]
_KEYWORDS: dict[str, Kind] = {
    "setup_requires": "build",
    "install_requires": "run",
    "python_requires": "python",
}
_DECLARATIVE = ("setup.cfg", "pyproject.toml")
_IMPORTED_TO_BUILD = ("Cython", "numpy", "pybind11", "packaging", "cffi")


@dataclass(frozen=True)
class Statement:
    """One item of a project's metadata."""

    kind: Kind
    text: str  # a name, a requirement, or a range of Python versions
    place: Place


def read_metadata(repo: Repo, folder: PurePosixPath) -> list[Statement]:
    return [
        *_pyproject(repo, folder / "pyproject.toml"),
        *_setup_cfg(repo, folder / "setup.cfg"),
        *_setup_py(repo, folder / "setup.py"),
    ]


def is_installable(repo: Repo, folder: PurePosixPath) -> bool:
    tables = r"(?m)^\[(?:project|build-system|tool\.poetry)\]"
    setup, pyproject = repo.read(folder / "setup.py"), repo.read(folder / "pyproject.toml")
    return bool(setup or re.search(tables, pyproject))


def package_folders(repo: Repo, folder: PurePosixPath) -> dict[str, PurePosixPath]:
    """The top-level packages that the project's wheel holds, by name."""
    script = Branches(parse(repo.read(folder / "setup.py")))
    given = {node.arg: node.value for node in script.live if isinstance(node, ast.keyword)}
    mapping = given.get("package_dir")
    moved = {
        name: PurePosixPath(os.path.normpath(folder / path))
        for key, value in (
            zip(mapping.keys, mapping.values, strict=True) if isinstance(mapping, ast.Dict) else ()
        )
        for name in (script.texts(key) if key else ())
        for path in script.texts(value)
    }
    parents = (moved.pop("", folder), folder / "src", folder / "python")
    inits = (file.parent for file in repo.named(r"__init__\.py") if file.parent != folder)
    found = {path.name: path for path in inits if path.parent in parents} | moved
    listed = given.get("packages")
    if isinstance(listed, ast.List | ast.Tuple):
        names = {text.partition(".")[0] for item in listed.elts for text in script.texts(item)}
        return {name: path for name, path in found.items() if name in names}
    has_packages = is_installable(repo, folder) and (
        listed or not given or any(repo.read(folder / name) for name in _DECLARATIVE)
    )
    wanted = (name for name in found if has_packages and not STRAY.fullmatch(name))
    return {name: found[name] for name in wanted}


def _setup_py(repo: Repo, file: PurePosixPath) -> Iterator[Statement]:
    tree = parse(repo.read(file))
    values = assignments(tree)
    for call in ast.walk(tree):
        if not isinstance(call, ast.Call):
            continue
        is_setup = getattr(call.func, "id", getattr(call.func, "attr", "")) == "setup"
        for keyword in call.keywords:
            is_name = is_setup and keyword.arg == "name"
            if kind := "name" if is_name else _KEYWORDS.get(keyword.arg or ""):
                literals = list(_literals(keyword.value, dict(values)))
                yield from (Statement(kind, text, Place(file, line)) for text, line in literals)
                if kind == "run" and not literals and not isinstance(keyword.value, ast.List):
                    lines = requirement_lines(repo, file.with_name("requirements.txt"))
                    yield from (Statement("run", *line) for line in lines)
    modules = {name.partition(".")[0] for name in aliases(tree).values()}
    for module in sorted(modules.intersection(_IMPORTED_TO_BUILD)):
        yield _located("build", module, file, repo.read(file))


def _literals(node: ast.expr, values: dict[str, list[ast.expr]]) -> Iterator[tuple[str, int]]:
    """The strings of a list, followed through names and `+`. Each name is followed once."""
    pending = [node]
    while pending:
        node = pending.pop()
        if text := text_of(node):
            yield text, node.lineno
        elif isinstance(node, ast.List | ast.Tuple | ast.Set):
            pending += reversed(node.elts)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            pending += node.right, node.left
        elif isinstance(node, ast.Name):
            pending += values.pop(node.id, [])[:1]


def requirement_lines(repo: Repo, file: PurePosixPath) -> Iterator[tuple[str, Place]]:
    for number, line in enumerate(repo.read(file).split("\n"), 1):
        yield re.split(r"#|\s--|\\", line)[0].strip(), Place(file, number)


def _setup_cfg(repo: Repo, file: PurePosixPath) -> Iterator[Statement]:
    text = repo.read(file)
    parser = configparser.RawConfigParser(strict=False, inline_comment_prefixes="#")
    try:
        parser.read_string(text)
    except configparser.Error:
        repo.malformed.add(file)
        return
    if name := parser.get("metadata", "name", fallback=""):
        yield _located("name", name, file, text)
    for key, kind in _KEYWORDS.items():
        for line in parser.get("options", key, fallback="").strip().splitlines():
            yield _located(kind, line.strip(), file, text)


def _pyproject(repo: Repo, file: PurePosixPath) -> Iterator[Statement]:
    text = repo.read(file)
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError):
        repo.malformed.add(file)
        return
    keys: dict[str, Kind] = {
        "project.name": "name",
        "tool.poetry.name": "name",
        "project.requires-python": "python",
        "project.dependencies": "run",
        "build-system.requires": "build",
    }
    for key, kind in keys.items():
        value = _lookup(data, key)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str):
                yield _located(kind, item, file, text)
    yield from _poetry(_lookup(data, "tool.poetry.dependencies"), file, text)


def _poetry(table: object, file: PurePosixPath, text: str) -> Iterator[Statement]:
    for name, value in table.items() if isinstance(table, dict) else ():
        version = _lookup(value, "version") if isinstance(value, dict) else value
        if not isinstance(version, str) or _lookup(value, "optional"):
            continue
        found = re.search(rf"(?m)^[ \t]*{re.escape(name)}[ \t]*=", text)
        place = Place(file, line_at(text, found.start()) if found else 1)
        if name == "python":
            yield Statement("python", version, place)
        elif name == "torch":
            yield Statement("run", f"torch{'==' if version[:1].isdigit() else ''}{version}", place)
        else:
            yield Statement("run", name, place)


def _lookup(data: Any, key: str) -> Any:
    for part in key.split("."):
        data = data.get(part) if isinstance(data, dict) else None
    return data


def _located(kind: Kind, value: str, file: PurePosixPath, text: str) -> Statement:
    """The parsers keep no positions, so this is the first line with the value outside a comment."""
    lines = enumerate(text.split("\n"), 1)
    number = next((number for number, line in lines if value in line.partition("#")[0]), 1)
    return Statement(kind, value, Place(file, number))
