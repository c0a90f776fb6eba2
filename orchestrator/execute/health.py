"""What this host can do."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orchestrator.core.errors import TorchmatrixError
from orchestrator.execute.assembly import writable_cache
from orchestrator.facts.gpus import driver_supports
from orchestrator.facts.load import load_facts
from orchestrator.plan.model import DEFAULT_BASE
from orchestrator.runners.docker_images import BASE_IMAGE
from orchestrator.runners.engine import Engine
from orchestrator.runners.gpus import host_gpus
from orchestrator.runners.host import this_machine
from orchestrator.runners.model import Gpu

_ONE_CELL = 8 * 10**9


@dataclass(frozen=True)
class Ability:
    """One line of the report: whether something is ready, and what was found or is to be done."""

    subject: str
    ready: bool
    detail: str


def examine() -> list[Ability]:
    try:
        engine = list(_engine(Engine()))
    except TorchmatrixError as fault:
        engine = [Ability("engine", False, str(fault))]
    return [
        Ability("machine", True, this_machine().description),
        *engine,
        _gpu(host_gpus()),
        _disk(),
        _program("git", "`git` targets and patches"),
        _program("sbatch", "`--executor slurm`"),
    ]


def _disk() -> Ability:
    try:
        cache = writable_cache()
    except TorchmatrixError as error:
        return Ability("disk", False, str(error))
    free = shutil.disk_usage(next(each for each in (cache, *cache.parents) if each.exists())).free
    detail = f"{free / 1e9:.0f} GB free at {cache}; a cell takes 2 to 7"
    return Ability("disk", free > _ONE_CELL, detail)


def _engine(engine: Engine) -> Iterator[Ability]:
    info = engine.info
    about = f"Docker {info['ServerVersion']}, {info['Architecture']}, storage {info['Driver']}"
    yield Ability("engine", info["Architecture"] in ("x86_64", "amd64"), about)
    present = [name for name in (DEFAULT_BASE, BASE_IMAGE) if engine.image(name)]
    absent = f"{DEFAULT_BASE} will be pulled; with no registry, run `torchmatrix base`"
    yield Ability("base-image", bool(present), ", ".join(present) or absent)
    if "nvidia" in info["Runtimes"]:
        yield Ability("gpu-runtime", True, "GPUs attach through the nvidia runtime")
    elif info.get("DiscoveredDevices") or shutil.which("nvidia-container-runtime-hook"):
        yield Ability("gpu-runtime", True, "GPUs attach through a device request")
    else:
        yield Ability(
            "gpu-runtime", False, "none found; containers need NVIDIA's container toolkit"
        )


def _gpu(gpus: Sequence[Gpu]) -> Ability:
    if not gpus:
        return Ability("gpu", False, "none on this host: CUDA cells can be `built`, never `pass`")
    driver = gpus[0].driver or "0"
    usable = [cuda for cuda in load_facts().toolkits if driver_supports(driver, cuda)]
    names = ", ".join(f"{gpu.id}: {gpu.name} ({gpu.capability})" for gpu in gpus)
    newest = f", for CUDA up to {usable[-1]}" if usable else ""
    return Ability("gpu", True, f"{names}; driver {driver}{newest}")


def _program(name: str, use: str) -> Ability:
    found = shutil.which(name) is not None
    return Ability(name, found, f"for {use}" if found else f"not found; needed only for {use}")
