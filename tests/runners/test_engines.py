"""What each kind of engine is asked for. The engine is a mock, so no container runs here."""

import io
import json
import shutil
import tarfile
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from orchestrator.execute.health import examine
from orchestrator.recipe.model import Layer, Recipe
from orchestrator.runners import docker_container
from orchestrator.runners.docker_runner import DockerRunner
from orchestrator.runners.engine import Engine
from orchestrator.runners.model import Gpu, ProbeTask
from tests.project import ROOT

BASE = Layer("base", "A layer.", image="cuda:devel", commands=("true",))
CONTAINERD = {"DriverStatus": [["driver-type", "io.containerd.snapshotter.v1"]]}
DISCOVERED = {"DiscoveredDevices": [{"Source": "cdi", "ID": "nvidia.com/gpu=1"}]}
BY_CDI, BY_REQUEST = [("cdi", ["nvidia.com/gpu=1"])], [("", ["1"])]


def host_config(mock, gpus=("1",)):
    task = ProbeTask({}, gpus=[Gpu(each) for each in gpus])
    with docker_container.container(Engine(), "image", task, "test"):
        return mock.created()["HostConfig"]


def requests_of(config):
    return [(each["Driver"], each["DeviceIDs"]) for each in config.get("DeviceRequests") or []]


def install(mock):
    """The Dockerfile that the engine was sent, and the layer's name."""
    runner, recipe = DockerRunner("test", {}, None), Recipe(BASE, {}, "")
    runner.install(BASE, recipe, lambda chunk: None)
    with tarfile.open(fileobj=io.BytesIO(mock.asked("/build")[-1][1])) as context:
        return context.extractfile("Dockerfile").read().decode(), runner.locate(BASE, recipe)


@pytest.fixture
def disks(monkeypatch):
    """Free bytes, or an error, by folder. No other folder exists."""
    free = {}

    def usage(folder):
        if isinstance(found := free.get(str(folder), FileNotFoundError()), OSError):
            raise found
        return SimpleNamespace(free=found)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    return free


@pytest.mark.filterwarnings("ignore:docker-credential")
@pytest.mark.parametrize("helper", [None, "echo the keychain is locked; exit 1"])
def test_a_missing_or_locked_credential_store_stops_nothing(mock, programs, helper):
    (programs / "config.json").write_text(json.dumps({"credsStore": "ours"}))
    if helper:
        (programs / "docker-credential-ours").write_text(f"#!/bin/sh\n{helper}\n")
        (programs / "docker-credential-ours").chmod(0o755)
    assert "FROM cuda:devel" in install(mock)[0]
    assert len(mock.asked("/images/create")) == 1


def test_a_login_goes_to_a_pull_and_not_to_a_build(mock, programs):
    logins = {"auths": {"https://index.docker.io/v1/": {"auth": "bWU6c2VjcmV0"}}}
    (programs / "config.json").write_text(json.dumps(logins))
    install(mock)
    assert mock.asked("/images/create")[0][0]["X-Registry-Auth"]
    assert "X-Registry-Config" not in mock.asked("/build")[0][0]


def test_the_urllib3_that_can_stop_a_build_is_declared():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (wanted,) = (each for each in map(Requirement, declared) if each.name == "urllib3")
    assert list(wanted.specifier.filter(["1.26.20", "2.2.3", "2.3.0"])) == ["2.3.0"]


@pytest.mark.parametrize(
    ("info", "options"),
    [
        ({}, ["no-new-privileges"]),
        ({"DockerRootDir": "/var/snap/docker/common/var-lib-docker"}, []),
        ({"DockerRootDir": "/mnt/docker", "OperatingSystem": "Ubuntu Core 22"}, []),
    ],
)
def test_only_the_snap_goes_without_no_new_privileges(mock, info, options):
    mock.info |= info
    config = host_config(mock, ())
    assert (config["SecurityOpt"], config["CapDrop"]) == (options, ["ALL"])


def test_selinux_labels_are_dropped_only_to_reach_a_gpu(mock):
    assert "label=disable" not in host_config(mock)["SecurityOpt"]
    mock.info["SecurityOptions"] = ["name=seccomp,profile=default", "name=selinux"]
    assert host_config(mock)["SecurityOpt"] == ["no-new-privileges", "label=disable"]
    assert host_config(mock, ())["SecurityOpt"] == ["no-new-privileges"]


