import os

from orchestrator.config.model import Sources
from orchestrator.recipe.network import host_files
from orchestrator.targets.index import configured_index, default_index, find_ca_bundle
from orchestrator.targets.simple import Index
from tests.targets.sources import write


def test_the_default_index_is_none(monkeypatch):
    assert configured_index(Sources()) is None
    monkeypatch.setenv("PIP_INDEX_URL", default_index().rstrip("/"))
    assert configured_index(Sources()) is None


def test_the_matrix_wins_then_the_environment_then_pips_files(tmp_path, monkeypatch):
    monkeypatch.delenv("PIP_CONFIG_FILE")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    write(tmp_path, {"pip/pip.conf": "[global]\nindex_url = https://user.invalid/%20\n"})
    assert configured_index(Sources()) == "https://user.invalid/%20"

    sections = "[install]\nindex-url = https://install.invalid\n[global]\nindex-url = other\n"
    monkeypatch.setenv("PIP_CONFIG_FILE", str(write(tmp_path, {"named": sections}) / "named"))
    assert configured_index(Sources()) == "https://install.invalid"

    monkeypatch.setenv("PIP_INDEX_URL", "https://variable.invalid")
    assert configured_index(Sources()) == "https://variable.invalid"
    assert configured_index(Sources(pip_index="https://matrix.invalid")) == "https://matrix.invalid"


def test_installs_and_sdists_trust_the_same_certificates(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    order = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "PIP_CERT", "CURL_CA_BUNDLE"]
    for name in ["matrix", *order]:
        (tmp_path / name).write_text(name)
        monkeypatch.setenv(name, str(tmp_path / name))
    assert find_ca_bundle(tmp_path / "matrix").name == "matrix"
    for name in order:
        assert host_files(Sources())["ca-bundle.crt"] == name.encode()
        assert Index(None, None)._verify == str(tmp_path / name)
        (tmp_path / name).unlink()
    assert find_ca_bundle(None) is None
