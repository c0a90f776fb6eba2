"""Git sources: from a ref to a commit, and from a commit to a tree with its submodules."""

import os
import re
import shlex
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from orchestrator.core.errors import RunFault
from orchestrator.redact import remember, without_credentials
from orchestrator.retry import retry_on_network_error
from orchestrator.targets.faults import unavailable
from orchestrator.targets.gitcommand import git
from orchestrator.targets.listing import list_published
from orchestrator.targets.model import Snapshot
from orchestrator.targets.store import Store

_COMMIT = re.compile(r"[0-9a-fA-F]{40}")
_SHORT_COMMIT = re.compile(r"[0-9a-fA-F]{4,39}")
_SETTINGS = (
    "core.eol=lf",
    "core.symlinks=true",
    "gc.auto=0",
    "maintenance.auto=false",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=120",
    "protocol.ext.allow=never",
)


def fetch_git(store: Store, url: str, ref: str | None, ca_bundle: Path | None) -> Snapshot:
    ref = ref or "HEAD"
    for value in (url, ref):
        if value.startswith("-") or not value.isprintable():
            raise unavailable(f"{value!r} is not a git URL or ref")
    remember(url)
    key = f"git {_public(url)} "
    if known := store.recall(key + ref.lower()):
        return known
    try:
        with store.scratch() as scratch:
            remote = _Remote(url, scratch, ca_bundle)
            commit = retry_on_network_error(lambda: remote.resolve(ref))
            if known := store.recall(key + commit):
                return known
            checkout, full = retry_on_network_error(lambda: remote.check_out(commit))
            snapshot = replace(store.add(list_published(checkout)), revision=full)
    except RunFault as fault:
        raise RunFault(fault.cause, f"could not fetch {ref} of {_public(url)}: {fault}") from None
    for spelling in {commit, full}:
        store.remember(key + spelling, snapshot)
    return snapshot


def _public(url: str) -> str:
    """An ssh user name is no secret, and git needs it."""
    return without_credentials(url) if url.lower().startswith(("http://", "https://")) else url


class _Remote:
    def __init__(self, url: str, scratch: Path, ca_bundle: Path | None) -> None:
        self._url = _public(url)
        self._scratch = scratch
        self._settings = [*_SETTINGS, *_credential_settings(url)]
        if url.startswith(("/", "file://")):
            self._settings.append("protocol.file.allow=always")  # for its submodules
        self._env = {"GIT_CEILING_DIRECTORIES": str(scratch.parent)}
        self._env |= self._quiet_ssh()
        if ca_bundle:
            self._env["GIT_SSL_CAINFO"] = str(ca_bundle)

    def resolve(self, ref: str) -> str:
        """The commit of a branch or tag, in git's order. What may be a commit stands for itself."""
        if _COMMIT.fullmatch(ref):
            return ref.lower()
        names = [
            prefix + ref + peeled
            for prefix in ("", "refs/", "refs/tags/", "refs/heads/")
            for peeled in ("^{}", "")
        ]
        lines = self._git(self._scratch, "ls-remote", "--", self._url, *names).splitlines()
        commits = {name: commit for commit, _, name in (line.partition("\t") for line in lines)}
        found = next((commits[name] for name in names if name in commits), None)
        if found is None and not _SHORT_COMMIT.fullmatch(ref):
            raise unavailable("it has no such branch or tag; check `ref`")
        return found or ref.lower()

    def check_out(self, commit: str) -> tuple[Path, str]:
        """A new folder that holds the commit, and the commit's full hash."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        self._git(folder, "init", "--quiet", "--template=")
        self._git(folder, "remote", "add", "--", "origin", self._url)
        if not (_COMMIT.fullmatch(commit) and self._fetch_alone(folder, commit)):
            self._git(folder, "fetch", "--quiet", "--tags", "origin")
        try:
            full = self._git(folder, "rev-parse", "--verify", f"{commit}^{{commit}}").strip()
        except RunFault:
            raise unavailable("it has no such commit; check `ref`") from None
        self._git(folder, "checkout", "--quiet", "--detach", full)
        if (folder / ".gitmodules").exists():
            self._git(folder, "submodule", "--quiet", "update", "--init", "--recursive")
        return folder, full

    def _fetch_alone(self, folder: Path, commit: str) -> bool:
        """False when the server will not hand out one commit alone."""
        try:
            self._git(folder, "fetch", "--quiet", "--depth=1", "origin", commit)
        except RunFault as fault:
            if fault.cause != "source-unavailable":
                raise
            return False
        return True

    def _quiet_ssh(self) -> dict[str, str]:
        """ssh asks on the terminal, whatever git is told."""
        command = os.environ.get("GIT_SSH_COMMAND")
        with suppress(RunFault):  # git fails when the key is not set
            command = command or self._git(self._scratch, "config", "core.sshCommand").strip()
        command = command or shlex.quote(os.environ.get("GIT_SSH") or "ssh")
        if not re.match(r"(\S*/)?ssh(\s|$)", command):
            return {}
        return {"GIT_SSH_COMMAND": f"{command} -o BatchMode=yes -o ConnectTimeout=30"}

    def _git(self, folder: Path, *arguments: str) -> str:
        return git(folder, *arguments, settings=self._settings, env=self._env)


def _credential_settings(url: str) -> list[str]:
    """Hand git a URL's credentials as a rewrite, which it writes to no file."""
    if _public(url) == url:
        return []
    scheme, netloc = urlsplit(url)[:2]
    host = netloc.rpartition("@")[2]
    return [f"url.{scheme}://{netloc.replace('=', '%3D')}/.insteadOf={scheme}://{host}/"]
