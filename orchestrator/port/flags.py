"""The C++ standard and the GPU architectures that a build script spells out.

Where torch drives the compiler, a flag is taken out: torch then chooses, in the old cell too.
Elsewhere it is given the value that the new cell needs.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from orchestrator.core.cell import Cell
from orchestrator.facts.gpus import runs_on
from orchestrator.facts.load import load_facts
from orchestrator.port.rules import Match, selector
from orchestrator.port.syntax import PYTHON, Node, Splice, Syntax
from orchestrator.versions import minor, parts

# The first torch whose headers need each standard.
_STANDARDS = {11: "0", 14: "1.5", 17: "2.1", 20: "2.14"}
_DRAFTS = {"0x": "11", "1y": "14", "1z": "17"}
_STANDARD = re.compile(
    r"(?:--?std[= ](?:c|gnu)\+\+|\b(?:CMAKE_)?(?:CXX|CUDA)_STANDARD[\s=]+\"?)(1[147yz]|0x)\b"
)
_ARCH = re.compile(
    r"(?:(?:-gencode|--generate-code)[= ]+)?arch=compute_(\d+a?),code=[\\\"\[]*(?:\w+,?)+[\\\"\]]*?"
    r"(?=[\s;)'\"]|$)|(?:-arch|--gpu-architecture|-code)[= ](?:sm|compute)_(\d+a?)|^sm_(\d+a?)$"
)
_ARCH_OPTION = re.compile(r"""['"](?:-gencode|--generate-code|-arch|-code)['"]""")
_ARCH_LIST = re.compile(r"\d+\.\d[af]?(?:\+PTX)?")
_TORCH_DRIVES = re.compile(r"\bBuildExtension\b|cpp_extension\b(?s:.*)\bload(?:_inline)?\(")


def standard(syntax: Syntax, cell: Cell) -> Iterator[Match]:
    needed = max(year for year, first in _STANDARDS.items() if parts(first) <= parts(cell.torch))
    if not re.search("torch", syntax.code, re.IGNORECASE):
        return
    for found, node in _flags(syntax, _STANDARD):
        year = int(_DRAFTS.get(found[1], found[1]))
        if year >= needed:
            continue
        if node and (holder := _removable(syntax, found, node)):
            splice, first = syntax.removal(holder), _STANDARDS[year]
        else:
            splice = Splice(*_span(found, node, 1), str(needed))
            first = _STANDARDS[needed]
        keeps = selector({"torch": f">={first}"} if first != "0" else {})
        yield replace(_match(found, node, splice), keeps=keeps)


def architectures(syntax: Syntax, cell: Cell) -> Iterator[Match]:
    toolkit = load_facts().toolkits.get(minor(cell.cuda))
    oldest = parts(toolkit.sm_min or "0") if toolkit else ()
    yield from _arch_lists(syntax, cell, oldest)
    flags = [(found, node, _arch_of(found)) for found, node in _flags(syntax, _ARCH)]
    kept = [arch for _, _, arch in flags if parts(arch) >= oldest]
    computed = re.search(r"(?:compute|sm)_(?:[{%$]|['\"])", syntax.code)
    lacking = [] if computed else _lacking(kept, cell)
    for number, (found, node, arch) in enumerate(flags):
        holder = _removable(syntax, found, node) if node else None
        if holder and (lacking or arch not in kept):
            yield _match(found, node, _without_flag(syntax, holder))
        elif not holder and lacking and (number == 0 or node):
            new = _respelled(found[0], lacking, arch in kept)
            keeps = selector({"cuda": f">={minor(cell.cuda)}"})
            yield replace(_match(found, node, Splice(*_span(found, node), new)), keeps=keeps)
            lacking = []
        elif not holder and arch not in kept and found[0].startswith("-"):
            start, end = _span(found, node)
            yield _match(found, node, Splice(start, end, "") if node else syntax.cut(start, end))


