"""`doctor` on real engines. The GPU is a stand-in, so this proves only what the engine is asked."""

import io
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import pytest

from orchestrator.runners.docker_images import BASE_IMAGE
from tests.runners import nvidia_smi
from tests.system.private_engine import PrivateEngine

pytestmark = pytest.mark.engine
IN_A_CONTAINER = b"#!/bin/sh\necho 1, GPU-1abc, NVIDIA H100 PCIe, 550.54.14, 9.0\n"


def rows(project, *names):
    found = project.json("doctor")
    return [(found[name]["ready"], found[name]["detail"]) for name in names]


def test_a_container_really_starts(project):
    ((ready, detail),) = rows(project, "container")
    assert ready and "confined as a job is" in detail


@pytest.fixture(scope="module")
def engine():
    with tempfile.TemporaryDirectory() as folder:
        engine = PrivateEngine(Path(folder))
        try:
            engine.start()
            copy = 'docker save "$1" | docker -H "$2" load'
            subprocess.run(["sh", "-c", copy, "sh", BASE_IMAGE, engine.host], check=True)
            yield engine
        finally:
            engine.close()


def add_nvidia_smi(engine):
    """Into the image, in place of the one that a real runtime would mount."""
    member, buffer = tarfile.TarInfo("usr/bin/nvidia-smi"), io.BytesIO()
    member.size, member.mode = len(IN_A_CONTAINER), 0o755
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(member, io.BytesIO(IN_A_CONTAINER))
    container = engine.client().containers.create(BASE_IMAGE, "true")
    container.put_archive("/", buffer.getvalue())
    container.commit(*BASE_IMAGE.split(":"))
    container.remove()


@pytest.mark.slow
@pytest.mark.skipif(os.getuid() or not shutil.which("dockerd"), reason="needs root and dockerd")
def test_green_means_that_a_container_saw_the_gpu(engine, project, tmp_path):
    nvidia_smi.install(tmp_path, [nvidia_smi.gpu(free=10), nvidia_smi.gpu()])
    project.env |= {"DOCKER_HOST": engine.host, "PATH": f"{tmp_path}:{project.env['PATH']}"}
    container, runtime, gpu = rows(project, "container", "gpu-runtime", "gpu")
    assert (container[0], runtime[0], gpu[0]) == (True, False, True)
    assert "could not select device driver" in runtime[1]
    assert 'host: {driver: "550.54.14", gpu: "NVIDIA H100 PCIe"}' in gpu[1]

    engine.start("runtime")  # it is registered, and brings no driver
    ((ready, detail),) = rows(project, "gpu-runtime")
    assert not ready and "nvidia-smi: not found" in detail

    add_nvidia_smi(engine)
    assert rows(project, "gpu-runtime") == [
        (True, "a container saw NVIDIA H100 PCIe through the nvidia runtime")
    ]
    assert engine.visible_devices() == {"1"}
    assert not engine.client().containers.list(all=True)
