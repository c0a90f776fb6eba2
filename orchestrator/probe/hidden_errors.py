"""Finds the compiler's error in the output of a build that went on, and exited with 0."""

import os
import re

from . import contents, elf

_UNIT = r"([^\s:\"(]+\.(?:cu|cc|cpp|cxx|c))"
_ERROR = re.compile(
    r"(?::\d+|\(\d+\)) ?: (?:fatal |catastrophic )?error\b|\bnvcc fatal|\bptxas.* (?:error|fatal)"
    r"|\bld(?:\.\w+)?: cannot find|: (?:undefined reference to|multiple definition of)"
    r"|^\s*(?:\S*/)?(?:cc1(?:plus)?|gcc|[gc]\+\+): (?:fatal )?error|^\s*CMake Error"
)
_IN_UNIT = re.compile(_UNIT + r"(?::\d+[:,]|\(\d+\))|detected in the compilation of \"" + _UNIT)
_ANNOUNCED = re.compile(r"building '([\w./]+)' extension")
_FEATURE_TEST = re.compile(
    r"(^|[/_-])(tests?|check|probe|try|detect|has|have|cmake)([/_.-]|$)", re.I
)
_CONTEXT = 40  # lines


def find(log, sources, made, packed):
    # type: (str, list[str], list[str], list[str]) -> str | None
    """The lines of an error that cost the wheel some code; a feature test or a retry costs none.

    `sources` are the project's files, `made` the full paths of those that the build wrote, and
    `packed` the names in its wheels.
    """
    lines = log.splitlines()
    errors = [number for number, line in enumerate(lines) if _ERROR.search(line)]
    if not errors:
        return None
    own = {os.path.basename(path) for path in sources if not _FEATURE_TEST.search(path)}
    lost = _own_units_not_compiled(lines, own, made)
    built = {contents.module_name(n).split(".")[-1] for n in packed if contents.LIBRARY.search(n)}
    announced = {re.split(r"[./]", name)[-1] for name in _ANNOUNCED.findall(log)}
    extension = None
    for number, line in enumerate(lines):
        for name in _ANNOUNCED.findall(line):
            extension = re.split(r"[./]", name)[-1]
        if _ERROR.search(line):
            around = lines[max(number - _CONTEXT // 4, 0) : number + _CONTEXT]
            units = _units(line) or _units("\n".join(around))
            if (
                lost.intersection(units)
                or extension in announced - built
                or (not built and not units)
            ):
                return "\n".join(lines[number : number + _CONTEXT])
    return None


def _own_units_not_compiled(lines, own, made):
    # type: (list[str], set[str], list[str]) -> set[str]
    # An object or a library names the files that it was compiled from, unless it is stripped.
    binaries = [path for path in made if path.endswith(".o") or contents.LIBRARY.search(path)]
    names = b"".join(elf.section(path, b".strtab") for path in binaries).decode("latin-1")
    names = re.sub(r"tmpxft_[\da-f_]+-\d+_([^\0.]+)[^\0]*\.cudafe1\.cpp", r"\1.cu", names)
    compiled = set(map(os.path.basename, names.split("\0")))
    return own.intersection(_units("\n".join(lines))) - compiled


def _units(text):
    # type: (str) -> list[str]
    return [os.path.basename("".join(groups)) for groups in _IN_UNIT.findall(text)]
