"""What a built wheel can be faulted for without a GPU, and without loading it."""

import os
import re

from . import contents, elf, fatbin
from .outcome import MYPY, failure, log, native

if MYPY:
    from collections.abc import Sequence

    from .protocol import AuditRules, Failure


TORCH_SYMBOL = re.compile(r"_ZNK?(3c10|2at|5torch|6caffe2)")
# Back references, literals and constructors hold digits that are not the length of a name.
MANGLED_TOKEN = re.compile(r"[ST][0-9A-Z]*_|L[a-z]n?\d+E|[CD]\d|S[a-z]|\d+|.")


def audit(site, files, request):
    # type: (str, list[str], AuditRules) -> Failure | None
    """The first fault of the target's installed files, as a failure of the build stage."""
    site = native(site)
    paths = [os.path.join(site, name) for name in contents.libraries(site, files)]
    log("== audit: " + (", ".join(map(os.path.basename, paths)) or "no compiled code"))
    fault = _missing_code(files, paths, request["modules"])
    prebuilt = request.get("prebuilt", ())
    if not fault and paths and len(prebuilt) == len(paths) and request["modules"] != []:
        summary = "the build compiled nothing: {} came with the source".format(", ".join(prebuilt))
        fault = failure("build", "extension-not-built", summary)
    if not fault and paths and request["device_code"]:
        fault = _missing_device_code(paths, request["arch"])
    if not fault and request.get("cxx11_abi") is not None:
        fault = _other_abi(paths, bool(request["cxx11_abi"]))
    if fault:
        log(fault["output"])
    return fault


def uses_cxx11_abi(symbol):
    # type: (str) -> bool | None
    """The ABI that a mangled name's `std::string` belongs to; None if it has none."""
    position = 0
    while position < len(symbol):
        token = MANGLED_TOKEN.findall(symbol, position)[0]
        position += len(token)
        if token == "Ss":
            return False
        if token.isdigit():
            if symbol[position : position + int(token)] in ("__cxx11", "cxx11"):
                return True
            position += int(token)
    return None


def _missing_code(files, paths, modules):
    # type: (list[str], list[str], Sequence[str] | None) -> Failure | None
    absent = [name for name in modules or () if not contents.holds(files, native(name))]
    if absent:
        summary = "the wheel lacks {}: the build skipped it, or `modules` misnames it"
        return failure("build", "extension-not-built", summary.format(", ".join(absent)))
    if not paths and modules != []:
        summary = "the wheel holds no compiled code; set `modules: []` if that is intended"
        return failure("build", "extension-not-built", summary)
    return None


def _missing_device_code(paths, archs):
    # type: (list[str], Sequence[str]) -> Failure | None
    # Judged over the whole wheel: some projects ship one library for each GPU generation.
    codes = sorted({code for path in paths for code in fatbin.codes(path)})
    if not codes:
        summary = (
            "the wheel holds no device code: the build left its CUDA sources out; "
            "set `devices: [cpu]` if that is intended"
        )
        return failure("build", "extension-not-built", summary)
    log("device code: " + ", ".join(codes))
    unserved = [arch for arch in archs if not any(fatbin.runs_on(code, arch) for code in codes)]
    if unserved:
        summary = "the wheel has no device code for arch {}, only {}"
        return failure(
            "build", "arch-unsupported", summary.format(", ".join(unserved), ", ".join(codes))
        )
    return None


def _other_abi(paths, torch_abi):
    # type: (list[str], bool) -> Failure | None
    # Only calls into torch count: a library may use either ABI for strings that it keeps to itself.
    for path in paths:
        _, needed = elf.symbols(path)
        for symbol in sorted(filter(TORCH_SYMBOL.match, needed)):
            if uses_cxx11_abi(symbol) == (not torch_abi):
                summary = "{} was compiled with _GLIBCXX_USE_CXX11_ABI={:d}, and torch with {:d}"
                summary = summary.format(os.path.basename(path), not torch_abi, torch_abi)
                output = summary + "\nundefined symbol: " + str(symbol)
                return failure("build", "cxx-abi", summary, output)
    return None
