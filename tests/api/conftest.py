import pytest

from orchestrator.execute.assembly import RUNNERS
from tests.execute.fake_runner import FakeRunner


@pytest.fixture
def runner(project, monkeypatch, tmp_path):
    """Works in the project's folder, with a fake in the place of each runner, and no engine."""
    fake = FakeRunner()
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("TORCHMATRIX_CACHE", project.env["TORCHMATRIX_CACHE"])
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/no-engine.sock")
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    for name in list(RUNNERS):
        monkeypatch.setitem(RUNNERS, name, lambda *_: fake)
    return fake
