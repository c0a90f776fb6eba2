"""Ops that compile on first use: a wheel of them from the build, and a watch on the checks."""

import ctypes
import json
import os
import re
import shutil
import subprocess
import sys

from . import audit, build, contents, load_calls, own_packages, prebuilt, wheels
from .outcome import MYPY, check, failure, log, native, text
from .raised import PROBE

if MYPY:
    from collections.abc import Sequence

    from .protocol import AuditRules, BuildRequest, Failure, Json, Record, SmokeRequest

PLAN = "first-use.json"
_MANIFEST = "ops.json"
_LATE = "torchmatrix_late_ops"
_MISSED = "The build did not compile what {place} loads on first use: {error}"
_UNREACHED = "nothing made that call"


def compile_ops(work, request, observed, files):
    # type: (str, BuildRequest, Json, list[str]) -> Json
    """Adds a wheel to out/wheels. Returns a `failure`, `notes`, and the rules for its `audit`."""
    site, rules = os.path.join(work, "site"), request["audit"].copy()
    has_libraries = bool(contents.libraries(site, files))
    plan = _plan(work, request, files, has_libraries)
    calls = load_calls.find(plan["search"])
    if not request["has_source"]:
        rules["modules"] = rules["modules"] or []
    if not calls:
        return {"failure": None, "notes": [], "audit": rules}
    if not has_libraries:  # beside libraries, lent sources would wake loaders that nothing uses
        own_packages.expose(work, files, request)
    reports = _run(work, plan, build.environment(work, request, observed))
    entries = prebuilt.journal(plan["into"])
    ops = [each for each in entries if each["state"] == "compiled"]
    names, cuda = sorted({each["name"] for each in ops}), any(each["cuda"] for each in ops)
    # A target with no source may be there to test the targets that it needs.
    excused = has_libraries if request["has_source"] else contents.every_library(site)
    excused = excused or request["audit"]["modules"] == []
    # What failed only with the GPU hidden is left to the checks on the CPU.
    broken = [each["broken"] for each in reports if each["broken"]]
    broken += [] if ops or excused else entries
    if broken:
        return {"failure": _compile_failure(broken[0]), "notes": [], "audit": rules}
    missed = _missed(calls, reports, entries, plan)
    owed = None
    if not excused and not ops:
        owed = missed[0] if missed else {"place": _place(calls[0], plan), "error": _UNREACHED}
    elif not excused and missed and plan["arch"] and not cuda:
        owed = missed[0]
    if ops or owed:
        imports = [each["module"] for each in reports if each.get("root") == text(site)]
        _pack(work, plan["into"], request["name"], {"ops": names, "imports": imports, "owed": owed})
    if rules["modules"] or owed:
        rules["modules"] = [name for name in rules["modules"] or () if ops and name not in names]
    if owed or not request["has_source"]:
        rules["device_code"] = rules["device_code"] and cuda
    notes = ["Compiled in the build, not on first use: " + ", ".join(names) + "."] if ops else []
    notes += [text(_MISSED).format(**each) for each in missed]
    return {"failure": None, "notes": notes, "audit": rules}


def _plan(work, request, files, has_libraries):
    # type: (str, BuildRequest, list[str], bool) -> Json
    site, smoke, source = (os.path.join(work, name) for name in ("site", "smoke", "source"))
    project = os.path.normpath(os.path.join(source, native(request["subdir"])))
    tops = sorted({native(name).split("/")[0] for name in files})
    search = [os.path.join(site, name) for name in tops if not contents.STRAY.match(name)]
    # Beside a wheel that has compiled code, a script that calls `load` is a second way to build.
    if request["has_source"] and not has_libraries and not load_calls.find(search):
        search = [project]
    file = request["smoke_file"] and os.path.join(work, native(request["smoke_file"]))
    package = prebuilt.PREFIX + re.sub(r"\W", "_", native(request["name"]))
    return {
        "search": search + [smoke],
        "path": [site, project, source, smoke],
        "fallbacks": [] if has_libraries else [site, project, source, smoke],
        "smoke": file,
        "arch": request["arch"],
        "real_gpu": request.get("real_gpu", False),
        "into": os.path.join(work, "first-use", package),
    }


def _run(work, plan, env):
    # type: (str, Json, dict[str, str]) -> list[Json]
    wheels.make_folder(plan["into"])
    path = os.path.join(work, PLAN)
    contents.write(path, json.dumps(plan))
    arch = env.get("TORCH_CUDA_ARCH_LIST") if plan["arch"] else None
    keep = {"into": plan["into"], "arch": arch, "folders": plan["fallbacks"], "verbose": True}
    argv = [sys.executable, "-u", "-B", "-m", str(__package__) + ".first_use_run"]
    subprocess.check_call(argv, cwd=work, env=dict(env, **{prebuilt.KEEP: json.dumps(keep)}))
    return list(json.loads(contents.read(path)))


def compile_error(folder, arch):
    # type: (str, list[str]) -> Json | None
    """An op that should have compiled and did not, even if its caller swallowed the error."""
    entries = prebuilt.journal(folder)
    compiled = {each["name"] for each in entries if each["state"] == "compiled"}
    for each in entries:
        if each["name"] not in compiled and each["sources"] and (arch or not each["cuda"]):
            return each
    return None


def _compile_failure(entry):
    # type: (Json) -> Failure
    """With no `output`, so that the cause is read from the compiler's lines in the log."""
    log(entry["error"])
    cause = "out-of-memory" if entry["state"] == "started" else None
    summary = entry["name"] + ", which compiles on first use, did not compile"
    return {"stage": "build", "cause": cause, "summary": summary}


