"""What `import torchmatrix` promises, on a fake runner."""

import io
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import torchmatrix
from tests.project import ROOT, SMALL, SMALL_ID, TINY_TARGET
from torchmatrix import Allocation, InputError, Session

PAGE = (ROOT / "docs/api.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
PRINTED = [
    f"{SMALL_ID} planned\n{SMALL_ID} tiny pass None\nTrue\n",
    "torch-api-removed\n",
    "'Dockerfile'",
    f"{SMALL_ID} tiny pass\n",
    "No cell matches `torch9*`.",
]
LOG = "op.cpp:1:10: fatal error: THC/THC.h: No such file or directory\n"


@pytest.mark.parametrize(("example", "printed"), list(zip(EXAMPLES, PRINTED, strict=True)), ids=len)
def test_the_examples_of_the_manual_run(runner, capsys, example, printed):
    exec(example, {})
    assert printed in capsys.readouterr().out


@pytest.mark.parametrize("name", torchmatrix.__all__)
def test_each_name_is_documented(name):
    text = getattr(torchmatrix, name).__doc__
    assert text and not text.startswith(f"{name}(")  # which a dataclass makes up
    assert re.search(rf"[`=]{name}\b", PAGE)


def test_importing_it_and_checking_need_no_engine_and_no_installer():
    script = (
        "import sys, torchmatrix, orchestrator.cli.jobs;"
        "print(*{'docker', 'rattler', 'pypi_simple', 'platformdirs', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) == b"\n"


def test_a_run_tells_its_events_and_leaves_the_process_alone(runner, project, capfd, monkeypatch):
    class Heard(torchmatrix.Events):
        def finished(self, result):
            heard.append(result.verdict)

        def warn(self, message):
            heard.append(message)

    heard = []
    project.write_matrix(matrix=SMALL | {"torch": ["1.7.0", "1.14"]})
    with monkeypatch.context() as patch:
        patch.delattr(signal, "signal")
        with Session(Path("matrix.yaml"), events=Heard()) as session:
            (result,) = session.run(only="torch1.7*", targets="tiny").results
    assert "There is no torch 1.14.0" in heard[0] and heard[1:] == ["pass"] == [result.verdict]
    assert capfd.readouterr() == ("", "")


def test_each_call_sees_the_source_as_it_is_and_returns_its_own_jobs(runner, project):
    project.write_matrix({"tiny": TINY_TARGET, "other": dict(TINY_TARGET)})
    with Session("matrix.yaml") as session:
        first = session.run()
        assert [each.cached for each in session.run(targets=["tiny"]).results] == [True]
        project.append("op/factor.h", "// edited\n")
        assert [each.cached for each in session.run().results] == [False, False]
    assert torchmatrix.diff(first, "reports").exit_status == 0


def test_a_frozen_plan_runs_in_shards_that_merge(runner, project):
    project.write_matrix(matrix=SMALL | {"gcc": ["7", "8"]})
    cells = torchmatrix.plan("matrix.yaml", output="plan.json").cells
    with Session("matrix.yaml") as session:
        for part in "12":
            assert len(session.run(plan="plan.json", shard=f"{part}/2", reports=part).results) == 1
    merged = torchmatrix.merge(["1", "2"], "all")
    assert [(r.cell, r.verdict) for r in merged.results] == [(cell.id, "pass") for cell in cells]


def test_init_writes_a_matrix_that_renders(runner):
    made = torchmatrix.init("op", file="drafted/matrix.yaml")
    assert made.file in made.written
    assert "FROM " in torchmatrix.render(made.file)[0].read_text()


def test_a_log_may_be_text_bytes_a_file_or_a_stream(tmp_path):
    (tmp_path / "log").write_text(LOG)
    logs = (LOG, LOG.encode("utf-16"), tmp_path / "log", io.BytesIO(LOG.encode()))
    assert {torchmatrix.explain(log).cause for log in logs} == {"torch-api-removed"}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("Session('absent.yaml')", "absent.yaml"),
        ("Session(file, runner='podman')", "one of docker, local"),
        ("Session(file, gpus='all')", "give auto, none"),
        ("Session(file, jobs=0)", "jobs=0"),
        ("Session(file, memory='lots')", "give a size"),
        ("Session(file, disk_budget=-1)", "disk_budget=-1"),
        ("Session(file).run(targets=['nope'])", "no target is named 'nope'; matrix.yaml has tiny"),
        ("Session(file).run(only=['nope'])", "No cell matches"),
        ("Session(file).run(shard='3/2')", "3/2"),
        ("Session(file).run(plan='absent.json')", "cannot read the plan"),
        ("Session(file).run(wheels_from='op')", "holds no reports"),
        ("Session(file).run(reports=file)", "not a folder"),
        ("Session(file).run(slurm=Allocation(time_limit='soon'))", "give a time"),
        ("Session(file).run(slurm=Allocation(extra=('--wait',)))", "could not follow"),
        ("Session(file).run(slurm=Allocation(gpus=-1))", "0 or more GPUs"),
        ("Session(file, gpus='none').run(slurm=Allocation(gpus=1))", "contradict"),
        ("Session(file).find(accept='fail')", "one of pass, built"),
        ("Session(file).find(max_builds=0)", "max_builds=0"),
        ("Session(file).pin(output='op')", "not a pin"),
        ("Session(file).upgrade('gcc=7', 'torch=1.7')", "the same cell"),
        ("Session(file).check('no-such-python')", "not a program"),
        ("Session(file).shell('gcc=7', 'nope')", "no target is named"),
        ("diff('op', 'op', accept='any')", "one of pass, built"),
        ("merge([], 'all')", "name the reports"),
        ("load_report('absent')", "absent"),
        ("init('absent')", "not a folder"),
        ("explain(Path('absent.log'))", "cannot read absent.log"),
    ],
)
def test_a_bad_argument_is_refused_before_any_work(runner, call, said):
    names = {"Allocation": Allocation, "Path": Path, "file": "matrix.yaml"}
    with pytest.raises(InputError, match=re.escape(said)):
        eval(call, vars(torchmatrix) | names)
    assert not runner.installs
