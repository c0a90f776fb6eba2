import sys

import pytest

from orchestrator.config.model import Matrix, PathSource, Target
from orchestrator.execute import current
from tests.targets.sources import write


@pytest.fixture
def name(tmp_path, monkeypatch):
    monkeypatch.setattr(current, "_SYSTEM_HEADERS", ())
    monkeypatch.setattr(current, "_module_folders", lambda python, env: [])
    setup = f"include('{tmp_path}/my headers'); os.environ['CUTLASS']; open('{tmp_path}/count')"
    project = write(tmp_path / "project", {"op/setup.py": setup})
    target = Target("op", PathSource(project / "op"), build=f"cc -I{tmp_path}/common k.c")
    env = {
        "PYTHONPATH": f"{tmp_path}/lib:{project}",
        "PATH": f"{tmp_path}/bin",
        "CUTLASS": f"{tmp_path}/cutlass",
        "UNUSED": f"{tmp_path}/unused",
    }
    matrix = Matrix(project / "matrix.yaml", targets=(target,))

    def watch(during=()):
        around = current.Surroundings(sys.executable, env, matrix, {project / "reports"})
        with around.watched(tmp_path / "memos") as found:
            write(tmp_path, dict.fromkeys(during, "written"))
        return found

    return watch


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("common/deep/k.h", True),
        ("my headers/k.def", True),
        ("cutlass/include/a.h", True),
        ("lib/consts.py", True),
        ("lib/table.json", True),
        ("bin/gcc", True),
        ("project/helper.py", True),
        ("project/README.md", False),
        ("project/reports/a.py", False),
        ("lib/__pycache__/consts.pyc", False),
        ("unused/k.h", False),
    ],
)
def test_what_a_job_can_reach_counts(name, tmp_path, file, counts):
    before = name()
    write(tmp_path, {file: ""})
    assert (name() != before) == counts


def test_a_jobs_own_output_is_no_change_and_an_edit_during_the_run_is(name):
    first = name(during=["count"])
    assert name(during=["common/k.h"]) == first != name()
