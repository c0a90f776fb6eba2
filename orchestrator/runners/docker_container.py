"""One job's container: no privileges, no host folder, files in and out by tar."""

import contextlib
import io
import json
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import docker

from orchestrator.archives import extract_tar
from orchestrator.core.errors import RunFault
from orchestrator.recipe.dockerfile import LABEL
from orchestrator.recipe.network import proxies
from orchestrator.runners.docker_images import install_network
from orchestrator.runners.engine import Engine, engine_faults
from orchestrator.runners.model import RUN_PROBE, ProbeTask

OWNER_LABEL = "torchmatrix.run"
_FOLDER = "job"
_NOBODY = 65534
_PROBE = ("python", *RUN_PROBE)


@contextlib.contextmanager
def container(
    engine: Engine,
    image: str,
    task: ProbeTask,
    owner: str,
    command: Sequence[str] = _PROBE,
    **more: Any,
) -> Iterator[str]:
    """Create the container with the task's files in it; remove it whatever happens."""
    limits: dict[str, Any] = {
        "network_mode": (install_network() or "default") if task.network else "none",
        "cap_drop": ["ALL"],
        "security_opt": ["no-new-privileges"],
        "mem_limit": task.memory,
        "memswap_limit": task.memory,
        "pids_limit": 4096,
        "shm_size": "1g",
        # Output is read by attaching: a rotating log driver silently loses some.
        "log_config": docker.types.LogConfig(type="none"),
    }
    variables = proxies() if task.network else {}
    ids = [gpu.id for gpu in task.gpus]
    if ids and "nvidia" in engine.info["Runtimes"]:
        limits["runtime"] = "nvidia"
    elif ids:
        limits["device_requests"] = [_device_request(engine, ids)]
    # CUDA images ask for every GPU, and for a driver newer than the one that they need.
    variables["NVIDIA_VISIBLE_DEVICES"] = ",".join(ids) or "void"
    variables |= {"NVIDIA_DRIVER_CAPABILITIES": "compute,utility", "NVIDIA_DISABLE_REQUIRE": "true"}
    if task.compiler_cache:
        volume = f"torchmatrix-ccache-{task.compiler_cache}"
        mount = docker.types.Mount("/ccache", volume, labels={LABEL: "true"})
        limits["mounts"], variables["CCACHE_DIR"] = [mount], "/ccache"
    api = engine.api
    created = api.create_container(
        image,
        list(command),
        entrypoint=[""],
        user=f"{_NOBODY}:{_NOBODY}",
        working_dir=f"/{_FOLDER}",
        environment=variables,
        labels={LABEL: "true", OWNER_LABEL: owner},
        host_config=api.create_host_config(**limits),
        use_config_proxy=task.network,
        **more,
    )["Id"]
    try:
        with tempfile.TemporaryFile() as archive:
            _pack(task, archive)
            api.put_archive(created, "/", archive)
        yield created
    finally:
        # With the engine gone this cannot work; the next run removes it.
        with contextlib.suppress(RunFault), engine_faults():
            api.remove_container(created, force=True)


def copy_out(engine: Engine, name: str, into: Path) -> None:
    try:
        chunks, _ = engine.api.get_archive(name, f"/{_FOLDER}/out")
    except docker.errors.NotFound:
        return
    with tempfile.TemporaryFile() as archive:
        archive.writelines(chunks)
        archive.seek(0)
        extract_tar(archive, into, strip=1, cause="environment-broken")


def _device_request(engine: Engine, ids: Sequence[str]) -> docker.types.DeviceRequest:
    components = engine.api.version().get("Components") or []
    if any("Podman" in component["Name"] for component in components):
        # Podman silently drops any other kind of request.
        names = [f"nvidia.com/gpu={each}" for each in ids]
        return docker.types.DeviceRequest(driver="cdi", device_ids=names)
    return docker.types.DeviceRequest(device_ids=list(ids), capabilities=[["gpu"]])


def _pack(task: ProbeTask, file: IO[bytes]) -> None:
    with tarfile.open(fileobj=file, mode="w") as archive:
        for folder in sorted({Path(), *(up for name in task.files for up in Path(name).parents)}):
            member = tarfile.TarInfo(f"{_FOLDER}/{folder}")
            member.type = tarfile.DIRTYPE
            archive.addfile(_owned(member))
        for name, path in task.files.items():
            archive.add(path.resolve(), f"{_FOLDER}/{name}", filter=_owned)
        request = json.dumps(task.request).encode()
        member = tarfile.TarInfo(f"{_FOLDER}/request.json")
        member.size = len(request)
        archive.addfile(_owned(member), io.BytesIO(request))
    file.seek(0)


def _owned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = _NOBODY
    member.uname = member.gname = ""
    member.mode = 0o755 if member.isdir() or member.mode & 0o100 else 0o644
    return member
