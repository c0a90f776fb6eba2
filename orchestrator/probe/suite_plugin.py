"""Runs pytest, 4.6 or later, in this process, and watches what each test does with the op."""

import os
import re
import sys

import pytest
import torch

from . import calls, contents, skip_reasons, tensors
from .outcome import MYPY, one_line
from .raised import Raised
from .replay import Recorder
from .suite import failed
from .suite_failures import WRONG_VALUES, wants_a_gpu

if MYPY:
    from collections.abc import Generator
    from typing import Any

    from .protocol import Json
    from .subject import Device

    Wrapper = Generator[None, Any, None]

# After the project's own options, so that these hold.
OPTIONS = [
    "--capture=no",  # what a crash prints must not be lost with pytest's buffers
    "--tb=short",
    "--color=no",
    "--maxfail=0",
    "--continue-on-collection-errors",
    "-Wignore::pytest.PytestWarning",
    "-Wignore:CUDA initialization",
    "-orequired_plugins=",
    "-ostrict_config=false",
    "-ostrict_markers=false",
]
# These run tests in other processes, where nothing watches them, or only measure.
OPTIONS += ["-pno:" + name for name in ("xdist", "xdist.looponfail", "pytest_forked", "pytest_cov")]
# Marks and settings of absent plugins would be errors under the first; the rest wait for a person.
UNWANTED = re.compile(r"--(strict(-markers|-config)?|pdb|trace|stepwise|sw)$")
RUNNER_FRAME = re.compile(r'  File "[^"]*/(_pytest|pluggy)/.*\n(    .*\n)*')
TEST_FILE = re.compile(r"(^|/)(tests?/|testing/|conftest\.py$|test\w*\.py$|\w+_test\.py$)")
INTERRUPTED = 2
NO_TESTS = 5


def run(arguments, device, scratch, work):
    # type: (list[str], Device, str, str) -> Json
    """The `tests`, and pytest's exit status as `stopped` if they do not account for it."""
    ours = ["--rootdir=" + os.getcwd()] + OPTIONS + arguments
    observer = Observer(device, scratch, work)
    sys.argv = ["pytest"]  # some tests parse it
    try:
        status = int(pytest.main(list(ours), plugins=[Settings(len(ours)), observer]))
    except pytest.skip.Exception:  # by a conftest.py
        status = NO_TESTS
    sys.stderr.flush()
    statuses = {test["status"] for test in observer.tests}
    # A node id in a file that cannot be collected is also a usage error.
    explained = "failed" in statuses or (status != INTERRUPTED and statuses - {"passed"})
    return {"tests": observer.tests, "stopped": 0 if explained or status == NO_TESTS else status}


class Settings(object):
    """Keeps the project's `addopts`, except for those of plugins that are not installed."""

    def __init__(self, ours):
        # type: (int) -> None
        self._ours = ours

    def pytest_addhooks(self, pluginmanager):
        # type: (Any) -> None
        load = pluginmanager.consider_pluginarg

        def load_if_present(name):
            # type: (str) -> None
            try:
                load(name)
            except (ImportError, pytest.UsageError):
                print("left out the plugin {}: {}".format(name, Raised().headline()))

        pluginmanager.consider_pluginarg = load_if_present

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config, parser, args):
        # type: (Any, Any, list[str]) -> Wrapper
        early_config.known_args_namespace.strict_config = False
        yield  # a conftest.py may add options
        groups = []  # type: list[list[str]]
        for word in args[: -self._ours]:
            if word.startswith("-"):
                groups.append([word])
            elif groups:
                groups[-1].append(word)
        kept = []  # type: list[str]
        for group in groups:
            known, unknown = parser.parse_known_and_unknown_args(group)
            if group[0] not in unknown and not UNWANTED.match(group[0]):
                kept += group[: len(group) - len(known.file_or_dir)]  # the step names the tests
        args[: -self._ours] = kept