def _arch_lists(syntax: Syntax, cell: Cell, oldest: tuple[int, ...]) -> Iterator[Match]:
    """Where a script overrides TORCH_CUDA_ARCH_LIST."""
    setting = r"""^[ \t]*(?:export +|os\.environ\[['"])TORCH_CUDA_ARCH_LIST(?:['"]\])? *= *"""
    for found in re.finditer(setting + r"""(['"]?)([\d.;+PTXaf ]+)\1(?=\s*$)""", syntax.code, re.M):
        listed = _ARCH_LIST.findall(found[2])
        kept = [arch for arch in listed if parts(arch) >= oldest]
        start = found.end() - len(found[0].lstrip())
        nested = start != found.start()
        if _lacking(kept, cell):
            idle = Splice(start, found.end(), "pass" if syntax.language == PYTHON else ":")
            splice = idle if nested else syntax.cut(start, found.end())
        else:
            splice = Splice(*found.span(2), (";" if ";" in found[2] else " ").join(kept))
        if kept != listed or _lacking(kept, cell):
            yield Match(start, found.end(), (splice,), guarded=nested or syntax.language != PYTHON)


def _flags(syntax: Syntax, flag: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Node | None]]:
    """In Python, each with the string that holds it."""
    if syntax.language != PYTHON:
        yield from ((found, None) for found in flag.finditer(syntax.code))
    elif re.search(r"std|STANDARD|sm_\d|compute_\d", syntax.code):
        prose = {"kind": "string", "inside": {"kind": "expression_statement"}}
        for node in syntax.find({"kind": "string_content", "not": {"inside": prose}}):
            text = node.tree.text()
            if text.startswith(("-", "arch=", "sm_")) or "nvcc " in text:
                yield from ((found, node) for found in flag.finditer(text))


def _span(found: re.Match[str], node: Node | None, group: int = 0) -> tuple[int, int]:
    shift = node.start if node else 0
    return found.start(group) + shift, found.end(group) + shift


def _match(found: re.Match[str], node: Node | None, splice: Splice) -> Match:
    """A script that the build may never run, and a flag under an `if`, wait for an error."""
    branches = ("if_statement", "conditional_expression")
    guarded = not node or any(each.kind() in branches for each in node.tree.ancestors())
    return Match(*_span(found, node), (splice,), guarded=guarded)


def _removable(syntax: Syntax, found: re.Match[str], content: Node) -> Node | None:
    """The list item or the `append` statement that is just this flag."""
    string, parent, *above = content.tree.ancestors()
    if not _TORCH_DRIVES.search(syntax.code) or string.text().strip("'\"") != found[0]:
        return None
    if parent.kind() == "list":
        return Node(string)
    appended = parent.kind() == "argument_list" and re.match(r"[^(]+\.append\(", above[0].text())
    return Node(above[1]) if appended and above[1].kind() == "expression_statement" else None


def _without_flag(syntax: Syntax, holder: Node) -> Splice:
    """With the `-gencode` that comes before it as a word of its own."""
    earlier = [each for each in holder.tree.prev_all() if each.is_named()]
    option = next((Node(each) for each in earlier if each.kind() != "comment"), None)
    if not (option and _ARCH_OPTION.search(option.tree.text())):
        return syntax.removal(holder)
    block = holder.tree.ancestors()[0]
    if block.kind() == "block" and len(block.named_children()) == 2:
        return Splice(option.start, holder.end, "pass")
    after = holder.tree.next()
    return syntax.cut(
        option.start, Node(after).end if after and after.text() == "," else holder.end
    )


def _arch_of(found: re.Match[str]) -> str:
    """As TORCH_CUDA_ARCH_LIST spells it."""
    number = found[1] or found[2] or found[3]
    has_ptx = not found[1] or found[0].count("compute_") > 1
    return re.sub(r"(\da?)$", r".\1", number) + ("+PTX" if has_ptx else "")


def _lacking(archs: list[str], cell: Cell) -> list[str]:
    return [each for each in cell.arch if not runs_on(archs, minor(each))]


def _respelled(flag: str, archs: list[str], keep: bool) -> str:
    numbers = [each.removesuffix("+PTX").replace(".", "") for each in archs]
    if not flag.startswith(("-gencode", "--generate-code")):  # there can be only one
        return re.sub(r"(?<=_)\d+a?", numbers[0], flag)
    flags = [re.sub(r"(?<=_)\d+a?", number, flag) for number in numbers]
    return " ".join([flag, *flags] if keep else flags)
