"""What `init` makes of each way to build an op."""

import pytest

from orchestrator.versions import parts
from tests.survey.repos import init, setup_py

KERNEL = "__global__ void k() {}"
CMAKE = "project(op LANGUAGES CXX CUDA)\nadd_library(op SHARED op.cu)"
GATED = """\
import torch
from torch.utils.cpp_extension import CppExtension, CUDAExtension
kind = CppExtension
if torch.cuda.is_available():
    kind = CUDAExtension
{}
setup(name="op", ext_modules=[kind("op", [])])
"""
LOAD = "from torch.utils.cpp_extension import load\n"


def devices(drafted):
    return {cell.device for cell in drafted.planned}


def cuda_setup(before):
    return {"setup.py": setup_py("CUDAExtension", before)}


@pytest.mark.parametrize(
    ("files", "tools"),
    [
        ({"CMakeLists.txt": CMAKE}, {"cmake"}),
        ({"CMakeLists.txt": "cmake_minimum_required(VERSION 2.8)\n" + CMAKE}, {"cmake<4"}),
        (
            {
                "CMakeLists.txt": CMAKE,
                "pyproject.toml": "[build-system]\nrequires = ['scikit-build-core']",
            },
            {"cmake", "scikit-build-core"},
        ),
        (
            {
                "csrc/CMakeLists.txt": CMAKE,
                "setup.py": "from torch.utils.cpp_extension import CUDA_HOME\n"
                "class BuildExtension: run(['cmake', 'csrc'])\nsetup(cmdclass=[BuildExtension])",
            },
            {"cmake"},
        ),
        ({"Makefile": "libop.so:\n\tnvcc -shared op.cu"}, set()),
        ({"setup.py": setup_py(before="os.system('make kernels')")}, set()),
        (
            {
                "op/loader.py": LOAD + "def plugin(name, files): return load(name, files)",
                "op/__init__.py": "",
            },
            set(),
        ),
    ],
)
def test_cuda_code_behind_another_tool_gets_cuda_cells(tmp_path, files, tools):
    drafted = init(tmp_path, files | {"op.cu": KERNEL})
    assert (devices(drafted), drafted.target.devices, drafted.warnings) == ({"cuda"}, ("cuda",), "")
    assert (drafted.target.source.path, drafted.target.modules) == (tmp_path, None)
    assert set(drafted.target.requirements) == tools


def test_ffi_scripts_belong_to_the_shell_script_that_runs_them(tmp_path):
    script = "from torch.utils.ffi import create_extension\ncreate_extension('_ext.a').build()"
    files = {"lib/make.sh": "nvcc -c a/k.cu\npython a/build.py", "lib/a/k.cu": KERNEL}
    drafted = init(tmp_path, files | {"lib/a/build.py": script, "lib/b/build.py": script})
    target = drafted.target
    assert (target.source.path, target.build) == (tmp_path / "lib", None)
    assert target.requirements == ("cffi",)
    assert ("cuda", "planned") in {(cell.device, cell.status) for cell in drafted.cells}


def test_cuda_code_that_nothing_builds_is_pointed_out(tmp_path):
    drafted = init(tmp_path, {"setup.py": setup_py(), "spare.cu": KERNEL})
    assert "spare.cu is CUDA code, but nothing" in drafted.warnings


@pytest.mark.parametrize(
    ("rest", "cpu_source", "wanted"),
    [
        ("else:\n    raise OSError('no CUDA')", "", ("cuda",)),
        ("assert torch.cuda.is_available()", "", ("cuda",)),
        ("else:\n    raise OSError('no CUDA')", 'AT_ERROR("Not implemented on CPU");', ("cuda",)),
        ("else:\n    raise OSError('no CUDA')", "for (;;) {}", ("cpu", "cuda")),
    ],
)
def test_a_build_that_stops_without_a_gpu_gets_no_cpu_cell(tmp_path, rest, cpu_source, wanted):
    sources = {"cpu/op.cpp": cpu_source} if cpu_source else {}
    drafted = init(tmp_path, {"setup.py": GATED.format(rest), **sources})
    assert (devices(drafted), drafted.target.devices, drafted.warnings) == ({"cuda"}, wanted, "")


