"""A matrix as drafted from a repo, with the evidence for each part."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.config.model import Host
from orchestrator.core.cell import Cell
from orchestrator.survey.repo import Place
from orchestrator.survey.switches import Switch
from orchestrator.versions import Range


@dataclass(frozen=True)
class Limit:
    """A range that an axis must keep to, because of an API in use or a declaration."""

    axis: str
    allowed: Range
    place: Place
    reason: str

    def __str__(self) -> str:
        return f"{self.axis} {self.allowed} [{self.place}: {self.reason}]"


@dataclass(frozen=True)
class DraftCell:
    """A cell of a drafted matrix, and why it is there."""

    written: tuple[tuple[str, str], ...]  # the axes to spell out; the rest are auto
    cell: Cell
    origin: str


@dataclass(frozen=True)
class Wrapper:
    """The Python code through which the repo calls its op."""

    module: str
    file: PurePosixPath
    name: str = ""  # empty for a module that only loads the op
    call: str = ""  # the expression that is called with the inputs
    inputs: tuple[tuple[str, str | None], ...] = ()  # each with its default
    is_module: bool = False


@dataclass(frozen=True)
class DraftTarget:
    """A target, as found in a repo."""

    name: str
    origin: str
    folder: PurePosixPath | None = None  # None: nothing to install from this repo
    preset: str | None = None
    compiles: bool = False  # its wheel holds compiled modules
    has_cuda: bool = False
    needs_nvcc: bool = False  # so it cannot be built in a cpu cell
    has_cpu_path: bool = True
    env: tuple[Switch, ...] = ()
    build: str | None = None
    requirements: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    smoke_files: tuple[PurePosixPath, ...] = ()
    on_first_use: bool = False  # it compiles with `load` or `load_inline`
    extensions: tuple[str, ...] = ()  # the last part of each compiled module's name
    from_root: bool = False  # its build or its wrappers reach above its folder
    downloads: Place | None = None  # where its build fetches something
    limits: tuple[Limit, ...] = ()  # those that its requirements set
    tests: tuple[PurePosixPath, ...] = ()
    wrapper: Wrapper | None = None
    forward_only: bool = False


@dataclass(frozen=True)
class Draft:
    """A matrix, as drafted from a repo."""

    targets: tuple[DraftTarget, ...]
    cells: tuple[DraftCell, ...]
    limits: tuple[Limit, ...]
    window: str  # the range of torch that the limits leave
    host: Host
    warnings: tuple[str, ...]
    arch: str | None = None
