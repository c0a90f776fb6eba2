import os
import tempfile

import pytest

from tests.runners.mock_engine import MockEngine


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """A folder that is first on PATH, on a host that hides no GPU."""
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    for name in ("CUDA_VISIBLE_DEVICES", "SLURM_JOB_ID"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def mock(monkeypatch, tmp_path):
    with tempfile.TemporaryDirectory() as folder, MockEngine(folder) as engine:  # a short path
        monkeypatch.setenv("DOCKER_HOST", engine.host)
        monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
        yield engine
        engine.shutdown()
