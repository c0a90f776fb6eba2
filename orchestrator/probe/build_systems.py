"""The commands that build a folder whose target has no `build`, and the variables they read."""

import os
import re
import sys

from . import contents
from .outcome import MYPY, native

if MYPY:
    from collections.abc import Sequence

    from .protocol import BuildRequest

# setuptools comes first so that a setup.py written on distutils can make a wheel too.
_SETUP = """import os, sys, runpy, setuptools
def run_commands(self, run=setuptools.Distribution.run_commands):
    count = sum(len(getattr(each, "sources", ())) for each in self.ext_modules or ())
    if count:
        print("== %d files to compile" % count); sys.stdout.flush()
    return run(self)
setuptools.Distribution.run_commands = run_commands
from distutils.command.build_ext import build_ext
def run(self, run=build_ext.run):
    self.mkpath(self.build_temp)  # the object of ../src/op.c goes to a path through it
    return run(self)
build_ext.run = run
try:
    setuptools.Distribution().get_command_class("bdist_wheel")
except Exception:  # a fresh venv lacks `wheel`, so what is built is packed for it
    sys.argv[1:] = ["build", "--build-lib", os.environ["PIP_TARGET"]]
sys.argv[0] = "setup.py"; runpy.run_path("setup.py", run_name="__main__")
"""
_SCRIPTS = ("make.sh", "build.sh", "compile.sh")
_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_PACKAGING = ("setup.py", "setup.cfg", "pyproject.toml")
_PROJECT = re.compile(r"^\[(build-system|project|tool\.poetry)\]", re.M)
_PACKAGING_COMPILES = re.compile(
    r"ext.modules|Extension\(|cffi_modules|build_ext|skbuild|scikit.build|cmake|meson|maturin"
    r"|['\"]make\b|setup\(\s*\*\*",
    re.I,
)
_COMPILER = r"(?<![\w.-])(nvcc|gcc|[gc]\+\+|cc|NVCC|CXX|CC|cmake)(?![\w./+-])"
_SCRIPT_COMPILES = re.compile(
    r"^(?!\s*(echo|export)\b)[^#\n]*(%s(?!=)|(?<![\w.-])make(?![\w./-])" % _COMPILER
    + r"|\bpython[\d.]* +\S*build\w*\.py)",
    re.M,
)
_MAKEFILE_COMPILES = re.compile(r"^[^#\n]*(%s|build_ext|\.so\b)" % _COMPILER, re.M)
_INSTALL = re.compile(r"\bsetup\.py(?: +[\w-]+)*? +(?:install|develop)\b(?: +--user)?")
_FFI = re.compile(r"(?=.*\.(build|compile)\().*(\bcreate_extension\(|\.set_source\()", re.S)
_USUAL_TOOLKIT = r"/usr/local/cuda(?:-[\d.]+)?(?![\w-])"
_SWITCH = r"""["'](\w*(?:%s))["'](?:[^\n=]*?(?:==|\bin) *[\[({]?["'](\w+)["'])?"""
_FROM_SOURCE = "FORCE_BUILD|FORCE_COMPILE|BUILD_FROM_SOURCE|NO_PREBUILT"


def steps(source, request, env):
    # type: (str, BuildRequest, dict[str, str]) -> list[tuple[str, list[str]]]
    """Commands with their folders; none for a plain folder of Python files."""
    wheel = _wheel_step(source)
    if request["audit"]["modules"] == []:
        return wheel
    for name in _SCRIPTS:
        script = contents.read(source, name)
        compiles = _SCRIPT_COMPILES.search(script) or (not wheel and "setup.py" in script)
        # Beside a setup.py, only make.sh is by custom the way to build: the rest make releases.
        if compiles and (name == "make.sh" or not wheel):
            # An install would go into the cell's Python, which other jobs share.
            script = _INSTALL.sub("setup.py build_ext --inplace", script)
            script = _with_our_toolkit(script, env)
            return [(source, ["bash", "-c", script, name])]
    if wheel and _PACKAGING_COMPILES.search(
        "\n".join(contents.read(source, name) for name in _PACKAGING)
    ):
        return wheel
    return (_cmake_steps(source) or _make_step(source, env) or _ffi_steps(source)) + wheel


