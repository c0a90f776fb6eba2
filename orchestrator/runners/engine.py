"""A connection to a Docker engine, whose every kind of failure becomes a RunFault."""

import contextlib
import threading
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import docker
import requests
import urllib3

from orchestrator.core.errors import RunFault

_FAILURES = (
    docker.errors.DockerException,
    requests.RequestException,
    urllib3.exceptions.HTTPError,
    ConnectionError,
)
_GPU_WORDS = ("nvidia", "device driver", "cdi", "gpu")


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

    @property
    def is_local(self) -> bool:
        return self.api.base_url == "http+docker://localhost"

    def image(self, name: str) -> dict[str, Any] | None:
        with engine_faults():
            try:
                return dict(self.api.inspect_image(name))
            except docker.errors.NotFound:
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
