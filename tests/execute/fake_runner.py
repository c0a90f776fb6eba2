"""A runner that installs nothing and counts what it is asked for. It proves wiring only."""

import json
import threading
from collections import Counter
from unittest import mock
from zipfile import ZipFile, ZipInfo

from orchestrator.api.session import Session
from orchestrator.digests import digest
from orchestrator.execute.assembly import RUNNERS
from orchestrator.execute.events import Events
from orchestrator.recipe.dockerfile import stage
from orchestrator.runners.model import Machine, ProcessExit

PASSING = {"train": {"status": "pass"}}


class FakeRunner:
    name = store = "fake"

    def __init__(self):
        self.layers, self.peak = {}, 0
        self.installs, self.tasks = Counter(), []
        self.found_gpus, self.base = [], "base-1"
        self.before_install = lambda layer, output: None
        self.answer = lambda task, record, output: None
        self._lock = threading.Lock()

    def machine(self):
        return Machine(4, 32 * 2**30, "a fake")

    def gpus(self):
        return self.found_gpus

    def refuses(self, recipe):
        return None

    def origin(self, recipe):
        return self.base

    def digest_of(self, image):
        return None

    def locate(self, layer, recipe):
        return f"{layer.name}-{digest(stage(layer, lambda need: self.locate(need, recipe)))}"

    def has(self, name):
        return name in self.layers

    def install(self, layer, recipe, output):
        assert all(self.has(self.locate(need, recipe)) for need in layer.needs)
        with self._lock:
            self.installs[layer.name] += 1
        self.before_install(layer, output)
        with self._lock:
            self.layers[self.locate(layer, recipe)] = layer.megabytes * 10**6
            self.peak = max(self.peak, sum(self.layers.values()))
        return layer.megabytes * 10**6

    def remove(self, name):
        with self._lock:
            self.layers.pop(name, None)
        return True

    def free_space(self):
        return None

    def run(self, recipe, task, output, into):
        assert self.has(self.locate(recipe.top, recipe))
        self.tasks.append(task)
        request = task.request
        record = {"failure": None, "observed": dict(request["expect"])}
        if request["action"] == "build":
            (into / "wheels").mkdir()
            with ZipFile(into / "wheels/op-1-py3-none-any.whl", "w") as wheel:
                wheel.writestr(ZipInfo("request.json"), json.dumps(request))
                wheel.writestr(ZipInfo("op-1.dist-info/RECORD"), "")
        else:
            record["checks"] = dict.fromkeys(request["test"]["devices"], PASSING)
        if ending := self.answer(task, record, output):
            return ending
        (into / "record.json").write_text(json.dumps(record))
        return ProcessExit(0)

    def cancel(self):
        pass

    def count(self, action):
        return sum(task.request["action"] == action for task in self.tasks)

    def run_matrix(self, project, reports=None, save_wheels=False, wheels_from=None, **settings):
        """Results in order; `tasks` then holds those of this run alone."""
        self.tasks = []
        with (
            mock.patch.dict(RUNNERS, docker=lambda *_: self),
            Session(project.folder / "matrix.yaml", events=Events(), **settings) as session,
        ):
            report = session.run(reports=reports, save_wheels=save_wheels, wheels_from=wheels_from)
        return sorted(report.results, key=lambda result: result.job)