def unused_build_files(source):
    # type: (str) -> list[str]
    """Those in the folders below, to which `subdir` could lead."""
    names = _SCRIPTS + ("setup.py", "CMakeLists.txt", "Makefile")
    found = [path for path in contents.files_under(source) if os.path.basename(path) in names]
    return sorted((p for p in found if "/" in p and not p.startswith("doc")), key=len)


def switches(source, cuda):
    # type: (str, bool) -> dict[str, str]
    """The project's own variables that make it compile, where it would download or skip."""
    pattern = _SWITCH % (_FROM_SOURCE + ("|FORCE_CUDA" if cuda else ""))
    found = re.findall(pattern, contents.read(source, "setup.py"))
    off = ("", "0", "false", "no", "off")
    return {name: "1" if value.lower() in off else value for name, value in found}


def cmake_variables(archs):
    # type: (Sequence[str]) -> dict[str, str]
    """In the environment, so that they also reach a CMake that setup.py or pip starts."""
    folders = [os.path.abspath(entry) for entry in sys.path if entry]
    shares = [
        os.path.join(folder, package, "share", "cmake")
        for package in ("torch", "pybind11")
        for folder in folders
    ]
    prefixes = [os.environ.get("CMAKE_PREFIX_PATH", "")] + list(filter(os.path.isdir, shares))
    found = {
        "CMAKE_PREFIX_PATH": os.pathsep.join(filter(None, prefixes + [sys.prefix])),
        "CMAKE_POLICY_VERSION_MINIMUM": "3.5",  # CMake 4 refuses projects that ask for less
        "VERBOSE": "1",  # diagnosis reads the compiler's flags
    }
    toolkit = os.environ.get("CUDA_HOME")
    if archs:
        found["CUDAARCHS"] = ";".join(re.sub(r"\.|\+PTX", "", native(arch)) for arch in archs)
    if archs and toolkit:
        found.update(CUDACXX=toolkit + "/bin/nvcc", CUDA_PATH=toolkit, CUDAToolkit_ROOT=toolkit)
    return found


def _wheel_step(source):
    # type: (str) -> list[tuple[str, list[str]]]
    project = contents.read(source, "pyproject.toml")
    if (
        os.path.isfile(os.path.join(source, "setup.py"))
        and "scikit_build_core.build" not in project
    ):
        return [(source, [sys.executable, "-c", _SETUP, "bdist_wheel"])]
    if _PROJECT.search(project) or (project and "[metadata]" in contents.read(source, "setup.cfg")):
        return [(source, [sys.executable, "-m", "pip", "wheel", "--wheel-dir=dist", "."])]
    return []


def _cmake_steps(source):
    # type: (str) -> list[tuple[str, list[str]]]
    if not os.path.isfile(os.path.join(source, "CMakeLists.txt")):
        return []
    options = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON"]
    options += ["-D%s_EXECUTABLE=%s" % (n, sys.executable) for n in ("PYTHON", "Python", "Python3")]
    configure = (
        'cmake --no-warn-unused-cli -S . -B build "$@"'
        " ${CUDAARCHS:+-DCMAKE_CUDA_ARCHITECTURES=$CUDAARCHS} $CMAKE_ARGS"
    )
    return [(source, ["sh", "-c", configure + " && exec cmake --build build", "sh"] + options)]


def _make_step(source, env):
    # type: (str, dict[str, str]) -> list[tuple[str, list[str]]]
    makefile = "\n".join(contents.read(source, name) for name in _MAKEFILES)
    if not _MAKEFILE_COMPILES.search(makefile) or _INSTALL.search(makefile):
        return []
    settings = re.findall(r"^(\w+) *[:?]?= *(%s\S*) *$" % _USUAL_TOOLKIT, makefile, re.M)
    return [(source, ["make"] + [_with_our_toolkit("%s=%s" % each, env) for each in settings])]


def _ffi_steps(source):
    # type: (str) -> list[tuple[str, list[str]]]
    scripts = [
        os.path.split(os.path.join(source, path))
        for path in contents.files_under(source)
        if re.search(r"(^|/)\w*(build|ffi|compile)\w*\.py$", path)
        and not contents.STRAY.match(path.split("/")[0])
        and _FFI.match(contents.read(source, path))
    ]
    return [(folder, [sys.executable, name]) for folder, name in scripts]


def _with_our_toolkit(text, env):
    # type: (str, dict[str, str]) -> str
    return re.sub(_USUAL_TOOLKIT, lambda usual: env.get("CUDA_HOME", usual.group()), text)
