"""Parsing Python of any age, and reading names, literals and version guards from the tree."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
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
_ADAPTS = re.compile(
    r"(?<!con)(?<!in)version|torch_?(?:major|minor|ver|[gl][et]_|\d)|"
    r"^(?:hasattr|getattr|find_spec|TYPE_CHECKING)$|"
    r"^(?:platform|win32|darwin|nt|PY[23])$|^is_(?:windows|mac)|(?:has|is|use|with)_?apex|apex_avail",
    re.IGNORECASE,
)
_ABSENCE = frozenset(
    {"ImportError", "ModuleNotFoundError", "AttributeError", "Exception", "BaseException"}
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


def unguarded(tree: ast.Module) -> Iterator[ast.AST]:
    """The code that runs whatever the version of torch, apart from the code that adapts."""
    flags = _adaptive_names(tree)
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(_children(node, flags)))


def depends_on_version(test: ast.AST, tree: ast.Module) -> bool:
    return _adapts(test, _adaptive_names(tree))


def _children(node: ast.AST, flags: set[str]) -> Sequence[ast.AST]:
    match node:
        case ast.If(test) | ast.IfExp(test) | ast.BoolOp(_, [test, *_]) if _adapts(test, flags):
            return []
        case ast.Try() if _tolerates_absence(node):
            return node.finalbody
        case ast.With(items) if any(map(_suppresses, items)):
            return []
    children = list(ast.iter_child_nodes(node))
    for index, child in enumerate(children):
        match child:
            case ast.If(test, [*_, ast.Return()]) if _adapts(test, flags):
                return children[:index]
    return children


def _adaptive_names(tree: ast.Module) -> set[str]:
    """Names that hold the answer to a version check, or to a `try: import`."""
    flags: set[str] = set()
    for node in statements(tree):
        if isinstance(node, ast.Try) and _tolerates_absence(node):
            flags.update(name for handler in node.handlers for name in assignments(handler))
    for name, values in assignments(tree).items():
        if any(_adapts(value, flags) for value in values):
            flags.add(name)
    return flags


def _adapts(test: ast.AST, flags: set[str]) -> bool:
    return any(word in flags or _ADAPTS.search(word) for word in _words(test))


def _tolerates_absence(node: ast.Try) -> bool:
    return any(
        (handler.type is None or _ABSENCE.intersection(_words(handler.type)))
        and not isinstance(handler.body[-1], ast.Raise)
        for handler in node.handlers
    )


def _suppresses(item: ast.withitem) -> bool:
    words = set(_words(item))
    return "suppress" in words and bool(words & _ABSENCE)


def _words(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Constant) and node.value in ("nt", "win32", "darwin"):
            yield str(node.value)
