"""Cache keys. They name inputs only, so they are the same on every host."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from orchestrator.config.model import Target
from orchestrator.core.check import CHECK_SPECS
from orchestrator.digests import digest, digest_files
from orchestrator.targets.hashing import fingerprints
from orchestrator.targets.listing import list_stored
from orchestrator.targets.model import Prepared

PROBE = Path(__file__).parent.parent / "probe"


@cache
def probe_version(*names: str) -> str:
    return digest_files([PROBE / name for name in names] or [PROBE])


def build_key(
    environment: str, prepared: Prepared, arch: Sequence[str], needs: Sequence[str]
) -> str:
    """`environment` covers requirements, and the source's digest covers its patches."""
    target = prepared.target
    return digest(
        environment,
        [target.name, prepared.digest, prepared.subdir, prepared.package],
        [sorted(target.env), target.build, target.network, target.build_gpu],
        [target.modules, "cuda" in target.devices],  # what the audit holds the wheel to
        list(arch),
        list(needs),
        probe_version(),  # all of it, since a build may import any part
    )


def smoke_key(build: str, target: Target, step: object, files: Mapping[str, Path]) -> str:
    """A check's key is this, with its device and, on a GPU, the model, count and driver."""
    placed = {place: fingerprints(list_stored(path)) for place, path in files.items()}
    checks = CHECK_SPECS, probe_version()
    return digest(build, step, placed, target.devices, target.forward_only, checks)
