"""Parsing Python of any age, and reading names and literals from the tree."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache

_MOST_REPAIRS = 20
# Python 2 into something that parses, line for line. Only the names used have to survive.
_MODERNISED = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"(^ *|[:;] *)(?:print\b *>>|(?:print|exec) +(?=[^\s=])|print(?=[\"']))", r"\1_ = "),
        (r"^( *except\b[^:\n]*), *(\w+) *:", r"\1 as \2:"),
        (r"^( *raise +[\w.]+) *,", r"\1; _ ="),
        (r"\basync(?= *[=,)])", "async_"),
        (r"\b(\d+)[lL]\b", r"\1"),
        (r"(?<![\w.+])0(?=[0-7]+\b(?![.\"']))", "0o"),
        (r"\bur(?=[\"'])", "r"),
        (r"<>", "!="),
    )
)


@lru_cache(maxsize=1024)
def parse(text: str) -> ast.Module:
    """Lines that this Python cannot read are dropped; a hopeless file is an empty module."""
    for repairs in range(_MOST_REPAIRS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text)
        except SyntaxError as error:
            text = _without_line(text, error.lineno or 1) if repairs else _modernise(text)
        except (ValueError, RecursionError, MemoryError):
            break
    return ast.Module([], [])


def _modernise(text: str) -> str:
    text = text.expandtabs(8)
    for pattern, replacement in _MODERNISED:
        text = pattern.sub(replacement, text)
    return text


def _without_line(text: str, number: int) -> str:
    lines = text.split("\n")
    index = min(number, len(lines)) - 1
    code = lines[index].strip()
    filler = "if 1:" if code.endswith(":") else "pass"
    indent = lines[index].removesuffix(lines[index].lstrip())
    lines[index] = "" if code == filler else indent + filler
    return "\n".join(lines)


def imported(node: ast.AST) -> Iterator[tuple[str, str]]:
    """For an absolute import: each name as it is bound, and in full."""
    if isinstance(node, ast.Import):
        yield from ((alias.asname or alias.name, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield from ((each.asname or each.name, f"{node.module}.{each.name}") for each in node.names)


def statements(tree: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, and far quicker for leaving out the expressions."""
    found = [tree]
    for node in found:
        yield node
        for field in ("body", "handlers", "orelse", "finalbody", "cases"):
            if isinstance(inside := getattr(node, field, None), list):
                found += inside


def aliases(tree: ast.AST) -> dict[str, str]:
    return {bound: full for node in statements(tree) for bound, full in imported(node)}


def dotted(node: ast.AST, names: Mapping[str, str]) -> str:
    """`th.bool` as `torch.bool`; empty for anything but a chain of names."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return ""
    return ".".join([names.get(node.id, node.id), *reversed(attributes)])


def is_plain_name(name: str) -> bool:
    """Whether every Python can write it in an import."""
    return name.isidentifier() and name.isascii() and not keyword.iskeyword(name)


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def assignments(tree: ast.AST) -> dict[str, list[ast.expr]]:
    """Every value that each plain name is given, whatever its scope."""
    values: dict[str, list[ast.expr]] = {}
    for node in statements(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                    if isinstance(name, ast.Name):
                        values.setdefault(name.id, []).append(node.value)
    return values
