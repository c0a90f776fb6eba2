"""Cache keys. They name inputs only, so they are the same on every host."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from orchestrator.config.model import SmokeFile, Target
from orchestrator.digests import digest, digest_files
from orchestrator.targets.model import Prepared

PROBE = Path(__file__).parent.parent / "probe"
_BUILDING_FILES = ("build.py", "compiler_cache.py", "wheels.py", "audit.py")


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
        [target.name, prepared.digest, prepared.subdir],
        [sorted(target.env), target.build, target.network],
        [target.modules, "cuda" in target.devices],  # what the audit holds the wheel to
        list(arch),
        list(needs),
        probe_version(*_BUILDING_FILES),
    )


def smoke_key(build: str, target: Target, step: object, files: Mapping[str, Path]) -> str:
    """A check's key is this, with its device and, on a GPU, the model, count and driver."""
    placed = {place: digest_files([path]) for place, path in files.items()}
    return digest(build, step, placed, target.devices, target.forward_only, probe_version())


def smoke_paths(target: Target) -> tuple[Path, ...]:
    smoke = target.smoke
    if smoke is None:
        return ()
    return (smoke.file, *smoke.files) if isinstance(smoke, SmokeFile) else smoke.files
