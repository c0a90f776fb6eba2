"""A cell's status, its reason, and where its parts come from."""

import pytest

from orchestrator.config.model import Host, Sources
from orchestrator.plan.model import DEFAULT_BASE
from tests.plan.matrices import FACTS, cell, cells

PYPI = Sources(torch="pypi")
OWN_IMAGES = Sources(base_image="cuda:{cuda}")


@pytest.mark.parametrize(
    "values",
    [
        "2.4.1 12.1 12 3.11",
        "2.4.1 11.8 11 3.11.4",
        "2.16.0 13.2",
        "2.16.0 cpu 11",
        "1.1.0 cpu 7 3.7",
        "1.0.0 cpu auto 2.7",
        "1.11.0 11.3 10",
        "2.3.0 12.1 12",
        "2.10.0 12.8 14",
        "2.12.1 12.9 14",
        "1.6.0 10.2",
    ],
)
def test_planned_without_a_note(values):
    made = cell(*values.split())
    assert (made.status, made.reason, made.obtainable) == ("planned", None, True)


@pytest.mark.parametrize(
    ("values", "status", "words"),
    [
        ("9.0", "planned", "torch 9.0.0 is newer than the facts"),
        ("9.0 12.1 12 3.10", "planned", "newer than the facts"),
        ("2.16.0 19.0", "planned", "CUDA 19.0 is newer than the facts"),
        ("2.4.1 cpu 30", "planned", "gcc 30 is newer than the facts"),
        ("2.16.0 13.0", "planned", "not known to have a cu130 wheel"),
        ("1.6.0 cpu 7.4", "planned", "not known to have gcc 7.4"),
        (
            "2.4.1 cpu auto 3.13",
            "impossible",
            "Python 3.13: use Python 3.8, 3.9, 3.10, 3.11 or 3.12",
        ),
        ("2.4.1 13.0", "impossible", "only for 11.8, 12.1 and 12.4"),
        ("2.9.1 11.8", "impossible", "no wheel for CUDA 11.8"),
        ("1.0.1 12.1", "impossible", "no wheel for CUDA 12.1"),
        ("2.7 12.7", "impossible", "nearest: 12.6 and 12.8"),
        ("1.14", "impossible", "nearest: 1.13.1 and 2.0.0"),
        ("2.4.7", "impossible", "nearest: 2.4.1 and 2.5.0"),
        ("0.3.1", "impossible", "0.4.1"),
        ("1.12.1+cu113 11.6", "impossible", "goes with `cuda: 11.3`"),
        ("1.12.1+cu113 cpu", "impossible", "goes with `cuda: 11.3`"),
        ("2.4.1 12.1 13 3.13", "impossible", "Python 3.13"),
        ("1.12.1+cu115", "impossible", "no wheel of torch 1.12.1+cu115"),
        ("1.1.0 9.0 5.5", "unavailable", "no known image has it: use gcc 5"),
        ("1.1.0 cpu 5", "unavailable", "use gcc 7"),
        ("2.4.1 12.1 13", "unsupported", "nvcc 12.1 accepts gcc 12 at most: use gcc 12"),
        ("2.4.1 12.1 30", "unsupported", "use gcc 12"),
        ("2.4.1 cpu 8", "unsupported", "needs gcc 9 or newer: use gcc 9"),
        ("2.4.1 cpu 5", "unsupported", "conda-forge has no gcc 5"),
        ("2.16.0 cpu 11.2", "unsupported", "needs gcc 11.3 or newer"),
        ("2.0.1 11.8 5", "unsupported", "nvcc 11.8 needs gcc 6 or newer: use gcc 7"),
        ("0.4.1 9.0 6", "unsupported", "<tuple>): use gcc 5"),
        ("2.1 12.1 12", "unsupported", "pybind11): use gcc 11"),
        ("1.11.0 11.3 10.3", "unsupported", "<chrono>): use gcc 10"),
        ("1.11.0 11.5 11", "unsupported", "std::function): use gcc 10"),
        ("1.12.1 11.3 10", "unsupported", "use gcc 9"),
        ("2.2.2 12.1 12", "unsupported", "pybind11): use gcc 11"),
        ("2.11.0 12.8 14", "unsupported", "check refuses it): use gcc 13"),
        ("1.12.1 10.2 8", "unsupported", "check refuses it): use gcc 7"),
        ("1.10.2 11.3 6", "unsupported", "this torch's headers): use gcc 7"),
        ("2.10.0 13.3", "unsupported", "nvcc 13.3 with torch 2.10.0 is known to fail"),
        ("2.4.1 12.2", "planned", "for CUDA 12.1. torch allows another minor version; apex"),
        ("2.9.1 13.1", "planned", "the wheel of torch 2.9.1 for CUDA 13.0"),
        ("2.9.0 12.9", "planned", "not known to have a cu129 wheel"),
    ],
)
def test_status_and_reason(values, status, words):
    made = cell(*values.split())
    assert made.status == status
    assert words in made.reason


