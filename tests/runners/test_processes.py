"""However a job ends, what it started in other process groups ends too, as ninja's compilers."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from orchestrator.runners.cancellation import Cancellation
from orchestrator.runners.model import Cancelled
from orchestrator.runners.processes import run_process
from tests.project import ROOT, until

BUILD = """
import subprocess, sys
compiler = subprocess.Popen(["sleep", "100"], process_group=0, stdout=subprocess.DEVNULL)
print(compiler.pid, flush=True)
if sys.argv[1] == "wait":
    compiler.wait()
"""
RUN = f"""
import os, sys
from orchestrator.runners.cancellation import Cancellation
from orchestrator.runners.processes import run_process
argv = [sys.executable, "-c", {BUILD!r}, "wait"]
run_process(argv, ".", os.environ, lambda chunk: os.write(1, chunk), Cancellation(), 100)
"""


def is_gone(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{int(pid)}/stat").read_text().split()[2] == "Z"
    return True


@pytest.mark.parametrize("ending", ["wait", "leave"])
def test_after_a_cancellation_or_an_exit(tmp_path, ending):
    cancellation, printed = Cancellation(), bytearray()

    def output(chunk):
        printed.extend(chunk)
        if ending == "wait":
            cancellation.cancel()

    with pytest.raises(Cancelled) if ending == "wait" else contextlib.nullcontext():
        argv = [sys.executable, "-c", BUILD, ending]
        run_process(argv, tmp_path, os.environ, output, cancellation, 100)
    until(lambda: is_gone(printed), 30)


def test_after_the_run_itself_is_killed():
    with subprocess.Popen([sys.executable, "-c", RUN], cwd=ROOT, stdout=subprocess.PIPE) as run:
        compiler = run.stdout.readline()
        assert not is_gone(compiler)
        run.kill()
    until(lambda: is_gone(compiler), 30)
