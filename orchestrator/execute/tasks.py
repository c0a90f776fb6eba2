"""What the probe is given for each stage of a job."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from orchestrator.config.model import SmokeCommand, SmokeTests
from orchestrator.core.cell import AXES, Cell, cuda_of
from orchestrator.core.check import CHECK_SPECS
from orchestrator.digests import digest
from orchestrator.execute.job import PROBE, Job, smoke_step
from orchestrator.execute.resources import JobLimits
from orchestrator.plan.model import uses_gpu
from orchestrator.probe.protocol import BuildRequest, Request, SmokeRequest, Source
from orchestrator.runners.model import ProbeTask

BUILD_TIMEOUT = 4 * 3600
SMOKE_TIMEOUT = 1800
CHECK_TIMEOUT = 180
_CHECKS_AND_IMPORT = len(CHECK_SPECS) + 3


def build_task(
    job: Job, needs: Sequence[Path], shares: JobLimits, afresh: bool = False
) -> ProbeTask:
    target, prepared = job.target, job.prepared
    on_gpu = uses_gpu(job.cell, target)
    request: BuildRequest = {
        **_request(job, "build"),
        **_source(job, prepared.tree is not None),
        "name": target.name,
        "command": target.build,
        "smoke_file": job.smoke_file if job.smoke_file in job.compiled_smoke_files else None,
        "afresh": afresh,
        "real_gpu": False,
        "run": None,
        "compile_jobs": shares.compile_jobs,
        "system": job.book.system(job.cell, job.apt),
        "audit": {"modules": target.modules, "arch": job.cell.arch, "device_code": on_gpu},
    }
    objects = digest(prepared.lineage or str(job.book.folder), target.name)[:16]
    files = _files(needs) | ({"source": prepared.tree} if prepared.tree else {})
    return ProbeTask(
        request,
        files | job.compiled_smoke_files,
        target.timeout or BUILD_TIMEOUT,
        shares.memory,
        target.network,
        compiler_cache=None if job.cell.image else objects,  # it needs our own ccache
    )


def smoke_task(
    job: Job, needs: Sequence[Path], wheels: Sequence[Path], device: str, shares: JobLimits
) -> ProbeTask:
    target, smoke = job.target, job.target.smoke
    each = target.timeout or (
        SMOKE_TIMEOUT if isinstance(smoke, SmokeCommand | SmokeTests) else CHECK_TIMEOUT
    )
    test: SmokeRequest = {
        **_source(job, job.has_build),
        "modules": target.modules,
        "devices": [device] if device in target.devices else [],
        "target_devices": target.devices,
        "smoke": smoke_step(target) or {},
        "forward_only": target.forward_only,
        "checks": CHECK_SPECS,
        "check_timeout": each,
    }
    files = _files(needs) | {f"wheels/{wheel.name}": wheel for wheel in wheels} | job.smoke_files
    if job.prepared.tree:
        files["source"] = job.prepared.tree
    request: Request = {**_request(job, "test"), "test": test}
    return ProbeTask(request, files, 60 + each * _CHECKS_AND_IMPORT, shares.memory, target.network)


def shell_task(
    job: Job, needs: Sequence[Path], wheels: Sequence[Path], shares: JobLimits, run: str | None
) -> ProbeTask:
    build = build_task(job, needs, shares)
    files = {**smoke_task(job, needs, wheels, "cpu", shares).files, **build.files}
    request = {**build.request, "action": "shell", "run": run}
    return replace(build, request=request, files=files, compiler_cache=None)


def _request(job: Job, action: str) -> Request:
    return {
        "action": action,
        "cuda": job.cell.device == "cuda",
        "expect": _expected_versions(job.cell),
        "env": job.target.env,
    }


def _source(job: Job, has_source: bool) -> Source:
    return {
        "has_source": has_source,
        "subdir": job.prepared.subdir,
        "package": job.prepared.package,
        "arch": job.cell.arch if uses_gpu(job.cell, job.target) else (),
    }


def _expected_versions(cell: Cell) -> dict[str, str | None]:
    if cell.image:
        return {"torch": cell.torch, "python": cell.python}  # `apt` may add a compiler
    expected: dict[str, str | None] = {axis: getattr(cell, axis) for axis in AXES}
    if cell.variant:
        expected["torch_cuda"] = None if cell.variant == "cpu" else cuda_of(cell.variant)
    return expected


def _files(needs: Sequence[Path]) -> dict[str, Path]:
    # Numbered, so that they are installed in the order of their needs.
    wheels = {f"needs/{number:03}-{wheel.name}": wheel for number, wheel in enumerate(needs)}
    return {"torchmatrix_probe": PROBE, **wheels}
