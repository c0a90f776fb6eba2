import subprocess

import pytest

from orchestrator.recipe.dockerfile import commands

CUDA_12 = [
    "nvidia/cuda_nvrtc/lib/libnvrtc.so.12",
    "nvidia/cuda_nvrtc/lib/libnvrtc-builtins.so.12.1",
    "nvidia/cuda_cupti/lib/libnvperf_host.so",
    "cusparselt/lib/libcusparseLt.so.0",
]
CUDA_13 = [
    "nvidia/cu13/lib/libnvrtc.so.13",
    "nvidia/cu13/lib/libnvJitLink.so.13",
    "nvidia/cudnn/lib/libcudnn_ops.so.9",
    "nvidia/nvshmem/lib/nvshmem_bootstrap_uid.so.3",
]
CELL = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
# Every library is opened as the linker would record it, in a process that has not loaded torch.
LOADS = r"""
import ctypes, glob, os, re, subprocess
libraries = glob.glob(os.environ["CUDA_HOME"] + "/lib64/lib*.so")
assert len(libraries) > 20
for path in libraries:
    dynamic = subprocess.check_output(["readelf", "-d", path], text=True)
    ctypes.CDLL(re.search(r"soname: \[(.+)\]", dynamic)[1], os.RTLD_LAZY)
nvrtc, program = ctypes.CDLL("libnvrtc.so.12"), ctypes.c_void_p()
nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"__global__ void k() {}", b"k.cu", 0, None, None)
assert nvrtc.nvrtcCompileProgram(program, 0, None) == 0
print("all loaded")
"""


def linked(folder, wheels):
    own = ["cuda/lib64/libcudart.so", "cuda/lib64/libcudart.so.12", "cuda/include/cuda.h"]
    for name in [*own, *(f"nvidia/{each}" for each in wheels)]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    folders = {name: folder / name for name in ("cuda", "nvidia")}
    script = " && ".join(commands("cuda-links", opt=folders)).replace("\n", " ")
    subprocess.run(["sh", "-c", script], check=True)
    return {path.name: path.read_text() for path in (folder / "cuda/lib64").iterdir()}


@pytest.mark.parametrize("wheels", [CUDA_12, CUDA_13, []])
def test_a_library_has_the_linkers_name_and_the_loaders(tmp_path, wheels):
    found = linked(tmp_path, [*wheels, "nvidia/cuda_runtime/lib/libcudart.so.12"])
    expected = {name: f"cuda/lib64/{name}" for name in ("libcudart.so", "libcudart.so.12")}
    for path in wheels:
        name = path.rpartition("/")[2]
        expected[name] = expected[name.partition(".")[0] + ".so"] = f"nvidia/{path}"
    assert found == expected


@pytest.mark.slow
@pytest.mark.toolchain
def test_every_library_of_a_real_toolkit_loads(local_project):
    (local_project.folder / "loads.py").write_text(LOADS)
    target = {"smoke": {"command": "python loads.py", "files": ["loads.py"]}, "devices": ["cpu"]}
    local_project.write_matrix({"loads": target}, CELL, arch=["8.0"])
    result = local_project.run("--runner", "local")["loads"]
    assert "all loaded\n" in local_project.log(result)
