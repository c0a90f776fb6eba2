"""CUDA 11 and older: the runfile, the images of its time, and where the tools are fetched."""

import os
import subprocess
import sys

import pytest

from orchestrator.config.model import Host, Sources
from orchestrator.plan.model import DEFAULT_BASE
from orchestrator.recipe.dockerfile import dockerfile
from orchestrator.recipe.recipes import Recipes
from tests.plan.matrices import FACTS, cell, matrix
from tests.recipe import standin_toolkit

# Stands in for both micromamba and the curl that it installs.
MICROMAMBA = f"""#!/bin/sh
mkdir -p "$HOME/curl/bin"
cat > "$HOME/curl/bin/curl" <<'END'
#!{sys.executable}
import os, shutil, sys
shutil.copy(os.environ["SERVED"], sys.argv[sys.argv.index("--output") + 1])
END
chmod +x "$HOME/curl/bin/curl"
"""


def top_of(*values, sources=Sources(), **rest):  # noqa: B008
    return Recipes(matrix(sources=sources)).recipe(cell(*values, sources=sources, **rest)).top


def layers(*values, **rest):
    return {layer.name: layer for layer in top_of(*values, **rest).in_build_order()}


def unpack(folder, cuda, layer):
    (folder / "served").write_bytes(standin_toolkit.runfile(cuda))
    (folder / "home").mkdir()
    (folder / "micromamba").write_text(MICROMAMBA)
    (folder / "micromamba").chmod(0o755)
    script = " && ".join(layer.commands).replace("\n", " ").replace("/opt", str(folder))
    path = f"{folder}:{folder}/cuda/bin:{os.defpath}"
    env = {"HOME": folder / "home", "PATH": path, "SERVED": folder / "served"}
    return subprocess.run(["sh", "-c", script], env=env, capture_output=True, text=True)


@pytest.mark.parametrize("cuda", ["9.0", "10.0", "10.1", "10.2", "11.3"])
def test_each_generation_of_runfile_unpacks_to_one_toolkit(tmp_path, cuda):
    own = Sources(runfile="https://mirror.invalid/cuda-{cuda}.run")
    done = unpack(tmp_path, cuda, layers("auto", cuda, sources=own)["nvcc"])
    assert done.returncode == 0, done.stderr
    assert f"release {cuda}," in done.stdout
    found = {str(path.relative_to(tmp_path / "cuda")): path for path in tmp_path.glob("cuda/**/*")}
    assert {*standin_toolkit.CUBLAS, "include/cuda_runtime.h", "nvvm/bin/cicc"} <= found.keys()
    assert not {"bin/nsys", "doc"} & found.keys()
    assert all(path.stat().st_mode & 0o004 for path in found.values())  # jobs do not run as root


def test_a_download_that_is_not_nvidias_is_not_unpacked(tmp_path):
    done = unpack(tmp_path, "9.0", layers("1.1.0", "9.0")["nvcc"])
    assert done.returncode and "cuda.run: FAILED" in done.stdout
    assert not (tmp_path / "home/pkg").exists()


def test_the_default_for_an_old_gpu_needs_no_image_of_nvidias():
    text = dockerfile(top_of("1.1", host=Host("390.25", "GTX 1080 Ti", "6.1")), "")
    runfile = FACTS.toolkits["9.0"].runfile
    assert f"FROM {DEFAULT_BASE} AS tools" in text and "FROM ubuntu:16.04 AS base" in text
    assert runfile.url in text and runfile.sha256 in text and "apt_install g++-5" in text


def test_a_password_for_the_runfile_stays_out_of_the_dockerfile():
    own = Sources(runfile="https://me:hunter22@mirror.invalid/{cuda}.run")
    text = dockerfile(top_of("1.6.0", sources=own), "")
    assert "https://mirror.invalid/10.2.run" in text and "hunter22" not in text


@pytest.mark.parametrize(
    ("values", "sources", "image", "is_old"),
    [
        ("1.1.0 9.0", {"base_image": "mine"}, "mine", True),
        ("1.6.0 10.2", {"base_image": "mine"}, "mine", False),
        ("1.6.0 10.2", {"base_image": "mine:{cuda}"}, DEFAULT_BASE, True),
        ("1.6.0 10.2", {"base_image": "mine", "cuda": "image"}, DEFAULT_BASE, True),
        ("1.7.1 11.0", {"base_image": "pytorch/pytorch:1.7.1-cuda{cuda}"}, DEFAULT_BASE, True),
        ("1.7.1 11.0", {"base_image": "mine:{cuda}-ubuntu18.04"}, DEFAULT_BASE, True),
        ("1.7.1 11.0", {"base_image": "mine:{cuda}", "tools_image": "other"}, "other", True),
        ("2.0.1 11.8", {"base_image": "mine:{cuda}"}, "mine:11.8", False),
    ],
)
def test_the_tools_of_an_old_image_are_fetched_on_another(values, sources, image, is_old):
    found = layers(*values.split(), sources=Sources(**sources))
    assert found["tools"].image == image
    assert ("CONDA_OVERRIDE_GLIBC=2.17" in " ".join(found["tools"].commands)) == is_old
    if is_old and "gcc" in found:
        assert "sysroot_linux-64=2.17" in found["gcc"].commands[0]
