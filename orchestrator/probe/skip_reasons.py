"""Errors that say nothing against the op, and make a check `not-run` rather than `fail`."""

import re
import sys
import unittest

from . import elf

MYPY = False
if MYPY:
    from .raised import Raised

LACKING = r"(not (yet )?(implemented|supported|available)|unsupported)"
NO_CPU = re.compile(
    "|".join(
        [
            r"(must|should|has to|needs? to|expected .{0,60}to) be (on )?(an? |the )?(cuda|gpu)\b",
            r"(requires?|expected|expects) (an? )?(cuda|gpu) (tensor|device|input)",
            LACKING + r" (on|for|with|in) (the )?cpus?\b(?! for\b)",
            r"\bcpu (\w+ )?(is |are )?(currently )?" + LACKING + r"(?! for\b)",
            r"\bno cpu (implementation|support|version|kernel|path)",
            r"(does not|doesn't) support (the )?cpu\b|not compiled with cpu support",
            r"only (support\w*|implemented|available|works|runs) (\w+ ){0,2}(cuda|gpu)s?\b(?! \d)",
            r"only (cuda|gpu) .{0,30}(supported|implemented)|\b(cuda|gpu)[- ]only\b",
            r"could not run .* the 'cpu(tensorid)?' backend",
            r"didn't find kernel to dispatch to .* 'cputensorid'",
            r"implementation for device cpu not found",
            r"(^|\s)[\w.()]+\.is_cuda\(\) (to be true|(internal )?assert failed)",
            r"non-cuda devicetype|devicetype::cuda internal assert failed",
            r"torch not compiled with cuda|found no nvidia driver",
            r"no cuda gpus are available|no cuda-capable device",
        ]
    ),
    re.IGNORECASE,
)
# The same thing said with no message.
CUDA_GUARD = re.compile(
    r"assert\s+[\w.\[\]]+\.is_cuda\b.*\Z"
    r"|if\s+not\s+[\w.\[\]]+\.is_cuda\s*:\s*raise\s+NotImplementedError.*\Z"
)
NO_DOUBLE = re.compile(r"double|float(32|64)|\bfloat(tensor)?\b|dtype|scalar type", re.IGNORECASE)
NOT_DIFFERENTIABLE = re.compile(r"derivative for '\w+' is not implemented|not differentiable with")
NO_KERNEL = re.compile(
    r"""(?:"([^"]+)"|([\w:]+?):?)\ (?:is\ )?not\ (?:implemented|supported)
    \ (?:on\ \w+\ )?for\ (?:type\ )?\S*(?:Half|BFloat16)""",
    re.VERBOSE,
)
REFUSAL = re.compile(b"not (implemented|supported) ")
NO_HARDWARE = re.compile(
    r"bf16 path needs the cpu support|DNNL does not support bf16|does not support bfloat16"
)


def for_message(check, device, message):
    # type: (str, str, str) -> str | None
    """Why an error with this message excuses the check, if it does."""
    if (device == "cpu" or check == "cpu-gpu") and NO_CPU.search(message):
        return "the op has no CPU implementation: " + message.replace("\n", " ")
    if check == "gradcheck" and NO_DOUBLE.search(message.split("\n")[0]):
        return "double is not supported: " + message
    if check == "gradcheck" and NOT_DIFFERENTIABLE.search(message):
        return "mark the differentiable inputs with requires_grad: " + message
    return None


def for_exception(check, device, raised, smoke_path, libraries):
    # type: (str, str, Raised, str, list[str]) -> str | None
    """`libraries` are those of the target and of the targets that it needs."""
    path, _, function = raised.frames[-1]
    from_build = raised.by_statement and (path, function) == (smoke_path, "build")
    if isinstance(raised.error, unittest.SkipTest) or (
        from_build and isinstance(raised.error, NotImplementedError)
    ):
        return raised.message.partition(": ")[2] or "the smoke file raised " + raised.message
    guard = raised.by_statement and CUDA_GUARD.search(raised.source(before=1))
    if guard and (device == "cpu" or check == "cpu-gpu"):
        return "the op has no CPU implementation: " + " ".join(guard.group().split())
    if check in ("fp16", "bf16", "amp") and _torch_lacks_precision(raised, libraries):
        return "torch itself lacks this precision here: " + raised.message
    return for_message(check, device, raised.message)


def _torch_lacks_precision(raised, libraries):
    # type: (Raised, list[str]) -> bool
    in_torch = raised.frames[-1][0].startswith(sys.modules["torch"].__path__[0] + "/")
    if raised.by_statement and not in_torch:
        return False
    match = NO_KERNEL.search(raised.message)
    if not match:
        return bool(NO_HARDWARE.search(raised.message))
    # torch and extensions word this error alike, but the kernel's name is a string in its library.
    name = re.compile(re.escape((match.group(1) or match.group(2)).encode("utf-8")) + b'["\0: ]')
    strings = (elf.section(library, b".rodata") for library in libraries)
    return not any(REFUSAL.search(data) and name.search(data) for data in strings)
