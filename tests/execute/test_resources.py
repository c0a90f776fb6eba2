import pytest

from orchestrator.execute.resources import choose_gpus, limits_for
from orchestrator.runners.model import Gpu, Machine


@pytest.mark.parametrize(
    ("cores", "gib", "jobs", "compile_jobs"),
    [(1, 2, 1, 1), (2, 24, 2, 2), (16, 8, 1, 3), (16, 128, 4, 8), (128, 1024, 8, 32)],
)
def test_compilers_are_limited_by_cores_and_by_memory(cores, gib, jobs, compile_jobs):
    shares = limits_for(Machine(cores, gib * 2**30, ""))
    assert (shares.jobs, shares.compile_jobs) == (jobs, compile_jobs)


def test_auto_keeps_to_one_model_and_a_list_is_taken_as_given():
    found = [Gpu("0", "A100"), Gpu("1", "T4"), Gpu("2", "A100")]
    assert [gpu.id for gpu in choose_gpus("auto", lambda: found)] == ["0", "2"]
    assert choose_gpus("1,7", lambda: found) == (found[1], Gpu("7"))
    assert choose_gpus("none", lambda: found) == choose_gpus("auto", list) == ()


def test_a_slurm_job_that_was_granted_no_gpu_asks_for_nobody_elses(monkeypatch):
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    assert choose_gpus("required", list) == (Gpu("none"),)
