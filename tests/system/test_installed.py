"""torchmatrix as a user gets it: installed, and away from the checkout."""

import json
import re
import subprocess
import sys

import pytest

from tests.project import ROOT, SMALL_ID


@pytest.mark.engine
@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_a_matrix(project, tmp_path, source):
    def call(*argv):
        return subprocess.check_output(argv, cwd=project.folder, env=project.env)

    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)
        (wanted,) = tmp_path.glob("dist/*.whl")
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    call(tmp_path / "venv/bin/pip", "install", "--quiet", "--no-compile", wanted)
    (result,) = json.loads(call(tmp_path / "venv/bin/torchmatrix", "run", "--json"))["results"]
    assert result["verdict"] == "pass"
    assert "tiny" in (project.folder / "reports/index.html").read_text()


@pytest.mark.toolchain
def test_the_manuals_ten_lines_run_from_an_installed_wheel(local_project, tmp_path):
    """The wheel comes first on the path, and its dependencies are this Python's."""
    site, pip = tmp_path / "site", [sys.executable, "-m", "pip", "--quiet"]
    subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT])
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.check_call([*pip, "install", "--no-deps", "--no-compile", "--target", site, wheel])
    script = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[0]
    assert len(script.splitlines()) <= 10 and (site / "torchmatrix/py.typed").is_file()
    script += "import orchestrator; print(torchmatrix.__path__[0], orchestrator.__path__[0])"
    env = local_project.env | {"PYTHONPATH": str(site)}
    argv = [sys.executable, "-c", script]
    assert subprocess.check_output(argv, cwd=local_project.folder, env=env, text=True) == (
        f"{SMALL_ID} planned\n{SMALL_ID} tiny pass None\nTrue\n"
        f"{site}/torchmatrix {site}/orchestrator\n"
    )