def test_a_first_use_op_with_a_half_for_each_device_gets_both(tmp_path):
    code = LOAD + "a = load('a', ['a.cpp'])\nif torch.cuda.is_available():\n  load('b', ['b.cu'])"
    assert devices(init(tmp_path, {"op/__init__.py": code})) == {"cpu", "cuda"}


@pytest.mark.parametrize(
    ("line", "env"),
    [
        ("os.getenv('OP_FORCE_BUILD', 'FALSE') == 'TRUE'", {"OP_FORCE_BUILD": "TRUE"}),
        ("os.getenv('OP_BUILD_ALLOW_ERRORS', '1') == '1'", {"OP_BUILD_ALLOW_ERRORS": "0"}),
        ("os.getenv('OP_BUILD_ALLOW_ERRORS', '0') == '1'", {}),
        ("dict(use_scm_version=True)", {"SETUPTOOLS_SCM_PRETEND_VERSION": "0.0.0"}),
        ("torch.cuda.get_device_capability()", {}),
        ("assert torch.cuda.is_available() or os.getenv('OP_CUDA_ARCH')", {}),
    ],
)
def test_switches_that_force_a_real_build(tmp_path, line, env):
    drafted = init(tmp_path, cuda_setup(line))
    assert (dict(drafted.target.env), drafted.warnings) == (env, "")


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ('option(WITH_CUDA "Build kernels" OFF)', "-DWITH_CUDA=ON"),
        ('set(BACKEND "cpu" CACHE STRING "cpu or cuda")', "-DBACKEND=cuda"),
    ],
)
def test_cmake_is_told_to_build_the_cuda_code(tmp_path, line, option):
    drafted = init(tmp_path, {"CMakeLists.txt": f"{line}\nfind_package(Torch)", "op.cu": KERNEL})
    assert (dict(drafted.target.env), devices(drafted)) == ({"CMAKE_ARGS": option}, {"cuda"})


def test_only_a_build_that_downloads_gets_the_network(tmp_path):
    fetch = {"CMakeLists.txt": "find_package(Torch)\nFetchContent_Declare(x URL y)"}
    assert init(tmp_path / "a", fetch | {"setup.py": "setup()"}).target.network
    assert not init(tmp_path / "b", fetch | {"setup.py": setup_py()}).target.network
    assert init(tmp_path / "c", cuda_setup("run(['git', 'clone', URL])")).target.network


@pytest.mark.parametrize(
    ("before", "files"),
    [
        ("sources = ['../src/op.cpp']", {}),
        ("root = os.path.dirname(os.path.dirname(__file__))", {}),
        ("", {"ops/csrc/op.cpp": '#include "../../common.h"'}),
        ("", {"ops/__init__.py": "from . import op"}),
        ("dict(packages=find_packages())", {"ops/modules/__init__.py": "from .. import other"}),
        ("", {"ops/wrap.py": "import op, common\ndef f(x): return op.f(x)", "common.py": ""}),
        ("", {"net/wrap.py": "import op\ndef f(x): return op.f(x)"}),
    ],
)
def test_a_target_that_reaches_above_its_folder_starts_at_the_root(tmp_path, before, files):
    source = init(tmp_path, {"ops/setup.py": setup_py(before=before), **files}).target.source
    assert (source.path, source.subdir) == (tmp_path, "ops")


def test_a_library_that_must_be_built_first_is_pointed_out(tmp_path):
    files = {"binding/setup.py": setup_py(before="library_dirs = ['../build']")}
    assert "binding/setup.py:4 uses a library from ../build" in init(tmp_path, files).warnings