def test_a_limit_outranks_a_missing_source_and_mentions_it():
    made = cell("0.4.1", "9.0", "6", sources=Sources(cuda="image"))
    assert (made.status, made.obtainable) == ("unsupported", False)
    assert "No image of NVIDIA's" in made.reason
    assert cell("0.4.1", "9.0", "6", sources=OWN_IMAGES).obtainable


def test_an_old_driver_rules_out_every_later_cuda():
    made = cells(cuda=" ".join(FACTS.toolkits), host=Host(driver="390.25"))
    assert [each.cuda for each in made if each.status != "unsupported"] == ["8.0", "9.0"]
    assert all(
        "driver 390.25: use " in each.reason and "CUDA 9.0" in each.reason for each in made[2:]
    )
    assert cell("2.4.1", "cpu", host=Host(driver="390.25")).status == "planned"


@pytest.mark.parametrize(
    ("values", "rest", "status", "words"),
    [
        ("2.7 12.8", {"host": Host(driver="535.104.05")}, "planned", "minor-version"),
        ("1.13 11.7", {"host": Host(None, "H100", "9.0")}, "unsupported", "2.0.1 with CUDA 11.8"),
        ("2.7 12.8", {"host": Host(None, "V100", "7.0")}, "unsupported", "no code for the host's"),
        ("2.11 13.0", {"host": Host(None, "V100", "7.0")}, "unsupported", "use CUDA 12.6"),
        ("2.4 12.1", {"arch": ("12.0",)}, "unsupported", "`arch` 12.0: set `arch: [8.0]`; or"),
        ("2.4 12.1", {"arch": ("9.0",), "host": Host(None, "T4", "7.5")}, "unsupported", "[7.5]"),
        ("2.4.1 12.4", {"sources": PYPI}, "unavailable", "`sources.torch: pytorch`"),
        ("2.4.1 11.7", {"sources": PYPI}, "unavailable", "CUDA 12.1 only"),
        ("2.4.1 13.0", {"sources": PYPI}, "impossible", "no wheel for CUDA 13.0"),
        ("0.4.1 cpu", {"sources": PYPI}, "unavailable", "`sources.torch: pytorch`"),
        ("2.0.1 11.8", {"sources": Sources(cuda="conda")}, "unavailable", "cuda: runfile`"),
        ("2.0.1 11.8", {"sources": Sources(base_image="base")}, "planned", "`sources.cuda: image`"),
    ],
)
def test_host_arch_and_sources(values, rest, status, words):
    made = cell(*values.split(), **rest)
    assert made.status == status
    assert words in made.reason


@pytest.mark.parametrize(
    ("torch", "cuda", "source", "variant", "status"),
    [
        ("1.6.0", "cpu", "pypi", "cu102", "planned"),
        ("1.0.0", "cpu", "pypi", "cu90", "planned"),
        ("9.0", "cpu", "pypi", None, "planned"),
        ("1.6.0", "cpu", "pytorch", "cpu", "planned"),
        ("2.4.1", "12.4", "http://localhost/{variant}", "cu124", "planned"),
        ("2.4.1", "12.5", "pytorch", "cu124", "planned"),
        ("2.4.1", "12.5", "pypi", "cu121", "planned"),
        ("1.13.1", "11.8", "pypi", "cu117", "planned"),
    ],
)
def test_the_variant_is_the_wheel_that_gets_installed(torch, cuda, source, variant, status):
    made = cell(torch, cuda, sources=Sources(torch=source))
    assert (made.variant, made.status, made.obtainable) == (variant, status, True)


