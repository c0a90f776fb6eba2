"""The three parts of a runner: a host, a layer store and a probe runner."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from orchestrator.recipe.model import Layer, Recipe

INSTALL_TIMEOUT = 2 * 3600  # for one layer
GPUS_PER_JOB = 2  # the second is for second-device
RUN_PROBE = ("-u", "-m", "torchmatrix_probe")  # Python's arguments

Output = Callable[[bytes], None]


class Cancelled(Exception):
    """The run was interrupted; work under way has no result."""


@dataclass(frozen=True)
class Gpu:
    """A GPU, as nvidia-smi describes it."""

    id: str  # an index or a UUID
    name: str | None = None  # None, as are the rest, when nvidia-smi does not list it
    capability: str | None = None
    driver: str | None = None
    uuid: str | None = None
    slice_of: str | None = None  # for a MIG slice, the UUID of the whole GPU
    free_memory: int | None = None  # bytes, when the run began


@dataclass(frozen=True)
class Machine:
    """The cores and memory that jobs may use."""

    cores: int
    memory: int  # bytes
    description: str


@dataclass(frozen=True)
class ProbeTask:
    """One run of the probe, in a fresh folder."""

    request: Mapping[str, Any]
    files: Mapping[str, Path] = field(default_factory=dict)  # by their place in that folder
    timeout: float = 3600
    memory: int | None = None
    network: bool = False
    gpus: Sequence[Gpu] = ()
    compiler_cache: str | None = None  # names a cache that no other target reads


@dataclass(frozen=True)
class ProcessExit:
    """How the probe's process ended."""

    status: int
    out_of_memory: bool = False


@dataclass(frozen=True)
class Image:
    """An image, as the engine describes it."""

    id: str
    digest: str  # of its layers and settings
    platform: str
    user: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    entrypoint: tuple[str, ...] = ()
    shell: tuple[str, ...] = ()


class Host(Protocol):
    """The machine that jobs run on."""

    def machine(self) -> Machine: ...

    def gpus(self) -> Sequence[Gpu]: ...


@runtime_checkable
class LayerStore(Protocol):
    """Where cells are installed, a layer at a time."""

    @property
    def store(self) -> str:
        """Names this store, since one cache may serve several engines."""

    def refuses(self, recipe: Recipe) -> str | None:
        """Why the recipe can never be installed here."""

    def digest_of(self, image: str) -> str | None:
        """A base image's name by digest, where a registry gave it one."""

    def locate(self, layer: Layer, recipe: Recipe) -> str:
        """The layer's name in this store, whether or not it is there yet."""

    def has(self, name: str) -> bool: ...

    def install(self, layer: Layer, recipe: Recipe, output: Output) -> int:
        """Install one layer, after those that it needs. Returns the bytes that it adds."""

    def remove(self, name: str) -> bool:
        """Returns False when something else still depends on the layer."""

    def free_space(self) -> int | None: ...


@runtime_checkable
class ImageStore(Protocol):
    """Where the user's own images are."""

    def find_image(self, name: str) -> Image | None: ...

    def pull(self, name: str) -> None: ...

    def run_as_its_user(self, image: Image, command: Sequence[str], task: ProbeTask) -> str:
        """What the command prints, whatever its status. The task's files are in /job."""


class ProbeRunner(Protocol):
    """Runs the probe in a recipe's environment."""

    name: str

    def origin(self, recipe: Recipe) -> str:
        """What decides the environment besides the recipe, such as the base image's id."""

    def run(self, recipe: Recipe, task: ProbeTask, output: Output, into: Path) -> ProcessExit:
        """Run the probe, and put what it left under out/ into `into`."""

    def shell(self, recipe: Recipe, task: ProbeTask) -> int:
        """Run the probe on this terminal."""

    def cancel(self) -> None:
        """Stop all work now. Calls under way, and later ones, raise Cancelled."""


class Runner(Host, ProbeRunner, Protocol):
    """One that installs cells is a LayerStore too. Faults of the host are raised as RunFault."""


class InstallFailed(Exception):
    """An install step exited with an error; its output says why."""
