"""Builds the target's source into out/wheels."""

import os
import re
import shutil
import subprocess
import sys

from . import compiler_cache, pretend_gpu, wheels
from .outcome import native
from .raised import PROBE

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

# setuptools comes first so that a setup.py written on distutils can make a wheel too.
_SETUP = (
    "import sys, runpy, setuptools; sys.argv[0] = 'setup.py';"
    " runpy.run_path('setup.py', run_name='__main__')"
)
_QUESTIONS = "gpu-questions"


def variables(work, request):
    # type: (str, dict[str, Any]) -> dict[str, str]
    found = {
        "MAX_JOBS": str(request["compile_jobs"]),
        "CMAKE_BUILD_PARALLEL_LEVEL": str(request["compile_jobs"]),
        # For a `build` command that calls pip. Isolation would hide torch; pip reads 0 as "off".
        "PIP_NO_BUILD_ISOLATION": "0",
        "PIP_NO_DEPS": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_TARGET": os.path.join(work, "installed"),
    }
    if request["arch"]:
        found.update(FORCE_CUDA="1", TORCH_CUDA_ARCH_LIST=str(";".join(request["arch"])))
    found.update((native(name), native(value)) for name, value in request["env"])
    return found


def environment(work, request, observed):
    # type: (str, dict[str, Any], dict[str, Any]) -> dict[str, str]
    """Every variable that a compile runs with."""
    env = dict(os.environ, **compiler_cache.variables(work, request, observed))
    env.update(variables(work, request))
    if request["arch"] and not request.get("real_gpu"):
        folder = os.path.join(work, "pretend-gpu")
        wheels.make_folder(folder)
        shutil.copyfile(os.path.join(PROBE, "pretend_gpu.py"), folder + "/sitecustomize.py")
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, env.get("PYTHONPATH")]))
        env[pretend_gpu.CAPABILITIES] = " ".join(_capabilities(request["arch"]))
        env[pretend_gpu.QUESTIONS] = os.path.join(work, _QUESTIONS)
    return env


def notes(work):
    # type: (str) -> list[str]
    """What a reader should know of all that has run in `environment` so far."""
    path = os.path.join(work, _QUESTIONS)
    if not os.path.exists(path):
        return []
    with open(path) as file:
        asked = ", ".join(sorted(set(file.read().split())))
    return ["The build asked for a GPU (%s), and was answered from `arch`." % asked]


def _capabilities(archs):
    # type: (list[str]) -> list[str]
    """The oldest first: a build that asks about one GPU then has the best chance to serve all."""
    return sorted({str(re.split(r"[^\d.]", arch)[0]) for arch in archs}, key=float)


def build(work, request, observed):
    # type: (str, dict[str, Any], dict[str, Any]) -> dict[str, Any]
    source = os.path.join(work, "source", request["subdir"])
    output = os.path.join(work, "out", "wheels")
    wheels.make_folder(output)
    env = environment(work, request, observed)
    old_wheels = _wheels_under(source)
    argv = ["sh", "-c", request["command"]] if request["command"] else _default_command(source)
    print("== build")
    sys.stdout.flush()
    status = subprocess.call(argv, cwd=source, env=env) if argv else 0
    failure = None  # type: dict[str, str | None] | None
    if status:
        ending = "was killed by signal %d" % -status if status < 0 else "exited with %d" % status
        cause = "out-of-memory" if status == -9 else None
        failure = {"stage": "build", "cause": cause, "summary": "the build " + ending}
    else:
        made = [path for path in _wheels_under(source) if path not in old_wheels]
        _collect(made, [env["PIP_TARGET"], source], request["name"], output)
    return {"failure": failure, "compiled": compiler_cache.compiled(work), "notes": notes(work)}


def _default_command(source):
    # type: (str) -> list[str]
    """Nothing, for a plain folder of Python files."""
    if os.path.isfile(os.path.join(source, "setup.py")):
        return [sys.executable, "-c", _SETUP, "bdist_wheel"]
    if os.path.isfile(os.path.join(source, "pyproject.toml")):
        return [sys.executable, "-m", "pip", "wheel", "--verbose", "--wheel-dir=dist", "."]
    return []


def _wheels_under(source):
    # type: (str) -> list[str]
    return [path for parent, _, _ in os.walk(source) for path in wheels.wheels_in(parent)]


def _collect(made, trees, name, output):
    # type: (list[str], list[str], str, str) -> None
    """The new wheels; else what pip installed; else the tree, as built in place."""
    for path in made:
        shutil.copy(path, output)
    if not made:
        wheels.pack(next(filter(os.path.isdir, trees)), name, output)
