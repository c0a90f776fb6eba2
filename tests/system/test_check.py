"""`check`, in the small cell's Python."""

import shutil

import pytest

from tests.project import ROOT, TINY, Project

pytestmark = pytest.mark.toolchain

PLAIN = {"path": "plain", "modules": []}


@pytest.fixture
def checked(tmp_path, cell_environ):
    """A project with a folder of plain Python, and the cell's tools on its PATH."""
    project = Project.copy_of(TINY, tmp_path / "my project", tmp_path / "cache", **cell_environ)
    (project.folder / "plain").mkdir()
    (project.folder / "plain/m.py").write_text("K = 2\n")
    return project.write_matrix({"t": PLAIN})


def check(project, *arguments, status=None):
    python = shutil.which("python", path=project.env["PATH"])
    results = project.json("check", "--python", python, *arguments, status=status)["results"]
    return {result["target"]: result for result in results}


def test_it_needs_none_of_the_packages_that_install_cells(checked, tmp_path):
    (tmp_path / "absent").mkdir()
    for name in ("docker", "rattler", "pypi_simple", "platformdirs", "requests"):
        (tmp_path / "absent" / f"{name}.py").write_text("raise ImportError(__name__)")
    checked.env["PYTHONPATH"] = f"{tmp_path / 'absent'}:{ROOT}"
    assert check(checked, status=0)["t"]["verdict"] == "built"
