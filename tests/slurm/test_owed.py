from dataclasses import replace

import pytest

from orchestrator.config.load import load_matrix
from orchestrator.execute.assembly import Settings
from orchestrator.execute.job import Jobs
from orchestrator.execute.wheel_exchange import saved_key
from orchestrator.facts.load import load_facts
from orchestrator.plan.expand import make_plan
from orchestrator.results.model import Result
from orchestrator.results.records import Record, RecordCache
from orchestrator.slurm.cluster_run import PendingJobs
from orchestrator.slurm.request import Allocation, Request
from orchestrator.targets.fetch import Fetcher
from tests.project import TINY_TARGET

PLAIN = Request(Allocation(), Settings())
ONE_GPU = Request(Allocation(gpus=1), Settings())
TWO_GPUS = Request(Allocation(gpus=2), Settings())
ON_ONE_GPU = {"verdict": "built", "observed": {"gpu": "A100", "gpu_count": 1}}


@pytest.fixture
def owed(project, tmp_path):
    """What a CUDA cell owes, given how the results of `base` and `top` differ from a pass."""
    targets = {"base": TINY_TARGET, "top": TINY_TARGET | {"needs": ["base"]}}
    project.write_matrix(targets, {"torch": "2.4.1", "cuda": "12.1"})
    matrix = load_matrix(project.folder / "matrix.yaml")
    (cell,) = make_plan(matrix, load_facts()).cells
    jobs = Jobs(matrix, Fetcher(tmp_path / "cache", matrix.sources))
    RecordCache(tmp_path / "wheels").put(saved_key(jobs.named(cell, "base")), Record())

    def owed(request, base, top):
        results = {}
        for name, changes in {"base": base, "top": top}.items():
            if changes is not None:
                passed = Result(cell.id, "", "", "", "", name, "pass", runner="docker")
                current = replace(passed, inputs=jobs.named(cell, name).inputs)
                results[passed.job] = replace(current, **changes)
        ledger = PendingJobs(results, jobs, request, tmp_path)
        return " ".join(target.name for target in ledger.owed(cell, matrix.targets))

    return owed


@pytest.mark.parametrize(
    ("asked", "base", "top", "expected"),
    [
        (PLAIN, {}, {}, ""),
        (PLAIN, {}, {"verdict": "fail"}, ""),
        (PLAIN, {}, None, "top"),
        (PLAIN, {}, {"verdict": "error"}, "top"),
        (PLAIN, {"inputs": "older"}, {}, "base"),
        (PLAIN, {"runner": "local"}, {}, "base"),
        (replace(PLAIN, settings=Settings(force=True)), {}, {}, "base top"),
        (replace(PLAIN, save_wheels=True), {}, {}, "top"),
        (PLAIN, {"verdict": "built"}, {}, ""),
        (ONE_GPU, {"verdict": "built"}, {}, "base"),
        (ONE_GPU, ON_ONE_GPU, {}, ""),
        (TWO_GPUS, ON_ONE_GPU, {}, "base"),
        (PLAIN, {"verdict": "fail"}, {"verdict": "skipped"}, ""),
        (PLAIN, {"verdict": "error"}, {"verdict": "skipped"}, "base top"),
        (PLAIN, {}, {"verdict": "skipped"}, "top"),
    ],
)
def test_owed(owed, asked, base, top, expected):
    assert owed(asked, base, top) == expected