@pytest.mark.parametrize(
    ("inside", "is_named"), [({}, True), ({".gitkeep": ""}, True), ({"glm.hpp": ""}, False)]
)
def test_an_empty_submodule_is_named_if_the_build_uses_it(tmp_path, inside, is_named):
    files = {f"third_party/glm/{name}": text for name, text in inside.items()}
    files[".gitmodules"] = "[submodule 'a']\n\tpath = third_party/glm\n[b]\n\tpath = evaluation"
    warnings = init(tmp_path, files | cuda_setup("dirs = ['third_party/glm']")).warnings
    assert ("third_party/glm is empty" in warnings, "evaluation" in warnings) == (is_named, False)


@pytest.mark.parametrize(
    ("before", "limited"),
    [
        ("flags = ['-std=c++14']", True),
        ("standard = 14\nflags = [f'-std=c++{standard}']", True),
        ("flags = ['-std=c++%d' % 14]", True),
        ("name = 'c++14'\nflags = ['-O3', '-std=' + name]", True),
        ("flags = '-O3 -std=c++{}'.format(14).split()", True),
        ("if torch.version.hip:\n  f = ['-std=c++17']\nelse:\n  f = ['-std=c++14']", True),
        ("if torch.__version__ < '1.5':\n  f = ['-std=c++11']\nelse:\n  f = ['-std=c++14']", True),
        ("if os.getenv('BUILD_CUDA', 'FALSE') == 'TRUE':\n  f = ['-std=c++14']", True),
        ("if torch.__version__ < '2':\n  f = ['-std=c++14']", False),
        ("f = ['-std=c++14' if torch.__version__ < '2' else '-std=c++20']", False),
        ("if os.getenv('DEBUG', '0') == '1':\n  f = ['-std=c++14']", False),
        ("def mac(): return ['-std=c++14']\nif torch.backends.mps.is_available(): mac()", False),
    ],
)
def test_a_hard_coded_standard_is_a_ceiling(tmp_path, before, limited):
    newest = max(parts(cell.torch) for cell in init(tmp_path, cuda_setup(before)).cells)
    assert newest == (2, 0, 1) if limited else newest > (2, 14)


def test_cmake_counts_only_where_the_build_runs_it(tmp_path):
    cmake = {"CMakeLists.txt": "set(CMAKE_CXX_STANDARD 14)\nfind_package(Torch)"}
    assert "-std=c++14" in init(tmp_path / "a", cmake | {"setup.py": "setup()"}).text
    assert "-std=c++14" not in init(tmp_path / "b", cmake | {"setup.py": setup_py()}).text


@pytest.mark.parametrize(
    ("files", "limited"),
    [
        (cuda_setup("os.environ['TORCH_CUDA_ARCH_LIST'] = '3.7+PTX;7.0'"), True),
        (cuda_setup("go([f'-gencode=arch=compute_{n},code=sm_{n}' for n in (37, 80)])"), True),
        (cuda_setup("go(['-arch', 'sm_37'])"), True),
        ({"Makefile": "all:\n\tnvcc -arch=sm_37 op.cu", "op.cu": KERNEL}, True),
        ({"CMakeLists.txt": f"set(CMAKE_CUDA_ARCHITECTURES 37 70)\n{CMAKE}", "op.cu": ""}, True),
        (cuda_setup("if nvcc_version() < 12:\n  go(['-arch=sm_37'])"), False),
        (cuda_setup("old = ['-arch=sm_37']\nif unknown():\n  go(old)"), False),
        (cuda_setup("os.environ.setdefault('TORCH_CUDA_ARCH_LIST', '3.7')"), False),
    ],
)
def test_a_hard_coded_architecture_is_a_ceiling(tmp_path, files, limited):
    drafted = init(tmp_path, files)
    assert (max(parts(cell.cuda) for cell in drafted.cells) < (12,)) == limited
    assert (drafted.matrix.arch, drafted.warnings) == ((), "")


def test_a_build_for_one_kind_of_gpu_sets_arch(tmp_path):
    drafted = init(tmp_path, cuda_setup("go(['-gencode', 'arch=compute_90a,code=sm_90a'])"))
    assert (drafted.matrix.arch, drafted.planned) == (("9.0a",), list(drafted.cells))
