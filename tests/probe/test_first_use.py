"""Ops that compile on first use, through `check` in the small cell and `run` in a CUDA cell."""

import json
import subprocess
import zipfile

import pytest

from tests.probe.cell import write
from tests.project import ROOT, Project

pytestmark = pytest.mark.toolchain

CUDA = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
OP = """#include <Python.h>
#include "factor.h"
#define JOIN(a, b) a##b
#define INIT(name) JOIN(PyInit_, name)
static PyObject* scale(PyObject*, PyObject* x) {
    return PyObject_CallMethod(x, "mul", "i", FACTOR);
}
static PyMethodDef methods[] = {{"scale", scale, METH_O, 0}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "op", 0, -1, methods};
PyMODINIT_FUNC INIT(TORCH_EXTENSION_NAME)() { return PyModule_Create(&definition); }
"""
SOURCES = {"op.cpp": OP, "factor.h": "#ifndef FACTOR\n#define FACTOR 2\n#endif\n"}
HEAD = """import os, torch
from torch.utils.cpp_extension import load
here = os.path.dirname(__file__)
"""
AT_IMPORT = HEAD + "scale = load('op', [here + '/op.cpp']).scale\n"
BY_ARGUMENT = f"""{HEAD}
def scale(x, factor=2):
    return load('op', [here + '/op.cpp'], ['-DFACTOR=%d' % factor]).scale(x)
"""
# No reading of this finds the call.
HIDDEN = """import importlib, os
def scale(x):
    load = importlib.import_module('torch.utils.cpp' + '_extension').load
    return load('op', [os.path.dirname(__file__) + '/op.cpp']).scale(x)
"""
SMOKE = """import torch
from ops import scale
class Model(torch.nn.Linear):
    def forward(self, x):
        return scale(super().forward(x))
def build(device):
    return Model(2, 2).to(device), (torch.randn(2, 2, device=device),)
def check(device):
    assert scale(torch.ones(1)).item() == 2
"""
TARGET = {"path": "repo", "smoke": "smoke.py"}


def package(code, folder="repo/ops", **files):
    return {
        f"{folder}/{name}": text for name, text in {"__init__.py": code, **SOURCES, **files}.items()
    }


@pytest.fixture
def check(tmp_path, cell_environ):
    project = Project(
        tmp_path / "project", {**cell_environ, "TORCHMATRIX_CACHE": tmp_path / "cache"}
    )
    project.env["PYTHONPATH"] = str(ROOT)

    def run(files, target=TARGET, *arguments, **env):
        write(project.folder, files)
        project.write_matrix({"op": target}).env |= env
        (result,) = project.json("check", "--python", "python", *arguments, status=None)["results"]
        result["text"] = (project.folder / "reports/check" / result["log"]).read_text()
        print(result["text"])
        return result

    return run


def compiles(result):
    return result["text"].count("Building extension module")


