"""Compiler flags that a build hard-codes: the C++ standard, and GPU architectures."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from orchestrator.core.cell import Cell
from orchestrator.facts.gpus import runs_on
from orchestrator.facts.model import Facts
from orchestrator.survey.branches import Branches
from orchestrator.survey.build_files import CMAKE, MAKE, build_lines
from orchestrator.survey.model import Limit
from orchestrator.survey.python_syntax import depends_on_version, parse, text_of
from orchestrator.survey.repo import ROOT, Place, Repo
from orchestrator.survey.switches import as_built
from orchestrator.versions import Bound, Range, parts

_STANDARD = re.compile(r"(?:^|[\s\"'=,])--?std[= ](?:c|gnu)\+\+(\w\w)\b")
_CMAKE_STANDARD = re.compile(r"\bCMAKE_CXX_STANDARD\s+\"?(\d\d)\b")
_DRAFT_NAMES = {"0x": "11", "1y": "14", "1z": "17", "2a": "20"}
_SEES_TORCH = re.compile(r"find_package\s*\(\s*Torch\b|include_paths|torch/include|TORCH_INC", re.I)
_ARCH = re.compile(r"arch(?:itecture)?[= ](?:compute|sm)_(\d{1,2})(\da?)")
_KEEPS_PTX = re.compile(r"(?:^|\s)--?(?:gpu-)?arch(?:itecture)?[= ]|code=\S*compute_")
_ARCH_LIST = re.compile(r"TORCH_CUDA_ARCH_LIST\b[\"' :]*[= ][\"' ]*([\d.;, +PTXa]+)")
_CMAKE_ARCHS = re.compile(r"\bCUDA_ARCHITECTURES\s|CMAKE_CUDA_ARCHITECTURES[\s=]")


def standards(repo: Repo) -> Iterator[tuple[str, Place]]:
    """For each build that cannot do without a -std flag, the newest that it may pass."""
    for file, script in _build_scripts(repo):
        found = [(name, node) for text, node in _flags(script) for name in _standards_in(text)]
        taken = {condition for _, node in found for condition in script.live[node]}
        if any(
            all(
                (test, not branch) in taken or not depends_on_version(test, script.tree)
                for test, branch in script.live[node]
            )
            for _, node in found
        ):
            yield _newest([(name, Place(file, node.lineno)) for name, node in found])
    for pattern in (CMAKE, MAKE):
        lines = list(build_lines(repo, pattern, ROOT))
        stated = [
            (name, line) for line in lines for name in _standards_in(line.text, _CMAKE_STANDARD)
        ]
        always = any(not line.conditional for _, line in stated)
        if always and any(_SEES_TORCH.search(line.text) for line in lines):
            yield _newest([(name, line.place) for name, line in stated])


def _standards_in(text: str, *other_spellings: re.Pattern[str]) -> list[str]:
    names = (name for pattern in (_STANDARD, *other_spellings) for name in pattern.findall(text))
    return [_DRAFT_NAMES.get(name, name) for name in names]


def _newest(found: Sequence[tuple[str, Place]]) -> tuple[str, Place]:
    newest = max(name for name, _ in found)
    return f"-std=c++{newest}", min(place for name, place in found if name == newest)


def architectures(repo: Repo) -> dict[str, Place]:
    """Those that the build always compiles for, such as 3.7+PTX, the oldest first."""
    texts: list[tuple[str, Place]] = []
    for file, script in _build_scripts(repo):
        unsure = _used_conditionally(script)
        for text, node in _flags(script):
            if not (script.live[node] or node in unsure or script.varies(node)):
                texts.append((text, Place(file, node.lineno)))
    lines = build_lines(repo, f"{CMAKE}|{MAKE}", ROOT)
    texts += [
        (line.text, line.place) for line in lines if not line.conditional and "?=" not in line.text
    ]
    found: dict[str, Place] = {}
    for text, place in sorted(texts, key=lambda each: each[1]):
        for arch in _architectures_in(text):
            found.setdefault(arch, place)
    return dict(sorted(found.items(), key=lambda each: parts(each[0])))


def _architectures_in(text: str) -> Iterator[str]:
    for found in _ARCH.finditer(text):
        flag = text[max(0, found.start() - 7) :].partition(" -gencode")[0]
        yield f"{found[1]}.{found[2]}" + ("+PTX" if _KEEPS_PTX.search(flag) else "")
    for listed in _ARCH_LIST.findall(text):
        yield from re.findall(r"\d+\.\da?(?:\+PTX)?", listed)
    if setting := _CMAKE_ARCHS.search(text):
        numbers = re.findall(r"\b(\d{1,2})(\da?)\b(-real)?", text[setting.end() :])
        yield from (f"{major}.{minor}" + ("" if real else "+PTX") for major, minor, real in numbers)


def arch_to_set(archs: Sequence[str], cells: Sequence[Cell]) -> str | None:
    """The newest of a fixed list that leaves out what the cells would compile for by default."""
    wanted = {arch for cell in cells for arch in cell.arch}
    is_served = not archs or all(runs_on(archs, arch) for arch in wanted)
    return None if is_served else archs[-1]


def toolkit_limits(archs: dict[str, Place], facts: Facts) -> Iterator[Limit]:
    """The toolkits whose nvcc knows both the oldest and the newest of them."""
    for arch in list(archs)[:1]:
        later = (each for each in facts.toolkits.values() if parts(each.sm_min or "") > parts(arch))
        if dropped := next(later, None):
            allowed = Range((Bound("<", dropped.version),))
            yield Limit("cuda", allowed, archs[arch], f"always compiles for arch {arch}")
    for arch in list(archs)[-1:]:
        able = (each for each in facts.toolkits.values() if parts(each.sm_max or "") >= parts(arch))
        if (first := next(able, None)) and first.version != next(iter(facts.toolkits)):
            allowed = Range((Bound(">=", first.version),))
            yield Limit("cuda", allowed, archs[arch], f"always compiles for arch {arch}")


def _build_scripts(repo: Repo) -> Iterator[tuple[PurePosixPath, Branches]]:
    for file in repo.named(r".*\.py"):
        text = repo.read(file)
        if "cpp_extension" in text or file.name == "setup.py":
            yield file, as_built(parse(text))


def _flags(script: Branches) -> Iterator[tuple[str, ast.expr | ast.Assign]]:
    for node in script.live:
        if isinstance(node, ast.expr | ast.Assign):
            yield from ((text, node) for text in _flag_texts(node, script))


def _flag_texts(node: ast.AST, script: Branches) -> list[str]:
    if isinstance(node, ast.Assign):
        target = node.targets[0]
        if isinstance(target, ast.Subscript) and text_of(target.slice) == "TORCH_CUDA_ARCH_LIST":
            return [f"TORCH_CUDA_ARCH_LIST={text}" for text in script.texts(node.value)]
    elif isinstance(node, ast.List | ast.Tuple):  # ["-arch", "sm_37"]
        words = [text_of(item) or "" for item in node.elts]
        return [f"-arch={b}" for a, b in pairwise(words) if a == "-arch"]
    elif isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp | ast.Call):
        return [text for text in script.texts(node) if text.startswith(("-", "arch=", "nvcc "))]
    return []


def _used_conditionally(script: Branches) -> set[ast.AST]:
    """The parts of comparisons, and of values whose name is read in some branches only."""
    read = {
        node.id
        for node, conditions in script.live.items()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and not conditions
    }
    return {
        part
        for node in script.live
        if isinstance(node, ast.Compare)
        or (
            isinstance(node, ast.Assign)
            and isinstance(node.targets[0], ast.Name)
            and node.targets[0].id not in read
        )
        for part in ast.walk(node)
    }
