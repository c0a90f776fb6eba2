"""A connection to a Docker engine, whose every kind of failure becomes a RunFault."""

import contextlib
import shutil
import threading
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import docker
import requests
import urllib3

from orchestrator.core.errors import RunFault
from orchestrator.digests import digest
from orchestrator.versions import parts

_FAILURES = (
    docker.errors.DockerException,
    requests.RequestException,
    urllib3.exceptions.HTTPError,
    ConnectionError,
)
_GPU_WORDS = ("nvidia", "device driver", "cdi", "gpu")
_CONTAINERD_ROOT = Path("/var/lib/containerd")
_CONTAINERD_SOCKET = "/run/containerd/containerd.sock"
CDI_KIND = "nvidia.com/gpu"


class Engine:
    """The engine that DOCKER_HOST or the current Docker context names."""

    def __init__(self) -> None:
        self._threads = threading.local()

    @property
    def api(self) -> docker.APIClient:
        """This thread's client: one is not safe to share."""
        if not hasattr(self._threads, "api"):
            self._threads.api = self.connect()
        api: docker.APIClient = self._threads.api
        return api

    @staticmethod
    def connect() -> docker.APIClient:
        try:
            # Committing or removing gigabytes leaves the engine silent for minutes.
            return docker.from_env(timeout=1800).api
        except (*_FAILURES, OSError) as error:
            raise RunFault(
                "engine",
                f"no Docker engine answers ({error}). Start one, set DOCKER_HOST,"
                " or use `--runner local`, which needs none and isolates nothing.",
            ) from None

    @cached_property
    def info(self) -> dict[str, Any]:
        with engine_faults():
            return dict(self.api.info())

    @cached_property
    def is_podman(self) -> bool:
        with engine_faults():
            return any("Podman" in c["Name"] for c in self.api.version().get("Components") or [])

    @property
    def is_snap(self) -> bool:
        return "/var/snap/" in self.info["DockerRootDir"] or (
            self.info.get("OperatingSystem", "").startswith("Ubuntu Core")
        )

    @property
    def identity(self) -> str:
        """The same from run to run. Podman makes up a new ID each time that it is asked."""
        return digest(self.info["Name" if self.is_podman else "ID"], self.info["DockerRootDir"])

    @cached_property
    def gpu_route(self) -> Literal["runtime", "cdi", "request"]:
        """How a container gets a GPU: the nvidia runtime, a CDI request, or a `gpu` request."""
        if self.is_podman:  # it silently drops a `gpu` request
            return "cdi"
        if "nvidia" in self.info["Runtimes"]:
            return "runtime"
        # From 29.2 a `gpu` request tries CDI too. Before, it needs the toolkit's hook.
        hook = self.is_local and shutil.which("nvidia-container-runtime-hook")
        served = hook or parts(self.info["ServerVersion"]) >= (29, 2)
        return "cdi" if self.has_cdi_gpus and not served else "request"

    @property
    def has_cdi_gpus(self) -> bool:
        if devices := self.info.get("DiscoveredDevices"):
            return any(each["ID"].startswith(CDI_KIND) for each in devices)
        # Before 28.2, an engine says only where it looks.
        folders = (self.info.get("CDISpecDirs") or []) if self.is_local else []
        return any(any(Path(folder).glob("*nvidia*")) for folder in folders)

    def free_space(self) -> int | None:
        """Bytes free on the fullest disk that images go to. None if that is out of sight."""
        if not self.is_local:
            return None
        root = Path(self.info["DockerRootDir"])
        address = (self.info.get("Containerd") or {}).get("Address", _CONTAINERD_SOCKET)
        # The system's containerd keeps images in its own folder, wherever `data-root` points.
        apart = self._stores_in_containerd and address == _CONTAINERD_SOCKET
        found = map(_free_at, [root, _CONTAINERD_ROOT] if apart else [root])
        return min((free for free in found if free is not None), default=None)

    def size_of(self, name: str) -> int:
        """The bytes that an image takes on the disk, with those that it is made from."""
        image = self.image(name) or {}
        if image and self._stores_in_containerd:
            # There, inspecting counts the packed blobs only. The list counts the files too.
            with engine_faults():
                image = next((i for i in self.api.images() if i["Id"] == image["Id"]), image)
        return int(image.get("Size", 0))

    @property
    def _stores_in_containerd(self) -> bool:
        return "io.containerd.snapshotter" in str(self.info.get("DriverStatus"))

    @property
    def is_local(self) -> bool:
        return self.api.base_url == "http+docker://localhost"

    def image(self, name: str) -> dict[str, Any] | None:
        with engine_faults():
            try:
                return dict(self.api.inspect_image(name))
            except docker.errors.NotFound:
                return None


def _free_at(folder: Path) -> int | None:
    try:
        return shutil.disk_usage(folder).free
    except PermissionError:  # under `userns-remap` the root lies in a folder that is closed to us
        return _free_at(folder.parent) if folder.parent != folder else None
    except OSError:  # the engine is in a virtual machine, or we are in a container
        return None


@contextlib.contextmanager
def engine_faults(*, gpus: bool = False) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        said = str(getattr(error, "explanation", None) or error)
        raise RunFault(_cause(said.lower(), gpus), f"the Docker engine failed: {said}") from None


def _cause(said: str, gpus: bool) -> str:
    if "no space left" in said:
        return "disk-full"
    if gpus and "unsatisfied condition: cuda" in said:
        return "driver-too-old"
    return "gpu-runtime-missing" if gpus and any(word in said for word in _GPU_WORDS) else "engine"