def _missed(calls, reports, entries, plan):
    # type: (list[load_calls.Call], list[Json], list[Json], Json) -> list[Json]
    """Each `place` that may compile something later, with the `error` that kept the build away."""
    reached = [caller for each in entries for caller in each["callers"]]
    waiting = [
        {"place": _place(call, plan), "error": _UNREACHED}
        for call in calls
        if call.open and not any([text(path), name] in reached for path, name in call.through)
    ]
    stopped = [each for each in reports if each["error"] and not each["compiler_said"]]
    # A smoke file that stops is the checks' to judge, unless that kept it from a call.
    callers = [text(call.path) for call in calls]
    return [each for each in stopped if each["path"] in callers] + waiting


def _place(call, plan):
    # type: (load_calls.Call, Json) -> str
    base = next(folder for folder in plan["path"] if call.path.startswith(folder + os.sep))
    return text("{}:{}".format(os.path.relpath(call.path, base), call.node.lineno))


def _pack(work, folder, name, manifest):
    # type: (str, str, str, Json) -> None
    tree, package = os.path.split(folder)
    for each in os.listdir(folder):
        if each == prebuilt.JOURNAL:
            os.remove(os.path.join(folder, each))
        else:
            open(os.path.join(folder, each, "__init__.py"), "w").close()
    shutil.copyfile(os.path.join(PROBE, "prebuilt.py"), os.path.join(folder, "__init__.py"))
    contents.write(os.path.join(folder, _MANIFEST), json.dumps(manifest))
    contents.write(folder + ".pth", "import {0}; {0}.install()\n".format(package))
    packed = os.path.join(work, "first-use-wheel")
    wheels.make_folder(packed)
    wheels.pack(tree, name + "_first_use", packed)
    python = "cp%d%d" % sys.version_info[:2]
    tags = "-{0}-{0}{1}-".format(python, getattr(sys, "abiflags", "mu"))
    for path in wheels.wheels_in(packed):
        tied = re.sub(r"-py\d-none-", tags, os.path.basename(path))
        shutil.move(path, os.path.join(work, "out", "wheels", tied))


def stand_in_for_driver():
    # type: () -> None
    """A library that links libcuda must not fail to load just because this host has no GPU."""
    stub = os.path.join(os.environ.get("CUDA_HOME", ""), "lib64", "stubs", "libcuda.so")
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        if os.path.exists(stub):
            ctypes.CDLL(stub)


def watch(work, arch):
    # type: (str, Sequence[str]) -> str
    """Returns a folder for PYTHONPATH, with which every Python uses and keeps compiled ops."""
    folder, late = os.path.join(work, "startup"), os.path.join(work, "site", _LATE)
    wheels.make_folder(late)
    build.write_startup(folder, "install()")
    folders = [os.path.join(work, name) for name in ("site", "source")]
    keep = {"into": late, "arch": ";".join(arch), "folders": folders, "verbose": False}
    os.environ[prebuilt.KEEP] = json.dumps(keep)
    return folder


def _manifest(site, files):
    # type: (str, list[str]) -> Json
    """The target's `ops`, the modules that load them (`imports`), and a call still `owed`."""
    for name in map(native, files):
        if name.startswith(prebuilt.PREFIX) and os.path.basename(name) == _MANIFEST:
            return dict(json.loads(contents.read(site, name)))
    return {"ops": [], "imports": [], "owed": None}


def modules_to_import(site, files, named):
    # type: (str, list[str], Sequence[str] | None) -> Sequence[str] | None
    """`modules` may name an op, which only the modules that load it can import."""
    manifest = _manifest(site, files)
    if not manifest["ops"]:
        return named
    wanted = contents.compiled_modules(site, files) if named is None else named
    return [name for name in wanted if name not in manifest["ops"]] + list(manifest["imports"])


def late_libraries(site):
    # type: (str) -> list[str]
    """What the build missed, and the test stage has compiled so far; relative to `site`."""
    return [os.path.relpath(each, site) for each in contents.every_library(site + "/" + _LATE)]


def review(site, files, request, report):
    # type: (str, list[str], SmokeRequest, Record) -> Record
    """A test stage's report, held to what was compiled during it, or never."""
    entries, late = prebuilt.journal(os.path.join(site, _LATE)), late_libraries(site)
    results = [each for device in report["checks"].values() for each in device.values()]
    for each in results:
        if prebuilt.CUT_SHORT in (each["reason"] or ""):
            each.update(check("not-run", "an op compiles on first use, and " + prebuilt.CUT_SHORT))
    if entries:
        note = "Compiled during the checks, so not cached or pinned: {}."
        names = ", ".join(sorted({each["name"] for each in entries}))
        report["notes"] = report.get("notes", []) + [note.format(names)]
    owed = _manifest(site, files)["owed"]
    if report["failure"]:
        return report
    if late:
        cuda = any(each["cuda"] and each["state"] == "compiled" for each in entries)
        rules = {"modules": None, "arch": request["arch"], "device_code": cuda}  # type: AuditRules
        report["failure"] = audit.audit(site, late, rules)
    elif owed and not any(each["status"] == "fail" for each in results):
        report["failure"] = _never_compiled(owed, request)
    return report


def _never_compiled(owed, request):
    # type: (Json, SmokeRequest) -> Failure
    summary = text(_MISSED).format(**owed)
    needs_gpu = "output" not in owed or re.search(r"CUDA|NVIDIA", owed["error"])
    if needs_gpu and request["smoke"] and request["arch"] and "cuda" not in request["devices"]:
        return failure(
            "environment", "gpu-runtime-missing", summary + "; a GPU's checks may get there"
        )
    if "output" in owed:
        return failure("import", None, summary, owed["output"])
    return failure("build", "extension-not-built", summary + "; make it from a smoke file")
