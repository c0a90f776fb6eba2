"""However a command goes wrong, it says why in a line, and does not exit with 1."""

import errno
import os
import pwd
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from orchestrator.cli.main import main
from orchestrator.execute.assembly import RUNNERS
from tests.execute.fake_runner import FakeRunner
from tests.project import ROOT, SMALL_ID, finish

# As the installed script does it, with a signal at the moment when one module is imported.
SCRIPT = """
import os, sys
module, number = sys.argv.pop(1), int(sys.argv.pop(1))
sys.addaudithook(lambda e, a: e == "import" and a[0] == module and os.kill(os.getpid(), number))
from orchestrator.cli.main import main
sys.exit(main())
"""


@pytest.fixture
def call(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("TORCHMATRIX_CACHE", project.env["TORCHMATRIX_CACHE"])
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    runner = FakeRunner()
    monkeypatch.setitem(RUNNERS, "docker", lambda *_: runner)

    def call(command):
        return CliRunner().invoke(main, command.split(), catch_exceptions=False)

    call.runner = runner
    return call


def the_error(done):
    (line,) = [line for line in done.stderr.splitlines() if not line.startswith("warning")]
    assert line.startswith("error: ")
    return line


RUNNING = ["run", "find", "pin -o pinned", f"shell {SMALL_ID}", f"upgrade {SMALL_ID} gcc=8"]


@pytest.mark.parametrize("command", [*RUNNING, "plan -o plan.json"])
def test_a_cache_that_cannot_be_written_is_named_with_its_cure(call, project, monkeypatch, command):
    blocked = project.folder / "smoke.py"
    monkeypatch.setenv("TORCHMATRIX_CACHE", str(blocked / "cache"))
    done = call(command)
    assert done.exit_code == 2
    assert str(blocked) in the_error(done) and "Set TORCHMATRIX_CACHE" in the_error(done)


@pytest.fixture
def homeless(call, monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME", "TORCHMATRIX_CACHE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)


def test_with_no_home_a_run_asks_for_a_cache_and_a_plan_needs_none(call, project, homeless):
    done = call("run")
    assert done.exit_code == 2 and "TORCHMATRIX_CACHE" in the_error(done)
    assert call("plan").exit_code == 0
    assert not (project.folder / "~").exists()


def test_reports_that_cannot_be_written_stop_a_run_before_any_work(call):
    done = call("run --reports smoke.py/reports")
    assert (done.exit_code, call.runner.tasks) == (2, [])
    assert "smoke.py/reports" in the_error(done) and "--reports" in the_error(done)


def test_images_that_cannot_be_written_stop_render_and_not_a_run(call, project):
    (project.folder / "images").touch()
    assert call("render").exit_code == 2
    done = call("run")
    assert done.exit_code == 0 and "warning: images/" in done.stderr
    assert [each["verdict"] for each in project.saved()] == ["pass"]


def test_work_outlives_a_reports_folder_that_breaks_during_the_run(call, project):
    def block(task, record, output):
        output(b"a log\n")
        (project.folder / "reports").mkdir(exist_ok=True)
        (project.folder / "reports/logs").touch()

    call.runner.answer = block
    done = call("run")
    assert done.exit_code == 3 and "reports/logs" in done.stderr.splitlines()[-1]
    call.runner.tasks = []
    assert (call("run --reports elsewhere").exit_code, call.runner.tasks) == (0, [])


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (KeyError("https://me:hunter2@index.test"), "KeyError: 'https://***@index.test'"),
        (EOFError(), "torchmatrix itself failed"),
        (OSError(errno.EROFS, "Read-only", "/a/torchmatrix-1/b"), "set TORCHMATRIX_CACHE"),
        (OSError(errno.ENOSPC, "No space left"), "Free some space"),
        (KeyboardInterrupt(), "interrupted"),
    ],
)
def test_any_other_exception_exits_3(call, monkeypatch, error, words):
    def fail(*_):
        raise error

    monkeypatch.setattr("orchestrator.api.planning.make_plan", fail)
    done = call("plan")
    assert done.exit_code == 3 and words in the_error(done)
    monkeypatch.setenv("TORCHMATRIX_DEBUG", "1")
    assert "Traceback" in call("plan").stderr


@pytest.mark.parametrize(
    ("module", "number"),
    [
        ("click", signal.SIGINT),
        ("click", signal.SIGTERM),
        ("yaml", signal.SIGINT),
        ("orchestrator.execute.layer_cache", signal.SIGTERM),
    ],
)
def test_a_signal_during_any_import_exits_3(project, tmp_path, module, number):
    script = tmp_path / "bin/torchmatrix"
    script.parent.mkdir()
    script.write_text(SCRIPT)
    argv = [sys.executable, script, module, str(int(number)), "plan"]
    env = project.env | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(argv, cwd=project.folder, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (3, "error: interrupted\n")


def test_a_program_that_calls_us_keeps_its_signal_handlers(call):
    before = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    assert call("run").exit_code == 0
    assert [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)] == before


@pytest.mark.parametrize("command", ["--help", "schema"])
def test_a_closed_pipe_ends_a_command_quietly(project, command):
    reading, writing = os.pipe()
    os.close(reading)
    argv = [sys.executable, "-m", "orchestrator", command]
    process = subprocess.Popen(argv, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert finish(process, 3).stderr == ""
