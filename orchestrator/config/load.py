"""Reading a matrix.yaml. Whatever is wrong with it is raised as one InputError."""

import re
from pathlib import Path

from orchestrator.config import forms, keys
from orchestrator.config.axes import read_images, read_matrix
from orchestrator.config.entry import Entry
from orchestrator.config.model import MAX_FILE_BYTES, Host, Matrix
from orchestrator.config.paths import Paths, similar_path
from orchestrator.config.problems import Problems, closest, quoted
from orchestrator.config.requirements import read_requirements
from orchestrator.config.spelling import clean_arch
from orchestrator.config.syntax import parse
from orchestrator.config.targets import read_sources, read_targets
from orchestrator.core.decoding import encoding_of
from orchestrator.core.errors import InputError
from orchestrator.facts.gpus import capability_of
from orchestrator.facts.load import load_facts

_COMMENT = re.compile(rb"(?m)^ *#[^\0\r\n]*[\r\n]")
_TOO_LARGE = f"over the limit of {MAX_FILE_BYTES:,} bytes; use ranges and anchors, or split it"
_GPU_NAME = re.compile(r"[\w .()/+-]{1,100}")


def load_matrix(path: Path) -> Matrix:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; {_how_to_find(path, error)}") from None
    if len(data) > MAX_FILE_BYTES:
        Problems(str(path)).stop(1, _TOO_LARGE)
    # Comments get pasted in from anywhere, so they have no say in the file's encoding.
    return load_matrix_text(data.decode(encoding_of(_COMMENT.sub(b"", data)), "replace"), path)


def load_matrix_text(text: str, file: Path) -> Matrix:
    """Read text as if it were in `file`, which need not exist."""
    problems = Problems(str(file))
    if len(text) > MAX_FILE_BYTES:
        problems.stop(1, _TOO_LARGE)
    root = parse(text, problems)
    matrix = _matrix(Entry(root, "", root.line, problems), file.parent.resolve() / file.name)
    problems.raise_any()
    return matrix


def _matrix(root: Entry, file: Path) -> Matrix:
    if root.is_mapping and (version := root.pairs().get("version")):
        _check_version(version)
    section = root.section(keys.TOP, ignoring=keys.ANCHOR_PREFIX)
    paths = Paths(file.parent)
    axes, exclude, include = read_matrix(section["matrix"])
    return Matrix(
        file=file,
        axes=axes,
        exclude=exclude,
        include=include,
        images=read_images(section["matrix"]),
        arch=read_arch(section["arch"]),
        host=read_host(section["host"]),
        sources=read_sources(section["sources"], paths),
        requirements=read_requirements(section["requirements"], paths),
        targets=read_targets(section["targets"], paths),
    )


def _check_version(entry: Entry) -> None:
    """A newer file is refused alone: its other keys would look like mistakes, and are not."""
    version = entry.value(_format_version)
    if version and version > keys.FORMAT_VERSION:
        entry.problems.stop(
            entry.line,
            f"version: {version} is newer than this torchmatrix, which reads version "
            f"{keys.FORMAT_VERSION}; upgrade torchmatrix",
        )


def _format_version(text: str) -> int:
    found = re.fullmatch(r"([1-9][0-9]{0,8})(?:\.0)?", text)
    if found is None:
        raise ValueError(f"{quoted(text)} is not a format version; write {keys.FORMAT_VERSION}")
    return int(found[1])


def _how_to_find(path: Path, error: OSError) -> str:
    if isinstance(error, IsADirectoryError):
        return f"name the file, like -f {path / 'matrix.yaml'}"
    if not isinstance(error, FileNotFoundError):
        return "check the path and its permissions"
    meant = similar_path(Path(), path)
    if meant and meant != path:
        return f"did you mean -f {meant}?"
    return "name another with -f, or write one with `torchmatrix init`"


def read_host(entry: Entry) -> Host:
    section = entry.section(keys.HOST)
    gpu, capability = section["gpu"].value(_gpu) or (None, None)
    return Host(section["driver"].value(forms.driver), gpu, capability)


def read_arch(entry: Entry) -> tuple[str, ...]:
    lists = entry.values(lambda text: () if text.lower() == "auto" else clean_arch(text))
    return tuple(dict.fromkeys(arch for listed in lists for arch in listed))


def _gpu(name: str) -> tuple[str, str]:
    if _GPU_NAME.fullmatch(name) and (capability := _written_out(name) or capability_of(name)):
        return name, capability
    close = " or ".join(map(quoted, closest(name, load_facts().gpus, most=3)))
    fix = f"did you mean {close}? If not, write" if close else "write"
    raise ValueError(f"unknown GPU {quoted(name)}; {fix} its compute capability, like 8.6")


def _written_out(name: str) -> str | None:
    try:
        (arch,) = clean_arch(name)
    except ValueError:
        return None
    return arch.removesuffix("+PTX").rstrip("af")
