import pytest

from orchestrator.slurm.gathering import stopped_by_slurm, stopped_otherwise

CANCELLED = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-01T00:00:00 ***\n"
TIMED_OUT = CANCELLED.replace(" ***\n", " DUE TO TIME LIMIT ***\n")


@pytest.mark.parametrize(
    ("state", "status", "output", "cause"),
    [
        ("TIMEOUT", 3, "", "timeout"),
        ("OUT_OF_MEMORY", 137, "", "out-of-memory"),
        ("CANCELLED", None, "", "interrupted"),
        ("NODE_FAIL", None, "building\n", "interrupted"),
        ("CANCELLED", 3, "slurmstepd: error: Exceeded job memory limit\n", "out-of-memory"),
        (None, 137, "slurmstepd: error: Detected 1 oom_kill event in StepId=7", "out-of-memory"),
        (None, 137, "slurmstepd: error: Detected 2 oom-kill event(s) in step", "out-of-memory"),
        (None, 3, TIMED_OUT, "timeout"),
        (None, 3, CANCELLED, "interrupted"),
        ("FAILED", 137, "building\nKilled\n", "interrupted"),
        ("FAILED", 3, "error: interrupted. Finished results are saved\n", "interrupted"),
        ("FAILED", None, "", "interrupted"),
        ("FAILED", 3, "error: cannot write results.json: No space left on device\n", "disk-full"),
        ("FAILED", 127, "slurm_script: 7: /venv/bin/python: not found\n", "environment-broken"),
    ],
)
def test_cause(state, status, output, cause):
    assert (stopped_by_slurm(state, output) or stopped_otherwise(status, output)).cause == cause
