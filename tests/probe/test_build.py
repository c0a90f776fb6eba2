"""The build stage, with the small cell's Python and compilers. No project here imports torch."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import orchestrator.probe
from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.model import Context
from tests.probe.cell import write

pytestmark = pytest.mark.toolchain

STAGE = """
import json, os, sys
from torchmatrix_probe import build, wheels
work, request, observed = os.getcwd(), json.loads(sys.argv[1]), {"cxx11_abi": None}
record = build.build(work, request, observed)
if not record["failure"]:
    files = wheels.install(work + "/out/wheels", work + "/site")
    record["failure"], notes = build.audit_wheels(work, request, observed, files)
    record["notes"] += notes
json.dump(record, open("record.json", "w"))
"""
GOOD = "int two(void) { return 2; }\n"
BAD = "int two(void) { return undeclared; }\n"
SETUP = "import os\nfrom setuptools import setup, Extension\n"
LENIENT = """
from setuptools.command.build_ext import build_ext
class Lenient(build_ext):
    def build_extension(self, extension):
        try:
            build_ext.build_extension(self, extension)
        except Exception:
            pass
"""


@pytest.fixture
def built(cell_environ, tmp_path):
    work = tmp_path / "wörk"
    shutil.copytree(Path(orchestrator.probe.__file__).parent, work / "torchmatrix_probe")
    env = {name: value for name, value in cell_environ.items() if name != "CCACHE_DIR"}

    def run(source, modules=None, programs=(), **keys):
        write(work / "source", source)
        write(work / "bin", dict(programs))
        for name in programs:
            (work / "bin" / name).chmod(0o755)
        request = {"name": "op", "subdir": "", "command": None, "arch": [], "cuda": True}
        request |= {"env": [], "compile_jobs": 1}
        request["audit"] = {"modules": modules, "arch": [], "device_code": False}
        log = subprocess.check_output(
            ["python", "-c", STAGE, json.dumps(request | keys)],
            cwd=work,
            env=env | {"PATH": f"{work}/bin:{env['PATH']}"},
            text=True,
        )
        print(log)
        record = json.loads((work / "record.json").read_text())
        names = [n for w in work.glob("out/wheels/*") for n in zipfile.ZipFile(w).namelist()]
        files = {name.replace(".cpython-37m-x86_64-linux-gnu", "") for name in names}
        files = {name for name in files if "-info/" not in name}
        return SimpleNamespace(**record, files=files, log=log, source=work / "source")

    return run


def explained(build):
    context = Context(stage="build", hint=build.failure["cause"])
    return diagnose(build.failure.get("output") or build.log, context)


def test_a_makefile_builds_and_its_wheel_holds_what_the_import_needs(built):
    wrapper = "import ctypes, helpers\nctypes.CDLL('libk.so'); open('table.txt'); open('.env')"
    source = {"Makefile": "op/libk.so: k.c\n\t$(CC) -shared -fPIC k.c -o $@\n", "k.c": GOOD}
    source |= {"op/__init__.py": wrapper, "op/table.txt": "", "helpers.py": ""}
    source |= dict.fromkeys([".env", "op/.env", "op/x.npy", "data/table.txt", "model.py"], "")
    source["op/tests/table.txt"] = ""
    build = built(source | {"train.py": "import op  # needs libk"})
    assert build.failure is None
    assert build.files == {"op/__init__.py", "op/libk.so", "op/table.txt", "helpers.py"}


def test_make_sh_is_run_and_installs_nothing_into_the_cell(built):
    script = "gcc -c -fPIC k.c\r\npython setup.py build install\r\n"
    setup = (
        SETUP + "setup(name='op', ext_modules=[Extension('op', ['m.c'], extra_objects=['k.o'])])"
    )
    build = built({"make.sh": script, "setup.py": setup, "k.c": GOOD, "m.c": ""})
    assert (build.failure, build.files) == (None, {"op.so"})
    assert "running install" not in build.log


def test_ffi_scripts_run_in_their_own_folders(built):
    script = """import os
class create_extension:
    def build(self): os.system("mkdir _ext && gcc -shared -fPIC k.c -o _ext/_nms.so")
