"""The environment variables and options without which a build script leaves its extension out."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.survey.branches import Branches
from orchestrator.survey.python_syntax import dotted, text_of
from orchestrator.survey.repo import ROOT, Place

_SUBJECTS = frozenset({"CUDA", "GPU", "OPS", "EXT", "EXTS", "EXTENSION", "EXTENSIONS", "CPP"})
_VERBS = frozenset({"FORCE", "WITH", "USE", "BUILD", "ENABLE", "COMPILE", "INSTALL"})
_NOT_A_SWITCH_TO_TURN_ON = re.compile(
    r"(?:^|_)(?:NO|SKIP|DISABLED?|WITHOUT|ONLY|ALL|CONTRIB|DEBUG|HOME|PATH|DIR|ROOT|ARCH\w*|"
    r"\w*FLAGS|VERSION|VISIBLE|TYPE|ROCM|HIP|STATIC|PROFILE)(?:_|$)"
)
_EXCUSES_THE_BUILD = re.compile(
    r"(?:[A-Z0-9]+_)*(?:(?:ALLOW|IGNORE)_(?:BUILD_)?(?:ERRORS?|FAILURES?)|"
    r"SKIP_(?:CUDA_)?BUILD|USE_PRE(?:BUILT|COMPILED))"
)
_ON = ("1", "true", "on", "yes")
_OFF = ("0", "false", "off", "no")
_NAME = re.compile(r"[A-Z][A-Z0-9_]{0,80}")
_OPTION = re.compile(r"--(?:(?:with|use|force|build|enable)[-_])?(?:cuda|cpp|gpu)(?:[-_]ext)?")


@dataclass(frozen=True)
class Switch:
    """An environment variable that a build needs."""

    name: str
    value: str
    place: Place

    @property
    def forces_cuda(self) -> bool:
        return self.value.lower() in _ON and not {"CUDA", "GPU"}.isdisjoint(self.name.split("_"))


def switches(tree: ast.Module, file: PurePosixPath) -> Iterator[Switch]:
    """FORCE_CUDA is among them, though CUDA cells set it anyway."""
    defaults = {
        text_of(node.args[0]): str(node.args[1].value)
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and "env" in dotted(node.func, {}).lower()
        and node.args[1:]
        and isinstance(node.args[1], ast.Constant)
    }
    seen: set[str] = set()  # a comparison comes before the call inside it, and knows the value
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.Call):
            literals = [text for part in ast.walk(node) if (text := text_of(part))]
            for name in sorted(set(_variables_read(node)) - seen):
                is_on = defaults.get(name, "").lower() in _ON
                excuses = bool(_EXCUSES_THE_BUILD.fullmatch(name))
                if is_on == excuses and (excuses or _turns_the_build_on(name, literals)):
                    flipped = _OFF if is_on else _ON
                    value = next((text for text in literals if text.lower() in flipped), flipped[0])
                    seen.add(name)
                    yield Switch(name, value, Place(file, node.lineno))


def as_built(tree: ast.Module) -> Branches:
    """The script as a CUDA cell runs it, with its switches set."""
    return Branches(tree, env={each.name: each.value for each in switches(tree, ROOT)})


def options(tree: ast.Module) -> list[str]:
    """Options such as --cuda_ext, which the script looks for in sys.argv."""
    asked = (
        text_of(node.left) or ""
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare) and dotted(node.comparators[0], {}).endswith("argv")
    )
    return sorted(set(filter(_OPTION.fullmatch, asked)))


def _variables_read(node: ast.Compare | ast.Call) -> Iterator[str]:
    if isinstance(node, ast.Compare) and dotted(node.comparators[0], {}).endswith("environ"):
        yield text_of(node.left) or ""
    for part in ast.walk(node) if isinstance(node, ast.Compare) else [node]:
        if isinstance(part, ast.Subscript) and dotted(part.value, {}).endswith("environ"):
            yield text_of(part.slice) or ""
        elif isinstance(part, ast.Call) and part.args and "env" in dotted(part.func, {}).lower():
            yield text_of(part.args[0]) or ""


def _turns_the_build_on(name: str, literals: list[str]) -> bool:
    words = set(name.split("_"))
    if not _NAME.fullmatch(name) or _NOT_A_SWITCH_TO_TURN_ON.search(name):
        return False
    if re.search(r"(?:^|_)(?:FORCE_(?:BUILD|COMPILE)|BUILD_FROM_SOURCE)$", name):
        return True  # in place of a download
    # WITH_CUDA is the whole build; WITH_CUDA_GRAPHS is one feature of it.
    if name.rpartition("_")[2] not in _SUBJECTS | _VERBS or not words & _SUBJECTS:
        return False
    return bool(words & _VERBS) or any(text.lower() in _ON + _OFF for text in literals)
