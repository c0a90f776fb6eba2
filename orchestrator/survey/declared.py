"""The versions that a repo declares: ranges that it allows, and environments that it uses."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from pathlib import PurePosixPath

import yaml

from orchestrator.config.spelling import clean_axis
from orchestrator.survey.branches import Branches
from orchestrator.survey.mentions import Mention, mentions_in, spelt
from orchestrator.survey.metadata import read_metadata
from orchestrator.survey.python_syntax import dotted, parse
from orchestrator.survey.repo import Place, Repo
from orchestrator.survey.switches import as_built
from orchestrator.versions import parts

REQUIREMENTS = r"[^/]*(?:requirements?|constraints)[^/]*\.(?:txt|in)|requirements/[^/]*\.(?:txt|in)"
_CONDA = r"[^/]*(?:env|conda)[^/]*\.ya?ml"
_DOCKERFILES = r"(?:Docker|Container)file(?:[._-][^/]*)?|[^/]*\.dockerfile"
_WORKFLOWS = r"\.github/workflows/[^/]*\.ya?ml"
_METADATA = r"setup\.py|setup\.cfg|pyproject\.toml"
_SPACED_SPEC = re.compile(r"^(\s*-\s*[\w:/-]+) +(?=\d)")  # conda's `- pytorch 1.8.*`
_DEFINITION = re.compile(r"""(\w+)[= ]+["']?([^\s"'\\]{0,200})""")
_VARIABLE = re.compile(r"\$\{(\w+)(?::?-([^}]{0,200}))?\}|\$(\w+)")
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
_MOST_ITEMS = 50
_MOST_ROWS = 2000
_OTHER_SYSTEM = re.compile(r"windows|macos|osx|win(?:32|64)", re.IGNORECASE)

Row = tuple[Mention, ...]


@dataclass(frozen=True)
class Declared:
    """The versions that a repo declares."""

    ranges: tuple[Mention, ...]
    environments: tuple[Row, ...]  # exact versions that go together, one at most for each axis


def read_declared(repo: Repo) -> Declared:
    workflows = repo.named(_WORKFLOWS)
    projects = dict.fromkeys(file.parent for file in repo.named(_METADATA))
    by_file = [
        *(_in_metadata(repo, each) for each in projects),
        *(_in_lines(file, repo.read(file).split("\n")) for file in repo.named(REQUIREMENTS)),
        *(_in_conda(repo, file) for file in repo.named(_CONDA) if file not in workflows),
        *(_in_lines(file, _expanded(repo.read(file))) for file in repo.named(_DOCKERFILES)),
    ]
    ranges = [mention for mentions in by_file for mention in mentions if mention.is_range]
    ranges += _floors(repo)
    rows = [row for mentions in by_file for row in _environments(mentions)]
    rows += [row for file in workflows for row in _in_workflow(repo, file)]
    return Declared(tuple(dict.fromkeys(ranges)), tuple(_completed(rows)))


def _in_lines(file: PurePosixPath, lines: Iterable[str]) -> list[Mention]:
    return [
        mention
        for number, line in enumerate(lines, 1)
        for mention in mentions_in(line, Place(file, number))
    ]


def _in_metadata(repo: Repo, folder: PurePosixPath) -> list[Mention]:
    mentions: list[Mention] = []
    for statement in read_metadata(repo, folder):
        if statement.kind == "python":
            mentions += spelt("python", statement.text, statement.place)
        elif statement.kind != "name":
            mentions += mentions_in(statement.text, statement.place)
    return mentions


def _in_conda(repo: Repo, file: PurePosixPath) -> list[Mention]:
    """Read line by line, which a file with broken YAML survives."""
    lines = repo.read(file).split("\n")
    if not any(line.lstrip().startswith("dependencies") for line in lines):
        return []
    return _in_lines(file, (_SPACED_SPEC.sub(r"\1=", line) for line in lines))


def _expanded(dockerfile: str) -> Iterator[str]:
    """The lines, with ARG and ENV values put in. A definition alone installs nothing."""
    values: dict[str, str] = {}
    for written in dockerfile.split("\n"):
        line = _VARIABLE.sub(lambda use: values.get(use[1] or use[3]) or use[2] or "$", written)
        instruction, _, rest = line.strip().expandtabs(1).partition(" ")
        if instruction.upper() in ("ARG", "ENV"):
            values.update(_DEFINITION.findall(rest[:2000]))
            line = ""
        yield line


def _in_workflow(repo: Repo, file: PurePosixPath) -> list[Row]:
    """The two ends of what it tests."""
    installs = (line if " install " in line else "" for line in repo.read(file).split("\n"))
    pinned = [mention for mention in _in_lines(file, installs) if not mention.is_range]
    rows = [_first_of_each([*row, *pinned]) for row in matrix_rows(repo, file)]
    rows = [row for row in rows if _value(row, "torch")] or rows or _environments(pinned)
    rows.sort(key=lambda row: [parts(_value(row, axis)) for axis in ("torch", "cuda", "python")])
    return rows[-1:] + rows[:-1][:1]


def _environments(mentions: Sequence[Mention]) -> list[Row]:
    """One for each torch that the file pins, with what is on the same line taking precedence."""
    exact = [mention for mention in mentions if not mention.is_range]
    pins = {mention.value: mention for mention in exact if mention.axis == "torch"}
    rows = [
        _first_of_each([pin, *(other for other in exact if other.place == pin.place), *exact])
        for pin in pins.values()
    ]
    return rows or ([_first_of_each(exact)] if exact else [])


def _completed(rows: Sequence[Row]) -> Iterator[Row]:
    """A Dockerfile that names only CUDA and a file that names only torch are one environment."""
    mentions = [
        mention
        for row in rows
        for mention in row
        if mention.axis == "torch" or not _value(row, "torch")
    ]
    agreed = [
        mention
        for mention in _first_of_each(mentions)
        if all(other.value == mention.value for other in mentions if other.axis == mention.axis)
    ]
    for row in sorted(rows, key=lambda row: not _value(row, "torch")):
        yield _first_of_each([*row, *agreed])


def _first_of_each(mentions: Iterable[Mention]) -> Row:
    first: dict[str, Mention] = {}
    for mention in mentions:
        first.setdefault(mention.axis, mention)
    return tuple(first.values())


def _value(row: Row, axis: str) -> str:
    return next((mention.value for mention in row if mention.axis == axis), "")


def _floors(repo: Repo) -> Iterator[Mention]:
    """What a repo insists on outside its metadata: in setup.py's checks, and in its README."""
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


def matrix_rows(repo: Repo, file: PurePosixPath) -> Iterator[Row]:
    """The rows of the job matrices in a GitHub Actions workflow."""
    try:
        # Nodes keep their lines, leave 3.10 a string, and do not expand aliases.
        root = yaml.compose(repo.read(file).expandtabs(), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        repo.malformed.add(file)
        return
    for job in islice(_pairs(_pairs(root).get("jobs")).values(), _MOST_ITEMS):
        matrix = _pairs(_pairs(_pairs(job).get("strategy")).get("matrix"))
        excluded = [
            _axis_values(row)
            for item in _items(matrix.get("exclude"))
            if _applies_on_linux(item, matrix) and (row := _row("", item, file))
        ]
        axes = [
            options
            for key, node in matrix.items()
            if key not in ("include", "exclude")
            and (options := [row for item in _items(node) if (row := _row(key, item, file))])
        ]
        for picks in islice(product(*axes), _MOST_ROWS):
            row = tuple(mention for pick in picks for mention in pick)
            if row and not any(values <= _axis_values(row) for values in excluded):
                yield row
        for item in _items(matrix.get("include")):
            if not any(map(_is_elsewhere, _pairs(item).values())) and (row := _row("", item, file)):
                yield row


def _applies_on_linux(exclusion: yaml.Node, matrix: dict[str, yaml.Node]) -> bool:
    """One that also names a key of another kind, such as os, leaves that key's other values."""
    return all(
        _is_elsewhere(option) or option.value == value.value
        for key, value in _pairs(exclusion).items()
        if not clean_axis(key)
        for option in _items(matrix.get(key))
    ) and not any(map(_is_elsewhere, _pairs(exclusion).values()))


def _is_elsewhere(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and bool(_OTHER_SYSTEM.match(node.value))


def _row(key: str, node: yaml.Node, file: PurePosixPath) -> Row:
    """One value of the key, or a mapping that sets several axes at once."""
    return tuple(
        mention
        for name, value in (_pairs(node) or {key: node}).items()
        if isinstance(value, yaml.ScalarNode) and (axis := clean_axis(name))
        for mention in spelt(axis, value.value, Place(file, value.start_mark.line + 1))
        if not mention.is_range
    )


def _axis_values(row: Row) -> set[tuple[str, str]]:
    return {(mention.axis, mention.value) for mention in row}


def _pairs(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value[:_MOST_ITEMS] if isinstance(node, yaml.MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value[:_MOST_ITEMS] if isinstance(node, yaml.SequenceNode) else []