create_extension().build()
"""
    source = {"nms/build.py": script, "nms/k.c": GOOD, "setup.py": SETUP + "setup(name='det')"}
    build = built(source)
    assert build.failure is None
    assert "nms/_ext/_nms.so" in build.files


def test_cmake_is_given_torch_the_compilers_and_arch(built):
    cmake = (
        '#!/bin/sh\necho "$@" $CMAKE_PREFIX_PATH\nmkdir -p build\n$CC -shared k.c -o build/libk.so'
    )
    source = {"CMakeLists.txt": "", "k.c": GOOD, "pyproject.toml": "[tool.ruff]"}
    build = built(source, programs={"cmake": cmake}, arch=["8.0", "9.0a+PTX"])
    assert (build.failure, build.files) == (None, {"build/libk.so"})
    assert "-DCMAKE_CUDA_ARCHITECTURES=80;90a" in build.log
    assert "/torch/share/cmake" in build.log


def test_a_missing_cmake_is_named(built):
    build = built({"CMakeLists.txt": ""}, programs={"cmake": "#!/bin/sh\nPATH=/absent; cmake"})
    assert "Install cmake" in explained(build).advice


def test_a_missing_build_backend_is_named(built):
    project = "[build-system]\nrequires = ['x']\nbuild-backend = 'scikit_build_core.build'"
    assert "Install scikit_build_core" in explained(built({"pyproject.toml": project})).advice


def test_sources_may_lie_above_setup_py(built):
    setup = SETUP + "setup(name='op', ext_modules=[Extension('op', ['../src/k.c'])])"
    build = built({"bindings/setup.py": setup, "src/k.c": GOOD}, subdir="bindings")
    assert (build.failure, build.files) == (None, {"op.so"})
    assert "== 1 files to compile" in build.log


def test_a_library_may_be_put_above_the_folder_that_builds_it(built):
    source = {"csrc/make.sh": "gcc -shared k.c -o ../op/libk.so", "csrc/k.c": GOOD}
    build = built(source | {"op/__init__.py": ""}, subdir="csrc")
    assert (build.failure, build.files) == (None, {"op/__init__.py", "op/libk.so"})


def test_a_build_file_further_down_is_named(built):
    build = built({"lib/op/setup.py": "", "lib/__init__.py": ""})
    assert build.failure["cause"] == "extension-not-built"
    assert build.notes == ["To build lib/op/setup.py, set `subdir` to its folder."]


def test_a_command_stops_at_its_first_failing_line(built):
    assert built({"m.py": ""}, [], command="false\ntrue").failure["stage"] == "build"


def test_a_project_that_would_download_its_wheel_compiles(built):
    setup = SETUP + "assert os.getenv('OP_FORCE_BUILD', 'FALSE') == 'TRUE', 'would download'\n"
    setup += "setup(name='op', ext_modules=[Extension('op', ['k.c'])])"
    assert built({"setup.py": setup, "k.c": GOOD}).failure is None


def two_extensions(optional, more=""):
    both = f"[Extension('a', ['a.c']), Extension('b', ['b.c'], optional={optional})]"
    return SETUP + LENIENT + f"setup(name='op', ext_modules={both}, {more})"


@pytest.mark.parametrize(
    "files",
    [
        {"setup.py": two_extensions(True)},
        {"setup.py": two_extensions(False, "cmdclass={'build_ext': Lenient}")},
        {"make.sh": "gcc -shared -fPIC b.c -o libb.so\ngcc -shared -fPIC a.c -o liba.so"},
    ],
)
def test_a_swallowed_compile_error_fails_with_the_compilers_words(built, files):
    build = built(files | {"a.c": GOOD, "b.c": BAD})
    assert build.failure["stage"] == "build"
    assert explained(build).evidence.startswith("b.c:1:24: error:")


def test_code_that_modules_leaves_out_may_fail_to_compile(built):
    build = built({"setup.py": two_extensions(True), "a.c": GOOD, "b.c": BAD}, ["a"])
    assert build.failure is None
    assert "b.c:1:24: error:" in build.notes[0]


def test_a_feature_test_or_a_retry_is_no_swallowed_error(built):
    script = "gcc -c check_omp.c; gcc -shared a.c || gcc -Dundeclared=2 -shared a.c -o liba.so"
    build = built({"make.sh": script, "a.c": BAD, "check_omp.c": BAD})
    assert (build.failure, build.notes) == (None, [])


@pytest.fixture
def library(cell_environ, tmp_path):
    (tmp_path / "k.c").write_text(GOOD)
    subprocess.run(
        ["gcc", "-shared", "k.c", "-o", "k.so"], cwd=tmp_path, env=cell_environ, check=True
    )
    return (tmp_path / "k.so").read_bytes()


@pytest.mark.parametrize(("modules", "cause"), [(None, "extension-not-built"), ([], None)])
def test_a_committed_library_is_not_the_builds_work(built, library, modules, cause):
    build = built({"k.so": library, "m.py": "import ctypes; ctypes.CDLL('./k.so')"}, modules)
    assert (build.failure or {}).get("cause") == cause
    assert build.notes == ["The build did not compile k.so, which the source already held."]


def test_a_committed_library_that_is_compiled_again_is(built, library):
    build = built({"k.so": library, "k.c": GOOD, "make.sh": "gcc -shared k.c -o k.so"})
    assert (build.failure, build.notes) == (None, [])
