"""A cluster that is only files: the test decides what each task writes, and how it ends."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.config.load import load_matrix
from orchestrator.execute.job import Jobs
from orchestrator.execute.probing import now
from orchestrator.files import write_atomically
from orchestrator.plan import frozen
from orchestrator.report.store import ResultStore
from orchestrator.results.model import Result
from orchestrator.targets.fetch import Fetcher
from tests.project import finish, until


class StandIn:
    def __init__(self, project, home):
        self.project, self.home, self._started = project, home, []
        source = Path(__file__).with_name("stand_in.py").read_text()
        for name in ("sbatch", "squeue", "scancel", "scontrol"):
            write_atomically(home / "bin" / name, f"#!{sys.executable} -IS\n{source}")
            (home / "bin" / name).chmod(0o755)
        (home / "config").write_text("MaxArraySize            = 1001")
        project.env |= {
            "PATH": f"{home}/bin:{project.env['PATH']}",
            "STAND_IN": str(home),
            "DOCKER_HOST": f"unix://{home}/no-engine.sock",
        }

    def start(self, *arguments, tasks=0):
        """Start a run, and wait for so many more tasks."""
        before = len(self.tasks())
        run = self.project.start("run", "--executor", "slurm", "--json", *arguments)
        self._started.append(run)
        until(lambda: len(self.tasks()) >= before + tasks or run.poll() is not None)
        assert len(self.tasks()) == before + tasks, finish(run, None).stderr
        return run, self.tasks()[before:]

    def tasks(self):
        found = []
        for job in range(1, len(list(self.home.glob("*.job"))) + 1):
            call = json.loads((self.home / f"{job}.job").read_text())
            states = sorted(self.home.glob(f"[!.]*.{job}.*.state"))
            found += [Task(self.project, state, **call) for state in states]
        return found

    def stop(self):
        for run in self._started:
            run.kill()
            run.wait()


@dataclass
class Task:
    project: object
    state_file: Path
    arguments: list  # of sbatch
    env: dict

    @property
    def index(self):
        return self.state_file.name.split(".")[2]

    @property
    def script(self):
        return Path(self.arguments[-1])

    @property
    def reports(self):
        return self.script.with_name(self.index)

    @property
    def state(self):
        return self.state_file.read_text().partition("|")[0]

    def command(self):
        """The arguments that the script gives Python."""
        text = self.script.read_text().replace(shlex.quote(sys.executable), "printf '%s\\n'")
        lines = [line for line in text.splitlines() if ".status" not in line]
        env = {"SLURM_ARRAY_TASK_ID": self.index}
        shown = subprocess.check_output(["/bin/sh", "-c", "\n".join(lines)], env=env, text=True)
        return shown.splitlines()

    def values(self, option):
        return [word.partition("=")[2] for word in self.command() if word.startswith(f"{option}=")]

    @property
    def settings(self):
        return json.loads(*self.values("--settings"))

    def execute(self):
        """Run the script itself."""
        env = self.env | {"SLURM_ARRAY_TASK_ID": self.index, "SLURM_JOB_ID": "1"}
        with self.reports.with_suffix(".out").open("w") as out:
            status = subprocess.call(["/bin/sh", self.script], env=env, stdout=out, stderr=out)
        self.end("FAILED|NonZeroExitCode" if status else "COMPLETED|None")

    def report(self, name, verdict="pass", **fields):
        """Write the result that a run would, with the inputs that it would work out."""
        matrix = load_matrix(Path(*self.values("--file")))
        plan = frozen.parse(Path(*self.values("--plan")).read_text())
        (cell,) = (cell for cell in plan.cells if [cell.id] == self.values("--only"))
        fetcher = Fetcher(
            Path(self.env["TORCHMATRIX_CACHE"]) / "node",
            matrix.sources,
            plan.revisions,
            matrix_file=matrix.file,
            leave_out=map(Path, self.settings["leave_out"]),
        )
        result = replace(
            Result(cell.id, cell.torch, cell.cuda, cell.gcc, cell.python, name, verdict, **fields),
            status=cell.status,
            runner=self.settings["runner"],
            inputs=Jobs(matrix, fetcher).named(cell, name).inputs,
            finished_at=now(),
        )
        store = ResultStore(self.reports, None)
        store.add(result, f"the log of {name}\n", "")
        store.publish()

    def complete(self, verdict="pass", **fields):
        for name in self.values("--target"):
            self.report(name, verdict, **fields)
        self.reports.with_suffix(".status").write_text("0\n")
        self.end("COMPLETED|None")

    def end(self, state, output=None):
        """An empty state is a task that Slurm has forgotten."""
        if output is not None:
            self.reports.with_suffix(".out").write_text(output)
        write_atomically(self.state_file, state)


def outcome(run, status=0):
    """Verdicts and causes, in the table's order."""
    results = json.loads(finish(run, status).stdout)["results"]
    return [result["cause"] or result["verdict"] for result in results]