def test_a_folder_is_compiled_once_and_its_wheel_serves_any_python(check, tmp_path, cell_environ):
    files = package(AT_IMPORT) | {"smoke.py": SMOKE}
    first = check(files, PYTHONOPTIMIZE="1")
    assert (first["verdict"], compiles(first)) == ("pass", 1)
    assert first["notes"] == ["Compiled in the build, not on first use: op."]

    edited = check({"smoke.py": SMOKE.replace("== 2", "== 3")}, PYTHONOPTIMIZE="1")
    assert (edited["verdict"], edited["cause"], edited["compiled"]) == ("fail", "wrong-result", 0)

    (wheel,) = (tmp_path / "cache").rglob("op_first_use-0-cp37-cp37m-linux_x86_64.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    code = f"import site; site.addsitedir('{tmp_path}/site'); import ops, torch;"
    argv = ["python", "-c", code + "print(ops.scale(torch.ones(1)).item())"]
    env = {**cell_environ, "CXX": "false", "TORCH_EXTENSIONS_DIR": tmp_path / "extensions"}
    repo = tmp_path / "project/repo"
    assert subprocess.check_output(argv, cwd=repo, env=env) == b"2.0\n"
    (repo / "ops/factor.h").write_text("#define FACTOR 3\n")
    assert subprocess.check_output(argv, cwd=repo, env=env | {"CXX": "g++"}) == b"3.0\n"


WRAPPER = """import importlib, os, torch.utils.cpp_extension
def plugin(name, sources, **options):
    folder = os.path.join(os.path.dirname(__file__), 'built', name)
    os.makedirs(folder, exist_ok=True)
    torch.utils.cpp_extension.load(name=name, sources=sources, build_directory=folder, **options)
    return importlib.import_module(name)
"""
LAZY = f"""{HEAD}import ctypes
from . import loader
def _init():
    return loader.plugin('op', ['ops/op.cpp'])
def scale(x):
    return _init().scale(x)
class Other:
    def forward(self, x):
        sources = [here + '/op.cpp']
        if x.is_cuda:
            load('library', sources, is_python_module=False)
"""
SETUP = """from setuptools import Extension, setup
ahead = Extension('ops.ahead', ['ops/op.cpp'], define_macros=[('TORCH_EXTENSION_NAME', 'ahead')])
setup(name='ops', version='1', packages=['ops'], package_data={'ops': ['*.cpp', '*.h']},
      ext_modules=[ahead])
"""


def test_lazy_calls_and_wrappers_are_compiled_beside_an_ordinary_extension(check):
    side_script = HEAD + "load('side', [here + '/setup.py'])"
    files = package(LAZY, **{"loader.py": WRAPPER}) | {"smoke.py": SMOKE}
    result = check(files | {"repo/setup.py": SETUP, "repo/jit.py": side_script})
    assert result["verdict"] == "pass"
    assert result["notes"] == ["Compiled in the build, not on first use: library, op."]


def test_a_compile_error_fails_the_build_even_if_it_is_swallowed(check):
    code = HEAD + "try:\n    load('op', [here + '/op.cpp'])\nexcept Exception:\n    pass\n"
    result = check(package(code, **{"op.cpp": "this is not C++;"}), {"path": "repo"})
    assert (result["verdict"], result["stage"]) == ("fail", "build")
    assert "op.cpp:1" in result["summary"]


def test_a_smoke_steps_files_are_compiled_and_a_command_uses_them(check):
    command = "python -c 'import ops, torch; assert ops.scale(torch.ones(1)) == 2'"
    target = {"smoke": {"command": command, "files": ["ops"]}}
    result = check(package(AT_IMPORT, "ops"), target)
    assert (result["verdict"], compiles(result)) == ("pass", 1)
    assert result["notes"] == ["Compiled in the build, not on first use: op."]


def test_an_op_that_a_check_compiles_is_noted(check):
    target = {"smoke": {"file": "smoke.py", "files": ["ops"]}}
    result = check(package(HIDDEN, "ops") | {"smoke.py": SMOKE}, target)
    assert result["verdict"] == "pass"
    assert result["notes"] == ["Compiled during the checks, so not cached or pinned: op."]


@pytest.mark.slow
def test_a_smoke_file_gives_the_arguments_that_a_call_needs(check):
    result = check(package(BY_ARGUMENT) | {"smoke.py": SMOKE})
    assert result["verdict"] == "pass"
    assert result["notes"] == ["Compiled in the build, not on first use: op."]
    alone = check({}, {"path": "repo"})
    assert (alone["verdict"], alone["cause"]) == ("fail", "extension-not-built")
    assert "ops/__init__.py:6" in alone["summary"]


@pytest.mark.slow
def test_a_path_that_is_the_package_itself(check):
    result = check(package(AT_IMPORT, "ops") | {"smoke.py": SMOKE}, TARGET | {"path": "ops"})
    assert result["verdict"] == "pass"
    assert result["notes"] == ["Compiled in the build, not on first use: op."]


@pytest.mark.slow
def test_a_wheel_that_packages_only_some_of_the_sources(check):
    setup = "from setuptools import setup\nsetup(name='ops', packages=['ops'], package_data=%r)"
    files = {"repo/setup.py": setup % {"ops": ["*.cpp"]}, "smoke.py": SMOKE}
    result = check(package(AT_IMPORT) | files)
    assert (result["verdict"], compiles(result)) == ("pass", 1)
    assert not any("during the checks" in note for note in result["notes"])
    assert any("ops/factor.h" in note for note in result["notes"])


@pytest.mark.slow
def test_a_missing_module_fails_the_import_and_not_the_compile(check):
    result = check(package("import absent.part\n" + AT_IMPORT), {"path": "repo"})
    assert (result["verdict"], result["stage"], compiles(result)) == ("fail", "import", 1)
    assert "absent" in result["summary"]


@pytest.mark.slow
def test_load_inline_in_a_smoke_file(check):
    source = json.dumps("torch::Tensor scale(torch::Tensor x) { return x * 2; }")
    inline = f"scale = load_inline('op', {source}, functions='scale').scale"
    smoke = SMOKE.replace(
        "from ops import scale", f"from torch.utils.cpp_extension import load_inline\n{inline}"
    )
    result = check({"smoke.py": smoke}, {"smoke": "smoke.py"})
    assert (result["verdict"], compiles(result)) == ("pass", 1)


@pytest.mark.slow
@pytest.mark.parametrize(("code", "stage"), [(AT_IMPORT, "build"), (HIDDEN, "smoke")])
def test_a_compile_that_never_ends_times_out_once(check, tmp_path, code, stage):
    compiler = tmp_path / "g++"
    compiler.write_text('#!/bin/sh\ncase "$*" in *op.cpp*) exec sleep 3000;; esac\nexec g++ "$@"\n')
    compiler.chmod(0o755)
    smoke = {"file": "smoke.py", "files": ["ops"]}
    target = {"smoke": smoke, "timeout": "20s", "env": {"CXX": str(compiler)}}
    result = check(package(code, "ops") | {"smoke.py": SMOKE}, target)
    assert (result["stage"], result["cause"]) == (stage, "timeout")
    later = [each for name, each in result["checks"].get("cpu", {}).items() if name != "train"]
    assert {each["status"] for each in later} == ({"not-run"} if stage == "smoke" else set())


GATED = f"""{HEAD}
os.environ['TORCH_CUDA_ARCH_LIST'] = ''
kernels = [here + '/kernel.cu'] if torch.cuda.is_available() else []
scale = load('op', [here + '/op.cpp'] + kernels).scale
"""


@pytest.mark.slow
def test_cuda_is_compiled_for_arch_with_no_gpu(local_project):
    kernel = {"kernel.cu": "__global__ void kernel(float* x) { *x = 1; }"}
    broken = package(GATED, "ops", **{"kernel.cu": "this is not CUDA;"})
    write(local_project.folder, package(GATED, **kernel) | broken | {"smoke.py": SMOKE})
    smoke = {"file": "smoke.py", "files": ["ops"]}
    targets = {"good": TARGET, "broken": {"smoke": smoke, "devices": ["cuda"]}}
    local_project.write_matrix(targets, CUDA, arch=["8.0"])
    results = local_project.run("--runner", "local", "--gpus", "none", status=1)
    good, bad = results["good"], results["broken"]
    assert (good["verdict"], good["checks"]["cpu"]["train"]["status"]) == ("built", "pass")
    assert "device code: sm_80" in local_project.log(good)
    assert not any("during the checks" in note for note in good["notes"])
    assert (bad["verdict"], bad["stage"]) == ("fail", "build")
