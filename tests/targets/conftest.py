import os

import pytest

from tests.targets.server import serving


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch):
    """No proxy, index or credential helper of this host's, and no pause between retries."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith(("PIP_", "GIT_")):
            monkeypatch.delenv(name)
    for name in ("PIP_CONFIG_FILE", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"):
        monkeypatch.setenv(name, os.devnull)
    monkeypatch.setattr("orchestrator.retry.PAUSES", (0, 0))


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def server():
    with serving() as running:
        yield running
