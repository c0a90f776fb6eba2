"""The `train` check of a smoke step that is the project's own tests."""

import importlib
import os
import re
import sys
import tempfile
from functools import partial

from . import calls, contents, isolate, kernels, outcome, tensors
from .outcome import MYPY, log, native, text
from .raised import Raised
from .replay import Replays
from .suite_failures import UNAVAILABLE

if MYPY:
    from .protocol import Json, Outcome, SmokeRequest
    from .replay import Check, Isolated
    from .subject import Device

USAGE_ERROR = 4
COMPLAINT = re.compile(r"(?:^ERROR|: error|Exit): (.+)", re.MULTILINE)


class Suite(object):
    """A project's tests. They are `train`, and the other checks replay their calls to the op."""

    def __init__(self, work, libraries, request, isolated, notes):
        # type: (str, list[str], SmokeRequest, Isolated, list[str]) -> None
        self._work = work
        self._site = os.path.join(work, "site")
        # A target that is a smoke step alone tests the targets that it needs.
        self._libraries = libraries or contents.every_library(self._site)
        self._request = request
        self._isolated = isolated
        self._recorded = []  # type: list[Json]
        self.notes = notes  # for the result

    def check(self, name, check, device):
        # type: (str, Check, Device) -> Outcome
        """On each device, `train` comes first."""
        if name == "train":
            self._recorded = []
            return self._train(device)
        forward_only = self._request["forward_only"]
        replays = Replays(self._recorded, self._site, self._libraries, forward_only, self._isolated)
        result = replays.run(name, check, device)
        self.notes += replays.notes
        return result

    def _train(self, device):
        # type: (Device) -> Outcome
        arguments = [native(word) for word in self._request["smoke"]["pytest"]]
        options = [word for word in arguments if word.startswith("-")]
        by_folder = {}  # type: dict[str, list[str]]
        for word in arguments:
            found = None if word in options else self._find(word)
            if found:
                by_folder.setdefault(found[0], []).append(found[1])
            elif word not in options:
                reason = "no " + text(word) + " in the target's source or beside matrix.yaml"
                return outcome.check("fail", reason, cause=UNAVAILABLE)
        # Or pytest would look for its settings above the job's folder.
        contents.write(os.path.join(self._work, "pytest.ini"), "[pytest]\n")
        tests = []  # type: list[Json]
        for folder in sorted(by_folder):  # apart, since each may have a package named `tests`
            tests += self._confirmed(folder, options + by_folder[folder], device)
        self._recorded = [call for test in tests for call in test.get("calls", ())]
        return self._judge(tests, device)

    def _find(self, word):
        # type: (str) -> tuple[str, str] | None
        """The folder to run pytest in, and the path or node id from there."""
        name, separator, node = word.partition("::")
        source, smoke = (os.path.join(self._work, each) for each in ("source", "smoke"))
        subdir = os.path.normpath(os.path.join(source, native(self._request["subdir"])))
        for top, start, relative in (
            (source, subdir, name),
            (source, source, name),
            (smoke, smoke, name.replace("../", "")),
        ):
            path = os.path.normpath(os.path.join(start, relative))
            if _is_within(path, top) and os.path.exists(path):
                folder = start if _is_within(path, start) else top
                return folder, os.path.relpath(path, folder) + separator + node
        return None

    def _confirmed(self, folder, arguments, device):
        # type: (str, list[str], Device) -> list[Json]
        """Watching can upset a test that traces the op: one that fails only then is excused."""
        tests = self._run(folder, arguments, device, True)
        failures = [test for test in tests if test["status"] == "failed"]
        if not failures or failures[0]["cause"]:
            return tests
        log("== the tests again, unwatched")
        again = self._run(folder, arguments, device, False)
        confirmed = [test for test in again if test["status"] == "failed"]
        if confirmed:
            return confirmed
        log("== the tests a third time, watched")
        third = self._run(folder, arguments, device, True)
        upset = {test["name"] for test in third if test["status"] == "failed"}
        flaky = [test for test in failures if test["name"] not in upset]
        if flaky:
            self.notes.append(flaky[0]["name"] + " failed, and passed on a second run")
            return flaky
        self.notes.append(failures[0]["name"] + " fails only while the op's calls are watched")
        return [test for test in tests if test["status"] == "passed"] or again

    def _run(self, folder, arguments, device, watched):
        # type: (str, list[str], Device, bool) -> list[Json]
        """What became of each test, as `suite_plugin.Observer` tells it."""
        scratch = tempfile.mkdtemp(dir=self._work)
        start = partial(self._start_pytest, folder, arguments, device, scratch, watched)
        ending = isolate.call(start, self._request["check_timeout"])
        if ending.value and ending.value["stopped"]:
            return [_stopped(ending.value["stopped"], ending.output)]
        if ending.value:
            self.notes += set(ending.value.get("notes", ()))
            return list(ending.value["tests"])
        name = contents.read(scratch, "running") or "pytest"
        return [failed(name, ending.reason, ending.output, ending.cause)]

    def _start_pytest(self, folder, arguments, device, scratch, watched):
        # type: (str, list[str], Device, str, bool) -> Json
        os.chdir(folder)
        os.environ["TORCHMATRIX_DEVICE"] = str(device)
        if device == "cpu":
            os.environ["CUDA_VISIBLE_DEVICES"] = ""
        try:
            importlib.import_module("pytest")
        except ImportError:
            reason = "not installed in this Python; install it (" + Raised().headline() + ")"
            return {"tests": [failed("pytest", reason, None, UNAVAILABLE)], "stopped": 0}
        from . import suite_plugin

        if watched:
            calls.install(self._libraries)
        _prefer_built_packages(self._site, os.path.join(self._work, "source"))
        sys.path.append(folder)  # as under `python -m pytest`
        tensors.seed()
        return dict(suite_plugin.run(arguments, device, scratch, self._work), notes=kernels.notes)

    def _judge(self, tests, device):
        # type: (list[Json], Device) -> Outcome
        failures, passed, wanting, skipped = (
            [test for test in tests if test["status"] == status]
            for status in ("failed", "passed", "needs-gpu", "skipped")
        )
        if failures:
            first = failures[0]
            more = " (and {} more)".format(len(failures) - 1) if failures[1:] else ""
            reason = first["name"] + more + ": " + first["reason"]
            return outcome.check("fail", reason, first["output"] or reason, first["cause"])
        if not passed:
            return outcome.check("not-run", _why_none_passed(wanting, skipped))
        place = "GPU" if device.type == "cuda" else "CPU"
        idle = " ({} did not run)".format(len(wanting + skipped)) if wanting + skipped else ""
        counted = "{} of the project's tests passed{}".format(len(passed), idle)
        reached = [test for test in passed if test["ran"]]
        if not reached:
            return outcome.check(
                "not-run", "{}, but none ran the compiled code on the {}".format(counted, place)
            )
        if not self._request["forward_only"] and not any(test["trained"] for test in reached):
            return outcome.check(
                "not-run",
                "{}, but none took a gradient through the op on the {}; "
                "if it has none by design, set `forward_only: true`".format(counted, place),
            )
        self.notes.append("{}, and {} ran the op on the {}".format(counted, len(reached), place))
        return outcome.check("pass")


