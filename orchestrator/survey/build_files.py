"""What CMake files, Makefiles and build scripts in shell say, read as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.survey.repo import Place, Repo, nearest

CMAKE = r"CMakeLists\.txt|[^/]*\.cmake"
MAKE = r"(?:GNU)?Makefile|(?:make|build|compile)\.sh"
CUDA_SOURCES = r"[^/]*\.cu(?:\.cc)?"
_RUNS_A_TOOL = re.compile(r"""["']c?make["' ]|skbuild|^\s*cmake\s""", re.MULTILINE)
_OPENS = re.compile(r"\s*(?:if|ifn?eq|ifn?def|case|function|macro)\b(?!.*\bfi\b)", re.IGNORECASE)
_CLOSES = re.compile(r"\s*(?:endif|fi|esac|endfunction|endmacro)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A line of a build file, without its comment."""

    text: str
    place: Place
    conditional: bool


def build_lines(repo: Repo, pattern: str, folder: PurePosixPath) -> Iterator[Line]:
    """Of the files under the folder that a build uses."""
    for file in repo.named(pattern, folder):
        if not _is_used(repo, file):
            continue
        depth = 0
        for number, written in enumerate(repo.read(file).split("\n"), 1):
            text = re.sub(r"(?:^|\s)#.*", "", written[:2000])
            depth = max(0, depth + bool(_OPENS.match(text)) - bool(_CLOSES.match(text)))
            if text.strip():
                yield Line(text, Place(file, number), depth > 0)


def _is_used(repo: Repo, file: PurePosixPath) -> bool:
    """Beside a setup.py that compiles by itself, CMake and make are for users of C++."""
    if file.suffix in (".py", ".sh"):
        return True
    scripts = {each.parent: repo.read(each) for each in repo.named(r"setup\.py")}
    folder = nearest(file, scripts)
    if folder is None:
        return not any("cpp_extension" in text for text in scripts.values())
    return "cpp_extension" not in scripts[folder] or bool(_RUNS_A_TOOL.search(scripts[folder]))
