"""Runs the code that calls `load`, in the build's environment, as first-use.json says.

Each attempt has a process of its own. The libraries are kept by `prebuilt`.
"""

import ast
import importlib
import json
import os
import signal
import sys
import types
from functools import partial

import torch

from . import contents, isolate, load_calls, prebuilt
from .first_use import PLAN, compile_error, stand_in_for_driver
from .outcome import MYPY, log, native
from .raised import Raised
from .subject import Device, load_file

if MYPY:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Json

PATIENCE = 60  # seconds outside the compiler: a script may go on to train
MOST_STAND_INS = 30


def run(plan):
    # type: (Json) -> list[Json]
    calls = load_calls.find(plan["search"])
    jobs = []  # type: list[tuple[str, Callable[[Any], None]]]
    for path in sorted({call.path for call in calls}):
        own = [call for call in calls if call.path == path]
        if not all(call.forwards and not call.plain for call in own):
            jobs.append((path, partial(_make_calls, own)))
    if plan["smoke"]:
        waited_for = any(call.open for call in calls)
        jobs.append((plan["smoke"], partial(_forward, plan) if waited_for else lambda _: None))
    reports = []
    # The checks on the CPU see no GPU, and may ask for another op than those on a GPU do.
    for hide_gpu in (False, True) if plan["arch"] else (False,):
        for path, action in jobs:
            report = _report(plan, path, action, hide_gpu)
            if not hide_gpu:
                reports.append(dict(report, broken=compile_error(plan["into"], plan["arch"])))
                if reports[-1]["broken"]:
                    return reports
    return reports


def _report(plan, path, action, hide_gpu):
    # type: (Json, str, Callable[[Any], None], bool) -> Json
    """What a wheel declares is installed only after its build, so absent modules get stand-ins."""
    base = next(folder for folder in plan["path"] if path.startswith(folder + os.sep))
    place = os.path.relpath(path, base)
    log("== first use: " + place + (", with no GPU" if hide_gpu else ""))
    reports, before = [], prebuilt.journal(plan["into"])
    for root in _roots(path, base):
        absent = []  # type: list[str]
        while True:
            attempt = partial(_attempt, plan, path, root, action, absent, hide_gpu)
            ending = isolate.call(attempt, None)
            reason = ending.reason.replace("killed by SIGALRM", "it went on with other work")
            report = ending.value or {"error": reason, "output": ending.output}
            name = report.get("absent")
            if not name or name in absent or len(absent) == MOST_STAND_INS:
                break
            absent.append(name)
        new = [each for each in prebuilt.journal(plan["into"]) if each not in before]
        said = any(each["state"] == "failed" for each in new)
        reports.append(dict(report, path=path, place=place, compiler_said=said))
        if report["error"]:
            log(place + ": " + report["error"])
        if report.get("module") or not ending.value or compile_error(plan["into"], plan["arch"]):
            return reports[-1]
    return reports[0]


def _roots(path, base):
    # type: (str, str) -> list[str]
    """The folders from which the file may be meant to be imported."""
    root = os.path.dirname(path)
    while os.path.isfile(os.path.join(root, "__init__.py")):
        root = os.path.dirname(root)
    return [root] if root == base else [base, root]


def _attempt(plan, path, root, action, absent, hide_gpu):
    # type: (Json, str, str, Callable[[Any], None], list[str], bool) -> Json
    signal.alarm(PATIENCE)
    os.chdir(root)
    sys.argv = [path]
    sys.path[:0] = plan["path"] if root in plan["path"] else [root] + plan["path"]
    if hide_gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
        torch.cuda.is_available, torch.cuda.device_count = lambda: False, lambda: 0
    for name in absent:
        stand_in = importlib.import_module("unittest.mock").MagicMock(__path__=[], __spec__=None)
        sys.modules[name] = stand_in
    report = {"error": None}  # type: Json
    try:
        module = _import(path, root, path == plan["smoke"])
        report.update(module=module.__name__, root=root)
        action(module)
    except BaseException:
        raised = Raised()
        report.update(error=raised.headline(), output=raised.traceback)
        if type(raised.error).__name__ == "ModuleNotFoundError":
            name = getattr(raised.error, "name", None) or ""
            top = name.split(".")[0]
            own = any(_exists(os.path.join(folder, top)) for folder in [root] + plan["path"])
            report["absent"] = None if own else name
    return report


def _exists(stem):
    # type: (str) -> bool
    return os.path.isdir(stem) or os.path.isfile(stem + ".py")


def _import(path, root, is_smoke):
    # type: (str, str, bool) -> types.ModuleType
    if not is_smoke:
        parts = os.path.relpath(path, root)[: -len(".py")].split(os.sep)
        return importlib.import_module(".".join(p for p in parts if p != "__init__"))
    return load_file(path)


def _make_calls(calls, module):
    # type: (list[load_calls.Call], Any) -> None
    """Importing has made those outside functions. One that fails must not keep the rest back."""
    errors = []
    for call in calls:
        try:
            if call.plain and call.function != "main":
                getattr(module, str(call.function))()
            elif call.function and not call.forwards:
                _evaluate(call, dict(vars(module)))
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _evaluate(call, names):
    # type: (load_calls.Call, Json) -> None
    """Make the call alone, since its function wants arguments that we lack."""

    def value(node):
        # type: (Any) -> Any
        return eval(compile(ast.Expression(node), call.path, "eval"), names)

    for name in call.parameters:
        names.pop(name, None)
    steps = ast.parse("")
    steps.body = call.steps
    for test, wanted in call.guards:
        try:
            if bool(value(test)) != wanted:
                return
        except Exception:
            continue  # it turns on an argument, as `x.is_cuda` does
    eval(compile(steps, call.path, "exec"), names)
    value(call.node)


def _forward(plan, smoke):
    # type: (Json, Any) -> None
    model, inputs = smoke.build(
        Device("cuda" if plan["real_gpu"] and torch.cuda.is_available() else "cpu")
    )
    model(*(inputs if isinstance(inputs, (tuple, list)) else [inputs]))


def main():
    # type: () -> None
    path = os.path.abspath(PLAN)
    plan = json.loads(contents.read(path))
    plan.update({key: list(map(native, plan[key])) for key in ("search", "path")})
    plan["smoke"] = plan["smoke"] and native(plan["smoke"])
    sys.path[:] = [os.path.abspath(entry) for entry in sys.path]
    prebuilt.install()
    try:
        importlib.import_module("torch.utils.cpp_extension")  # once, for every attempt
    except Exception:
        log(Raised().headline())  # each attempt meets it again
    if plan["arch"] and not plan["real_gpu"]:
        stand_in_for_driver()
    reports = run(plan)
    contents.write(path, json.dumps(reports))


main()