class Observer(object):
    """`tests` has a `status` for each: `passed`, `failed`, `skipped` or `needs-gpu`."""

    def __init__(self, device, scratch, work):
        # type: (Device, str, str) -> None
        self.tests = []  # type: list[Json]
        self._device = device
        self._scratch = scratch
        self._site = os.path.join(work, "site")
        self._recorder = Recorder(device, scratch, work)
        self._setbacks = []  # type: list[Json]
        self._passed = False
        self._elsewhere = set()  # type: set[calls.Op]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self):
        # type: () -> Wrapper
        self._announce("conftest.py")
        result = yield
        if result.excinfo:
            self.tests.append(self._setback("conftest.py", result.excinfo))

    def pytest_collectstart(self, collector):
        # type: (Any) -> None
        self._announce(collector.nodeid or "pytest")

    def pytest_exception_interact(self, call, report):
        # type: (Any, Any) -> None
        if getattr(report, "when", "collect") == "collect":
            self.tests.append(self._setback(report.nodeid, call.excinfo._excinfo))

    def pytest_collectreport(self, report):
        # type: (Any) -> None
        if report.skipped:
            self.tests.append(_skipped(report))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        # type: (Any) -> Wrapper
        self._announce(item.nodeid)
        self._setbacks, self._passed = [], False
        self._elsewhere = set()
        with calls.Watch(self._device, on_op=self._note) as watch:
            yield
        ops = [op for op in watch.ops if op not in self._elsewhere]
        setbacks = sorted(self._setbacks, key=lambda each: each["status"] != "failed")
        if self._passed and all(each["status"] == "skipped" for each in setbacks):  # of subtests
            self.tests.append(
                {
                    "status": "passed",
                    "ran": watch.ran and bool(ops) and not watch.bypassed(),
                    "trained": watch.passed_gradient and any(op.passed for op in ops),
                    "calls": self._recorder.keep(ops),
                }
            )
        else:
            self._recorder.keep([])
            self.tests += setbacks[:1]

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        # type: (Any, Any) -> Wrapper
        report = (yield).get_result()
        if report.skipped:
            self._setbacks.append(_skipped(report))
        elif report.failed and call.excinfo:
            self._setbacks.append(self._setback(item.nodeid, call.excinfo._excinfo))
        elif report.failed:
            self._setbacks.append(failed(item.nodeid, report.longreprtext, report.longreprtext))
        elif report.when == "call":
            self._passed = True

    def _note(self, op):
        # type: (calls.Op) -> None
        """A kernel that takes addresses looks alike on any device, so the op's tensors decide."""
        given = tensors.within([op.args, op.kwargs])
        if given and not any(map(self._device.holds, given)):
            self._elsewhere.add(op)
        else:
            self._recorder.note(op)

    def _announce(self, name):
        # type: (str) -> None
        """For the parent, should this process die."""
        contents.write(os.path.join(self._scratch, "running"), name)

    def _setback(self, name, info):
        # type: (str, Any) -> Json
        raised = Raised(_unwrapped(info))
        if type(raised.error).__name__ in ("Skipped", "SkipTest"):  # by a conftest.py
            return {"status": "skipped", "reason": raised.headline()}
        reason, output = raised.headline(), RUNNER_FRAME.sub("", raised.traceback)
        if type(raised.error).__name__ == "CollectError":  # Python 2 has only pytest's account
            output = re.sub(r"(?m)^E {3}", "", raised.message)
            reason = output.strip().split("\n")[-1]
        if self._wants_a_gpu(raised, reason):
            return {"status": "needs-gpu", "reason": one_line(reason)}
        wrong = WRONG_VALUES.match(reason) and not self._is_a_guard(raised)
        return failed(name, reason, output, "wrong-result" if wrong else None)

    def _wants_a_gpu(self, raised, reason):
        # type: (Raised, str) -> bool
        said = (
            reason + "\n" + raised.source() if isinstance(raised.error, AssertionError) else reason
        )
        if wants_a_gpu(self._device, said):
            return True
        return self._device == "cpu" and (
            os.path.dirname(raised.frames[-1][0]) == os.path.dirname(torch.cuda.__file__)
            or bool(skip_reasons.for_exception("train", self._device, raised, "", []))
        )

    def _is_a_guard(self, raised):
        # type: (Raised) -> bool
        """An assertion of the op's or of torch's on its arguments, not a test's on the result."""
        path = raised.frames[-1][0]
        return isinstance(raised.error, AssertionError) and any(
            path.startswith(folder + os.sep) and not TEST_FILE.search(path[len(folder) :])
            for folder in (self._site, torch.__path__[0])
        )


def _unwrapped(info):
    # type: (Any) -> Any
    """The error of a conftest.py or a test file, which pytest wraps in one of its own."""
    error = info[1]
    if type(error).__name__ not in ("ConftestImportFailure", "CollectError"):
        return info
    inner = getattr(error, "__cause__", None) or getattr(error, "__context__", None)
    return (type(inner), inner, inner.__traceback__) if inner else getattr(error, "excinfo", info)


def _skipped(report):
    # type: (Any) -> Json
    why = report.longrepr[2] if isinstance(report.longrepr, tuple) else "expected to fail"
    return {"status": "skipped", "reason": one_line(re.sub("^Skipped: ", "", why))}
