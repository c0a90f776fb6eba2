"""Each way to build, in a real CUDA cell with no GPU."""

import socket

import pytest

from tests.probe.cell import write

pytestmark = [pytest.mark.toolchain, pytest.mark.slow]

CELL = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
KERNEL = "__global__ void k(float* x) { x[0] *= 2; }\nvoid launch(float* x) { k<<<1, 1>>>(x); }\n"
SETUP = """import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
{}
setup(name="op", ext_modules=extensions, cmdclass={{"build_ext": BuildExtension}})
"""
GATED = """assert torch.cuda.get_device_capability() == (8, 0)
extensions = [CUDAExtension("op", ["k.cu"])] if torch.cuda.is_available() else []"""
CMAKE = """cmake_minimum_required(VERSION 3.18)
project(op CXX CUDA)
include(FindCUDA/select_compute_arch)
cuda_detect_installed_gpus(found)
message("found GPUs:${found}.")
add_library(op SHARED k.cu)
"""
MAKE = "NVCC = /usr/local/cuda/bin/nvcc\nlibop.so:\n\t$(NVCC) -shared -Xcompiler -fPIC k.cu -o $@\n"
BACKEND = """[build-system]
requires = ["scikit-build-core"]
build-backend = "scikit_build_core.build"
[project]
name = "op"
version = "1"
"""
FETCH = """cmake_minimum_required(VERSION 3.18)
project(op NONE)
include(FetchContent)
FetchContent_Declare(dependency URL http://127.0.0.1:{}/dependency.tar.gz)
FetchContent_MakeAvailable(dependency)
"""


def test_each_kind_of_project_gets_its_verdict(local_project):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        projects = {
            "gated": {"setup.py": SETUP.format(GATED)},
            "uses-gpu": {"setup.py": SETUP.format("torch.zeros(1).cuda()")},
            "cmake": {
                "CMakeLists.txt": CMAKE
                + "find_package(Torch REQUIRED)\ntarget_link_libraries(op ${TORCH_LIBRARIES})\n"
            },
            "backend": {
                "CMakeLists.txt": CMAKE + "install(TARGETS op DESTINATION op)\n",
                "pyproject.toml": BACKEND,
            },
            "make": {"Makefile": MAKE},
            "swallowed": {
                "make.sh": "nvcc -c bad.cu\nnvcc -shared -Xcompiler -fPIC k.cu -o libop.so",
                "bad.cu": "__global__ void k() { undeclared(); }",
            },
            "downloads": {"CMakeLists.txt": FETCH.format(closed.getsockname()[1])},
        }
        for name, files in projects.items():
            write(local_project.folder / name, files | {"k.cu": KERNEL})
        targets = {name: {"path": name} for name in projects}
        tools = ["cmake", "scikit-build-core"]
        local_project.write_matrix(targets, CELL, arch=["8.0"], requirements=tools)
        results = local_project.run("--runner", "local", "--gpus", "none", status=None)
    assert {name: (each["verdict"], each["cause"]) for name, each in results.items()} == {
        **dict.fromkeys(["gated", "cmake", "backend", "make"], ("built", None)),
        "uses-gpu": ("error", "gpu-runtime-missing"),
        "swallowed": ("fail", "unknown"),
        "downloads": ("fail", "network-needed"),
    }
    assert "torch.cuda.is_available" in results["gated"]["notes"][0]
    assert "`build_gpu: true`" in results["uses-gpu"]["advice"]
    assert 'bad.cu(1): error: identifier "undeclared"' in results["swallowed"]["summary"]
    assert "device code: compute_80, sm_80" in local_project.log(results["backend"])
    assert "found GPUs: 8.0." in local_project.log(results["cmake"])