def failed(name, reason, output, cause=None):
    # type: (str, str, str | None, str | None) -> Json
    return dict(outcome.check("fail", reason, output, cause), status="failed", name=text(name))


def _stopped(status, output):
    # type: (int, str) -> Json
    """pytest gave up, and no test is to blame."""
    said = COMPLAINT.findall(output)
    reason = said[-1] if said else "exited with status {}".format(status)
    return failed("pytest", reason, output, UNAVAILABLE if status == USAGE_ERROR else None)


def _why_none_passed(wanting, skipped):
    # type: (list[Json], list[Json]) -> str
    if wanting:
        return "the tests need a GPU: " + text(wanting[0]["reason"])
    if skipped:
        return "every test was skipped: " + text(skipped[0]["reason"])
    return "pytest found no tests to run"


def _is_within(path, folder):
    # type: (str, str) -> bool
    return (path + os.sep).startswith(folder + os.sep)


def _prefer_built_packages(site, source):
    # type: (str, str) -> None
    """Import each package that the source has too, before pytest puts the source first on the path.

    Tests inside such a package are then imported as a part of the built one, which links to them.
    """
    os.environ["PY_IGNORE_IMPORTMISMATCH"] = "1"
    tops = [name + "/__init__.py" for name in os.listdir(site)] + os.listdir(site)
    built = contents.packages([name for name in tops if os.path.isfile(os.path.join(site, name))])
    names = {part for path in contents.files_under(source) for part in path.split("/")}
    for name in built:
        if name in names or name + ".py" in names:
            importlib.import_module(name)