@pytest.mark.parametrize(
    ("info", "hook", "asked"),
    [
        ({}, False, BY_REQUEST),
        (DISCOVERED | {"ServerVersion": "28.3.0"}, False, BY_CDI),
        (DISCOVERED | {"ServerVersion": "28.3.0"}, True, BY_REQUEST),
        (DISCOVERED | {"ServerVersion": "29.2.0"}, False, BY_REQUEST),
        ({"DiscoveredDevices": [{"ID": "amd.com/gpu=0"}]}, False, BY_REQUEST),
        (DISCOVERED | {"Runtimes": {"nvidia": {}}}, False, []),
    ],
)
def test_a_gpu_is_asked_for_in_a_way_that_the_engine_serves(mock, monkeypatch, info, hook, asked):
    monkeypatch.setattr(shutil, "which", lambda name: hook)
    mock.info |= info
    config = host_config(mock)
    assert (requests_of(config), config.get("Runtime")) == (asked, None if asked else "nvidia")


def test_an_engine_that_lists_no_devices_has_its_cdi_folders_read(mock, monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    mock.info["CDISpecDirs"] = [str(tmp_path / "absent"), str(tmp_path)]
    assert requests_of(host_config(mock)) == BY_REQUEST
    (tmp_path / "nvidia.yaml").write_text("kind: nvidia.com/gpu")
    assert requests_of(host_config(mock)) == BY_CDI


def test_podman_gets_cdi_requests_and_keeps_its_ledger_between_runs(mock):
    mock.component = "Podman Engine"
    assert requests_of(host_config(mock)) == BY_CDI
    assert Engine().info["ID"] != Engine().info["ID"]
    assert DockerRunner("a", {}, None).store == DockerRunner("b", {}, None).store


def test_a_job_joins_the_group_of_devices_that_are_closed_to_others(mock, monkeypatch, tmp_path):
    monkeypatch.setattr(docker_container, "_DEVICES", tmp_path)
    (node := tmp_path / "nvidia0").touch()
    node.chmod(0o666)
    assert not host_config(mock).get("GroupAdd")
    node.chmod(0o660)
    assert host_config(mock)["GroupAdd"] == [str(node.stat().st_gid)]
    assert not host_config(mock, ()).get("GroupAdd")


def test_install_steps_get_no_gpu_from_a_default_nvidia_runtime(mock):
    plain, name = install(mock)
    mock.info["DefaultRuntime"] = "nvidia"
    text, same_name = install(mock)
    assert "NVIDIA" not in plain and name == same_name
    assert text.index('ENV NVIDIA_VISIBLE_DEVICES="void"') < text.index("RUN ")


@pytest.mark.parametrize(
    ("info", "free"),
    [
        ({}, 900),
        (CONTAINERD, 5),
        (CONTAINERD | {"Containerd": {"Address": "/run/user/1000/docker/containerd.sock"}}, 900),
        ({"DockerRootDir": "/big/100000.100000"}, 900),  # under userns-remap
        ({"DockerRootDir": "/in/a/virtual/machine"}, None),
    ],
)
def test_free_space_is_measured_where_images_go(mock, disks, info, free):
    disks |= {"/big": 900, "/var/lib/containerd": 5, "/big/100000.100000": PermissionError()}
    mock.info |= {"DockerRootDir": "/big"} | info
    assert DockerRunner("test", {}, None).free_space() == free


def test_in_containerds_store_an_image_counts_with_its_unpacked_files(mock):
    mock.images["layer:a"], mock.listed = {"Id": "a", "Size": 3}, [{"Id": "a", "Size": 11}]
    assert Engine().size_of("layer:a") == 3
    mock.info |= CONTAINERD
    assert Engine().size_of("layer:a") == 11


def test_doctor_pulls_only_when_asked_and_is_not_green_untried(mock, programs, monkeypatch):
    monkeypatch.setenv("TORCHMATRIX_CACHE", str(programs))
    mock.info["Runtimes"] = {"nvidia": {}}
    found = {each.subject: each for each in examine()}
    assert [found[name].ready for name in ("engine", "container", "gpu-runtime")] == [
        True,
        False,
        False,
    ]
    assert "--pull" in found["container"].detail
    assert not mock.asked("/images/create") and not mock.asked("/containers/create")

    found = {each.subject: each for each in examine(pull=True)}
    assert found["base-image"].ready and len(mock.asked("/images/create")) == 1
    assert not found["container"].ready and "no runtime here" in found["container"].detail
    assert mock.asked("/containers/made")  # its removal