@pytest.mark.parametrize(
    ("cuda", "route", "base", "toolkit", "image"),
    [
        ("cpu", None, None, None, DEFAULT_BASE),
        ("cpu", None, "base", None, "base"),
        ("cpu", "image", "cuda:{cuda}", None, DEFAULT_BASE),
        ("12.1", None, None, "conda", DEFAULT_BASE),
        ("12.1", None, "base", "conda", "base"),
        ("12.1", None, "cuda:{cuda}", "conda", "cuda:12.1"),
        ("12.1", "image", None, "image", "nvidia/cuda:12.1.1-devel-ubuntu22.04"),
        ("11.8", None, None, "image", "nvidia/cuda:11.8.0-devel-ubuntu22.04"),
        ("11.8", None, "base", "image", "nvidia/cuda:11.8.0-devel-ubuntu22.04"),
        ("11.8", None, "cuda:{cuda}", "image", "cuda:11.8"),
        ("11.8", "image", "base", "image", "base"),
        ("11.8", "runfile", None, "runfile", DEFAULT_BASE),
        ("11.8", "runfile", "base", "runfile", "base"),
        ("12.1", "runfile", None, "conda", DEFAULT_BASE),
    ],
)
def test_toolkit_and_base_image(cuda, route, base, toolkit, image):
    made = cell("2.4.1", cuda, sources=Sources(cuda=route, base_image=base))
    assert (made.status, made.toolkit, made.base_image) == ("planned", toolkit, image)


def test_a_cuda_image_supplies_a_gcc_that_conda_lacks():
    old, usual = cells("0.4.1", "9.2", "4.9 7", sources=OWN_IMAGES)
    assert (old.status, old.gcc_from) == ("planned", "image")
    assert (usual.status, usual.gcc_from) == ("planned", "conda")


@pytest.mark.parametrize(
    ("values", "image", "gcc_from"),
    [
        ("1.1.0 9.0 4.9", "ubuntu:16.04", "image"),
        ("1.1.0 9.0 5.4", "ubuntu:16.04", "image"),
        ("1.4.0 9.2 6", "ubuntu:18.04", "image"),
        ("1.2.0 10.0 7", DEFAULT_BASE, "conda"),
        ("1.6.0 10.2 7", DEFAULT_BASE, "conda"),
        ("1.8.1 11.1 5", "ubuntu:16.04", "image"),
    ],
)
def test_an_old_toolkit_or_gcc_needs_no_image_of_nvidias(values, image, gcc_from):
    made = cell(*values.split())
    assert (made.status, made.reason, made.toolkit) == ("planned", None, "runfile")
    assert (made.base_image, made.gcc_from) == (image, gcc_from)


def test_every_toolkit_has_a_source_that_is_no_image():
    assert all(toolkit.on_conda or toolkit.runfile for toolkit in FACTS.toolkits.values())


def test_the_driver_must_suit_the_wheel_as_well_as_the_toolkit():
    made = cell("1.2.0", "9.0", host=Host(driver="390.25"))
    assert (made.variant, made.status) == ("cu92", "unsupported")
    assert made.reason.startswith("CUDA 9.2 needs driver 396.26")


def test_ptx_reaches_a_gpu_that_is_newer_than_the_toolkit():
    h100 = Host("535.104.05", "H100", "9.0")
    made = cell("1.10.2", "11.3", arch=("8.6+PTX",), host=h100)
    assert made.status == "planned"
    assert "its own kernels need torch 2.0.0+cu118 or later" in made.reason
    assert cell("1.10.2", "11.3", arch=("8.6",), host=h100).status == "unsupported"
    assert cell("2.0.1", arch=("8.6+PTX",), host=h100).cuda == "11.8"
