"""Run by find_python.sh in a user's image: reports what this Python has, and what a job needs."""

import json
import os
import site
import stat
import sys

from . import observe
from .outcome import MYPY

if MYPY:
    from .protocol import Record

_FIND_TORCH = """
try:
    from importlib.util import find_spec as find
except ImportError:
    from pkgutil import find_loader as find
assert find("torch")
"""
_ARCHS = "import torch; print('\\n' + (torch._C._cuda_getArchFlags() or ''))"


def _closed(paths):
    # type: (list[str]) -> list[str]
    """Those of the paths, and of the folders above them, that other users cannot enter or read."""
    found = set()
    for path in paths + [os.path.realpath(each) for each in paths]:
        wanted = stat.S_IROTH | (stat.S_IXOTH if os.access(path, os.X_OK) else 0)
        whole = "/"  # marks a tree that is to be opened, and not only passed through
        while os.path.isabs(path) and os.path.exists(path) and path != os.path.dirname(path):
            if os.stat(path).st_mode & wanted != wanted:
                found.add(path + whole)
            path, wanted, whole = os.path.dirname(path), stat.S_IXOTH, ""
    return sorted(found)


def _report():
    # type: () -> Record
    if not observe.output([sys.executable, "-c", _FIND_TORCH])[0]:
        return {"observed": {"executable": sys.executable}, "failure": None}
    record = observe.observe(True, {})
    worked, text = observe.output([sys.executable, "-c", _ARCHS])
    programs = [observe.which(each) for each in (os.environ.get("CXX", "c++"), "nvcc", "ninja")]
    # The first entry is the folder of this package.
    folders = [each for each in sys.path[1:] if each not in ("/root", os.environ.get("HOME"))]
    folders += [os.path.join(each, "torch") for each in folders]
    folders += [sys.prefix, getattr(sys, "base_prefix", sys.prefix), sys.executable]
    user_site = getattr(site, "USER_SITE", None) in sys.path
    record["observed"].update(
        executable=sys.executable,
        on_path=observe.which("python") == sys.executable,
        ninja=bool(programs[-1]),
        torch_archs=text.strip().split("\n")[-1] if worked else "",
        user_base=site.USER_BASE if user_site else None,
        closed=_closed([os.path.normpath(each) for each in folders + programs if each]),
    )
    return record


if __name__ == "__main__":
    report = _report()
    print("\n== found " + json.dumps(report))
    sys.exit("torch_archs" not in report["observed"] or bool(report["failure"]))
