"""A job that fails for want of a tool that the user's image lacks. That is not the code's fault."""

import re
from dataclasses import replace

from orchestrator.core.cell import Cell
from orchestrator.diagnose.model import Diagnosis

_DEVEL = "Use an image that has one, such as a -devel tag"
_NO_COMPILER = "no C++ compiler", f"{_DEVEL}, or give the target `apt: [g++]`."
_NO_NVCC = "no nvcc", f"{_DEVEL}."
_ABSENT = r"'?:? (?:(?:command )?not found|No such file)"
_COMPILER = r"(?:[\w/.-]*[-/])?(?:[cg]\+\+|g?cc)"
# What the cells that we install always have: the sign of its absence, and what to do.
_GAPS = (
    (
        rf"(?<![\w.+-]){_COMPILER}(?:' failed)?{_ABSENT}|No such file or directory: '{_COMPILER}'"
        r"|'which', '[cg]\+\+'\]' returned|No CMAKE_C(?:XX)?_COMPILER could"
        r"|cannot execute .cc1plus",
        *_NO_COMPILER,
    ),
    (rf"Ninja is required to load|\bninja{_ABSENT}", "no ninja", "Add ninja to `requirements`."),
    (
        r"\bPython\.h: No such file",
        "no Python.h",
        "Install Python's headers, as `apt: [python3-dev]` does for the system's Python.",
    ),
    (
        r"No module named '?(?:setuptools|distutils)\b(?!\.)",
        "no setuptools",
        "Add setuptools to `requirements`.",
    ),
    (r"No module named '?pip\b(?!\.)", "no pip", "Install pip in the image."),
    (rf"\bmake{_ABSENT}", "no make", "Give the target `apt: [make]`."),
    (rf"exec: bash{_ABSENT}", "no bash", "Install bash in the image."),
)
_GAP = "the image has "
_USUAL_ADVICE = (
    "The log shows what was tried. An image needs a Python with torch, which its PATH, its"
    " ENTRYPOINT or its shell leads to."
)


def blame_image(found: Diagnosis, cell: Cell, output: str) -> Diagnosis:
    """`found` is the diagnosis of a failure's output. It stands unless the image explains it."""
    if not cell.contents:
        return found
    lacks = cell.contents.lacks
    gaps = [(what, fix) for sign, what, fix in _GAPS if re.search(sign, output)]
    # A build may notice by itself that it cannot compile, and go on without its extension.
    if "compiler" in lacks and found.cause == "extension-not-built":
        gaps.append(_NO_COMPILER)
    if "nvcc" in lacks and found.cause in ("cuda-missing", "extension-not-built"):
        gaps.append(_NO_NVCC)
    if not gaps:
        return found
    return Diagnosis("environment-broken", _GAP + gaps[0][0], gaps[0][1])


def gap_in(found: Diagnosis) -> str | None:
    """What `blame_image` found, to stand as the job's summary."""
    return found.evidence if (found.evidence or "").startswith(_GAP) else None


def advise_on_image(found: Diagnosis, cell: Cell, summary: str) -> Diagnosis:
    """For a fault with this summary. The usual advice is for a cell that we install."""
    if not cell.image or found.cause != "environment-broken":
        return found
    fixes = {_GAP + what: fix for what, fix in (_NO_NVCC, *(gap[1:] for gap in _GAPS))}
    return replace(found, evidence=summary, advice=fixes.get(summary, _USUAL_ADVICE))
