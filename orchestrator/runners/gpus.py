"""Finding GPUs through nvidia-smi."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import replace

from orchestrator.facts.gpus import capability_of
from orchestrator.runners.model import Gpu

# compute_cap needs driver 510, and an older nvidia-smi refuses the whole query.
QUERY = (
    "q='nvidia-smi --format=csv,noheader --query-gpu'; f=index,uuid,name,driver_version;"
    " { $q=$f,compute_cap 2>/dev/null || $q=$f; } &&"
    " { $q=uuid,memory.used,memory.free,compute_mode; nvidia-smi -L; }"
)
_MEMORY = re.compile(r"(GPU-\S+), (\d+) MiB, (\d+) MiB, (\w+)")
_LISTED = re.compile(r"GPU (\d+): ")
_SLICE = re.compile(r"\s+(MIG \S+)\s+Device\s+\d+: \(UUID: (MIG-\S+)\)")
_IDLE_MIB = 100  # the most that a GPU with no process on it shows as used


def parse_gpus(text: str) -> list[Gpu]:
    """The GPUs in the output of QUERY, and after them their MIG slices."""
    found: dict[str, Gpu] = {}
    free: dict[str | None, int] = {}
    parent = None
    for line in text.splitlines():
        fields = [field.strip() for field in line.split(",")]
        if len(fields) in (4, 5) and fields[0].isdigit():
            index, uuid, name, driver, *capability = fields
            known = capability[0] if capability and capability[0][:1].isdigit() else None
            found[index] = Gpu(index, name, known or capability_of(name), driver, uuid)
        elif memory := _MEMORY.match(line):
            uuid, used, unused, mode = memory.groups()
            taken = mode == "Prohibited" or (mode != "Default" and int(used) > _IDLE_MIB)
            free[uuid] = 0 if taken else int(unused) * 2**20
        elif listed := _LISTED.match(line):
            parent = found.get(listed[1])
        elif parent and (part := _SLICE.match(line)):
            name, uuid = f"{parent.name} {part[1]}", part[2]
            found[uuid] = replace(parent, id=uuid, name=name, uuid=uuid, slice_of=parent.uuid)
    return [replace(gpu, free_memory=free.get(gpu.uuid)) for gpu in found.values()]


def host_gpus() -> list[Gpu]:
    try:
        listing = subprocess.run(["sh", "-c", QUERY], capture_output=True, text=True, timeout=60)
    except subprocess.TimeoutExpired:
        return []
    return granted(parse_gpus(listing.stdout))


def pick(gpus: Sequence[Gpu], ids: Sequence[str]) -> list[Gpu]:
    """The GPUs that these ids name. Of an unknown one, nothing but the id is known."""
    return [replace(_named(gpus, wanted) or Gpu(wanted), id=wanted) for wanted in ids]


def _named(gpus: Sequence[Gpu], wanted: str) -> Gpu | None:
    # CUDA takes the start of a UUID for the whole.
    exact = [gpu for gpu in gpus if wanted in (gpu.id, gpu.uuid)]
    found = exact or [gpu for gpu in gpus if wanted and (gpu.uuid or "").startswith(wanted)]
    if len(found) == 1 or exact:
        return found[0]
    # A slice that nvidia-smi does not list by this id: 0:1, MIG-GPU-<uuid>/1/0, or a hidden one.
    whole = [gpu for gpu in gpus if not gpu.slice_of]
    parents = [gpu for gpu in whole if wanted.startswith((f"{gpu.id}:", f"MIG-{gpu.uuid}/"))]
    if wanted.startswith("MIG-") and len({gpu.name for gpu in whole}) == 1:
        parents += whole
    return replace(parents[0], uuid=None, slice_of=parents[0].uuid) if parents else None


def under_slurm() -> bool:
    return "SLURM_JOB_ID" in os.environ


def granted(gpus: Sequence[Gpu]) -> list[Gpu]:
    """The GPUs that CUDA_VISIBLE_DEVICES allows. If it is unset: all, or under Slurm none."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return [] if under_slurm() else list(gpus)
    ids = [name.strip() for name in visible.split(",")]
    return [gpu for gpu in pick(gpus, ids) if gpu.name or (gpus and gpu.id.startswith("MIG-"))]
