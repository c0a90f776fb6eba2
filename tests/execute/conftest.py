import pytest

from tests.execute.fake_runner import FakeRunner


@pytest.fixture
def runner(project, monkeypatch):
    monkeypatch.setenv("TORCHMATRIX_CACHE", project.env["TORCHMATRIX_CACHE"])
    monkeypatch.setattr("orchestrator.retry.PAUSES", (0, 0))
    return FakeRunner()
