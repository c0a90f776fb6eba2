"""What every runner offers, and what it is asked to do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from orchestrator.recipe.model import Layer, Recipe

INSTALL_TIMEOUT = 2 * 3600  # for one layer
GPUS_PER_JOB = 2  # the second is for second-device

Output = Callable[[bytes], None]


class Cancelled(Exception):
    """The run was interrupted; the work in hand has no result."""


@dataclass(frozen=True)
class Gpu:
    id: str  # an index or a UUID
    name: str | None = None  # None, as are the rest, when nvidia-smi does not list it
    capability: str | None = None
    driver: str | None = None
    uuid: str | None = None


@dataclass(frozen=True)
class Machine:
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
    status: int
    out_of_memory: bool = False


class Runner(Protocol):
    """Faults of the engine or the host are raised as RunFault."""

    name: str

    @property
    def store(self) -> str:
        """Names the place where layers are kept: one cache may serve several engines."""

    def machine(self) -> Machine: ...

    def gpus(self) -> Sequence[Gpu]: ...

    def refuses(self, recipe: Recipe) -> str | None:
        """Why this runner can never install the recipe."""

    def origin(self, recipe: Recipe) -> str:
        """What decides the environment besides the recipe, such as the base image's id."""

    def digest_of(self, image: str) -> str | None:
        """The image's name by digest, where a registry gave it one."""

    def locate(self, layer: Layer, recipe: Recipe) -> str:
        """The layer's name in this runner's store, whether or not it is there yet."""

    def has(self, name: str) -> bool: ...

    def install(self, layer: Layer, recipe: Recipe, output: Output) -> int:
        """Install one layer, whose needs are there. Returns the bytes that it adds."""

    def remove(self, name: str) -> bool:
        """Returns False when something else still depends on the layer."""

    def free_space(self) -> int | None: ...

    def run(self, recipe: Recipe, task: ProbeTask, output: Output, into: Path) -> ProcessExit:
        """Run the probe, and put what it left under out/ into `into`."""

    def shell(self, recipe: Recipe, task: ProbeTask) -> int:
        """Run the probe on this terminal."""

    def cancel(self) -> None:
        """Stop all work now. Calls under way, and later ones, raise Cancelled."""


class InstallFailed(Exception):
    """An install step exited with an error; its output says why."""
