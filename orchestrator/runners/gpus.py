"""Finding GPUs through nvidia-smi."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import replace

from orchestrator.facts.gpus import capability_of
from orchestrator.runners.model import Gpu

# compute_cap needs driver 510, and an older nvidia-smi refuses the whole query.
QUERY = (
    "q='nvidia-smi --format=csv,noheader --query-gpu=index,uuid,name,driver_version';"
    " $q,compute_cap 2>/dev/null || $q"
)


def parse_gpus(text: str) -> list[Gpu]:
    found = []
    for line in text.splitlines():
        fields = [field.strip() for field in line.split(",")]
        if len(fields) in (4, 5) and fields[0].isdigit():
            index, uuid, name, driver, *capability = fields
            known = capability[0] if capability and capability[0][:1].isdigit() else None
            found.append(Gpu(index, name, known or capability_of(name), driver, uuid))
    return found


def host_gpus() -> list[Gpu]:
    try:
        listing = subprocess.run(["sh", "-c", QUERY], capture_output=True, text=True, timeout=60)
    except subprocess.TimeoutExpired:
        return []
    return granted(parse_gpus(listing.stdout))


def pick(gpus: Sequence[Gpu], ids: Sequence[str]) -> list[Gpu]:
    known = {name: gpu for gpu in gpus for name in (gpu.id, gpu.uuid)}
    return [replace(known.get(wanted, Gpu(wanted)), id=wanted) for wanted in ids]


def under_slurm() -> bool:
    return "SLURM_JOB_ID" in os.environ


def granted(gpus: Sequence[Gpu]) -> list[Gpu]:
    """The GPUs that CUDA_VISIBLE_DEVICES allows. If it is unset: all, or under Slurm none."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return [] if under_slurm() else list(gpus)
    ids = [name.strip() for name in visible.split(",")]
    return [gpu for gpu in pick(gpus, ids) if gpu.name or (gpus and gpu.id.startswith("MIG-"))]
