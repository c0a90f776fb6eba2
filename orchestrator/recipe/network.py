"""What an install needs to get through this host's network: certificates, proxies, credentials."""

import base64
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from orchestrator.config.model import Sources
from orchestrator.core.errors import InputError
from orchestrator.redact import logins_for, redact, remember, set_logins_aside, without_credentials
from orchestrator.targets.index import configured_index, find_ca_bundle

_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
_DECLARING = ("setup.py", "setup.cfg", "pyproject.toml", "*req*.txt", "req*/*.txt", "PKG-INFO")
REQUIREMENTS_FILE = '"$HOME/requirements"'  # only the step that installs them writes it


def host_files(sources: Sources) -> dict[str, bytes]:
    """Context files that belong to this host. They hold no secret, and change no result."""
    files = {}
    if bundle := find_ca_bundle(sources.ca_bundle):
        files["ca-bundle.crt"] = bundle.read_bytes()
    if index := configured_index(sources):
        files["pip-index"] = without_credentials(index).encode()
    return files


def proxies() -> dict[str, str]:
    """The host's proxies under both spellings, since tools disagree on which to read."""
    found = {}
    for name in _PROXY_VARIABLES:
        if value := os.environ.get(name) or os.environ.get(name.upper()):
            remember(value)
            found[name] = found[name.upper()] = value
    return found


def secret_variables(sources: Sources) -> dict[str, str]:
    """Proxies and credentials, under the names that Docker keeps out of an image (online.sh)."""
    urls = (configured_index(sources), sources.torch, sources.conda_channel, sources.runfile)
    return proxies() | _carrier("".join(_netrc_lines(urls)))


def with_logins(secrets: Mapping[str, str], steps: str) -> dict[str, str]:
    """Those variables, with the credentials that were taken out of the requirements in `steps`."""
    if REQUIREMENTS_FILE not in steps:
        return dict(secrets)
    # Of two lines for one host, git takes the first and pip the last.
    urls = sorted(logins_for(steps), key=lambda url: f"git+{without_credentials(url)}" not in steps)
    indexes = base64.b64decode(secrets.get("FTP_PROXY", "").removeprefix("netrc:")).decode()
    return {**secrets, **_carrier("".join(_netrc_lines(urls)) + indexes)}


def find_logins(project: Path | None, settings: Iterable[str]) -> None:
    """A stored wheel names its private requirements without passwords, which its source has."""
    files = [file for name in _DECLARING for file in project.glob(name)] if project else []
    for file in files:
        if file.is_file() and not file.is_symlink():
            set_logins_aside(file.read_text("utf-8", "replace"), guessed=True)
    set_logins_aside(" ".join(settings), guessed=True)


def _carrier(netrc: str) -> dict[str, str]:
    return {"FTP_PROXY": "netrc:" + base64.b64encode(netrc.encode()).decode()} if netrc else {}


def refuse_tokens_in_paths(sources: Sources) -> None:
    channel = without_credentials(sources.conda_channel)
    if redact(channel) != channel and "/t/" in channel:
        raise InputError(
            "sources.conda_channel has a token in its path, which would end up in the Dockerfile."
            " Write it as https://USER:TOKEN@HOST/CHANNEL."
        )


def _netrc_lines(urls: Iterable[str | None]) -> Iterator[str]:
    for url in urls:
        if url and (split := urlsplit(url)).username:
            remember(url)
            login, password = unquote(split.username or ""), unquote(split.password or "")
            yield f"machine {split.hostname} login {_token(login)} password {_token(password)}\n"


def _token(text: str) -> str:
    if text and not any(character.isspace() or character in '"\\' for character in text):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
