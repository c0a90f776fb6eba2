"""Which package index and certificates to use: the matrix's, else those of this host."""

import configparser
import os
import sys
from contextlib import suppress
from pathlib import Path

from orchestrator.config.model import Sources
from orchestrator.redact import remember


def configured_index(sources: Sources) -> str | None:
    """The index's URL, with any credentials; None when it is pip's default."""
    url = sources.pip_index or pip_setting("index-url")
    if not url or url.rstrip("/") == default_index().rstrip("/"):
        return None
    remember(url)
    return url


def find_ca_bundle(named: Path | None) -> Path | None:
    """The certificates to trust, for installs and for sdists: the matrix's, else this host's."""
    found = [os.getenv("SSL_CERT_FILE"), os.getenv("REQUESTS_CA_BUNDLE"), pip_setting("cert")]
    paths = [Path(name) for name in (*found, os.getenv("CURL_CA_BUNDLE")) if name]
    return named or next(filter(Path.is_file, paths), None)


def default_index() -> str:
    from pypi_simple import PYPI_SIMPLE_ENDPOINT  # slow to import, and most runs never need it

    return PYPI_SIMPLE_ENDPOINT


def pip_setting(name: str) -> str | None:
    """An option of `pip install`, from the environment or from pip's configuration files."""
    if value := os.environ.get("PIP_" + name.upper().replace("-", "_")):
        return value
    found: dict[str, str] = {}
    for file in _configuration_files():
        parser = configparser.RawConfigParser()
        with suppress(configparser.Error, UnicodeError):
            parser.read(file)
            for section in parser.sections():
                for key, value in parser.items(section):
                    if key.replace("_", "-").removeprefix("--") == name:
                        found[section] = value.strip()
    return found.get("install") or found.get("global") or None


def _configuration_files() -> list[Path]:
    """In pip's order: a later file overrides an earlier one."""
    named = os.environ.get("PIP_CONFIG_FILE")
    if named == os.devnull:
        return []
    shared = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(os.pathsep)
    folders = [*(Path(folder, "pip") for folder in shared), Path("/etc")]
    if not (named and Path(named).exists()):
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home raises when there is none
        personal = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
        folders += [home / ".pip", personal / "pip"]
    files = [folder / "pip.conf" for folder in (*folders, Path(sys.prefix))]
    return [*files, Path(named)] if named else files
