"""The versions that a repo declares: ranges that it allows, and environments that it uses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.survey.floors import read_floors
from orchestrator.survey.mentions import Mention, mentions_in, spelt
from orchestrator.survey.metadata import read_metadata
from orchestrator.survey.repo import Place, Repo
from orchestrator.survey.workflows import Row, matrix_rows
from orchestrator.versions import parts

REQUIREMENTS = r"[^/]*(?:requirements?|constraints)[^/]*\.(?:txt|in)|requirements/[^/]*\.(?:txt|in)"
_CONDA = r"[^/]*(?:env|conda)[^/]*\.ya?ml"
_DOCKERFILES = r"(?:Docker|Container)file(?:[._-][^/]*)?|[^/]*\.dockerfile"
_WORKFLOWS = r"\.github/workflows/[^/]*\.ya?ml"
_METADATA = r"setup\.py|setup\.cfg|pyproject\.toml"
_SPACED_SPEC = re.compile(r"^(\s*-\s*[\w:/-]+) +(?=\d)")  # conda's `- pytorch 1.8.*`
_DEFINITION = re.compile(r"""(\w+)[= ]+["']?([^\s"'\\]{0,200})""")
_VARIABLE = re.compile(r"\$\{(\w+)(?::?-([^}]{0,200}))?\}|\$(\w+)")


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
    ranges += read_floors(repo)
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
