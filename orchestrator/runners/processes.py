"""Running the probe, or an install step, as a process of this host."""

import contextlib
import json
import os
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from orchestrator.recipe.model import Recipe
from orchestrator.runners import end_session
from orchestrator.runners.cancellation import Cancellation
from orchestrator.runners.gpus import host_gpus
from orchestrator.runners.host import this_machine
from orchestrator.runners.model import RUN_PROBE, Gpu, Machine, Output, ProbeTask, ProcessExit

# Ends the session when our end of its stdin closes, which even kill -9 of us causes.
_END = shlex.join([sys.executable, "-IS", end_session.__file__])
_LIFELINE = f'exec 3<&0; (cat <&3; {_END}) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


def run_process(
    argv: Sequence[str],
    folder: Path,
    env: Mapping[str, str],
    output: Output,
    cancellation: Cancellation,
    timeout: float,
) -> int:
    with subprocess.Popen(
        ["/bin/sh", "-c", _LIFELINE, "sh", *argv],
        cwd=folder,
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        stop = partial(end_session.end_session, process.pid)

        def reap() -> None:
            process.wait()
            stop()  # what it left running would hold the output open

        assert process.stdout
        try:
            threading.Thread(target=reap, daemon=True).start()
            with cancellation.guard(stop, timeout):
                while chunk := os.read(process.stdout.fileno(), 1 << 16):
                    output(chunk)
                return process.wait()
        finally:
            stop()


class ProbeProcess:
    """Runs the probe with a given Python, in a fresh folder under `scratch` for each task."""

    def __init__(self, scratch: Path, cancellation: Cancellation) -> None:
        self._scratch, self._cancellation = scratch, cancellation

    def run(
        self, python: str, env: Mapping[str, str], task: ProbeTask, output: Output, into: Path
    ) -> ProcessExit:
        with self._folder(task) as folder:
            argv, env = [python, *RUN_PROBE], _with_gpus(env, task)
            status = run_process(argv, folder, env, output, self._cancellation, task.timeout)
            if (folder / "out").is_dir():
                shutil.copytree(folder / "out", into, dirs_exist_ok=True)
        return ProcessExit(status)

    def shell(self, python: str, env: Mapping[str, str], task: ProbeTask) -> int:
        with self._folder(task) as folder:
            return subprocess.call([python, *RUN_PROBE], cwd=folder, env=_with_gpus(env, task))

    @contextlib.contextmanager
    def _folder(self, task: ProbeTask) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            for place, path in task.files.items():
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                if path.is_dir():
                    shutil.copytree(path, folder / place, symlinks=True, dirs_exist_ok=True)
                else:
                    shutil.copy(path, folder / place)
            for path in folder.rglob("*"):
                if not path.is_symlink():
                    path.chmod(path.stat().st_mode | stat.S_IWUSR)
            (folder / "request.json").write_text(json.dumps(task.request))
            yield folder


class ProcessRunner(ABC):
    """The host and the probe runner of jobs that are processes of this machine."""

    def __init__(self, python: str, scratch: Path) -> None:
        self._python, self._scratch, self._cancellation = python, scratch, Cancellation()
        self._probe = ProbeProcess(scratch, self._cancellation)

    @abstractmethod
    def environ(self, recipe: Recipe, task: ProbeTask) -> dict[str, str]: ...

    def machine(self) -> Machine:
        return this_machine()

    def gpus(self) -> Sequence[Gpu]:
        return host_gpus()

    def run(self, recipe: Recipe, task: ProbeTask, output: Output, into: Path) -> ProcessExit:
        return self._probe.run(self._python, self.environ(recipe, task), task, output, into)

    def shell(self, recipe: Recipe, task: ProbeTask) -> int:
        return self._probe.shell(self._python, self.environ(recipe, task), task)

    def cancel(self) -> None:
        self._cancellation.cancel()


def _with_gpus(env: Mapping[str, str], task: ProbeTask) -> dict[str, str]:
    # nvidia-smi counts by bus, and CUDA by speed unless it is told otherwise.
    visible = ",".join(gpu.id for gpu in task.gpus)
    return {**env, "CUDA_VISIBLE_DEVICES": visible, "CUDA_DEVICE_ORDER": "PCI_BUS_ID"}
