"""Running the host's git: with the user's credentials, with no prompt, and in the folder given."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from orchestrator.core.errors import RunFault
from orchestrator.targets.faults import network, unavailable

_TIMEOUT = 1800
# A hook or `git rebase --exec` sets these, and they would point git at that repository.
_REPOSITORY_VARIABLES = frozenset(
    f"GIT_{name}"
    for name in ("DIR", "WORK_TREE", "INDEX_FILE", "OBJECT_DIRECTORY", "COMMON_DIR", "PREFIX")
)
_NO_PROMPT = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "LC_ALL": "C"}
_SETTINGS = ("core.fsmonitor=", f"core.hooksPath={os.devnull}", "core.autocrlf=false")
_NETWORK = re.compile(
    r"could not resolve|failed to connect|couldn't connect|unable to (connect|look up)"
    r"|connection (refused|reset|closed)|timed out|network is unreachable|no route to host"
    r"|early eof|hung up unexpectedly|empty reply|(recv|send) failure|operation too slow"
    r"|unexpected disconnect|transfer closed|non-properly terminated|tunnel failed"
    r"|certificate|(returned error:|http) (5\d\d|408|429)",
    re.IGNORECASE,
)


def require_git() -> None:
    if shutil.which("git") is None:
        raise unavailable("git sources and patches need git on this host; install it")


def git(
    folder: Path,
    *arguments: str,
    settings: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> str:
    """What git prints. A failure is a RunFault that quotes git's own words."""
    require_git()
    options = [word for setting in (*_SETTINGS, *settings) for word in ("-c", setting)]
    inherited = {
        key: value for key, value in os.environ.items() if key not in _REPOSITORY_VARIABLES
    }
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *options, *arguments],
            env={**inherited, **_NO_PROMPT, **(env or {})},
            input=stdin,
            capture_output=True,
            timeout=_TIMEOUT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise RunFault("timeout", f"git {arguments[0]} took more than {_TIMEOUT} s") from None
    if done.returncode < 0:
        raise RunFault("interrupted", f"git was ended by signal {-done.returncode}")
    if done.returncode:
        raise _fault(done.stderr.decode(errors="replace"))
    return os.fsdecode(done.stdout)


def _fault(stderr: str) -> RunFault:
    message = " ".join(" ".join(stderr.splitlines()[-6:]).split())
    if "No space left on device" in stderr or "quota exceeded" in stderr:
        return RunFault("disk-full", "git ran out of disk space; free some, or move the cache")
    # Quoted text is a URL, a ref or a file's name, and says nothing about the cause.
    words = re.sub(r"(?<!\w)'[^'\n]*'", "", stderr)
    if _NETWORK.search(words) and "not our ref" not in words:
        return network(message)
    return unavailable(message)
