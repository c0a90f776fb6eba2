"""The Python code that runs whatever the version of torch, apart from the code that adapts."""

import ast
import re
from collections.abc import Iterator, Sequence

from orchestrator.survey.python_syntax import assignments, statements

_ADAPTS = re.compile(
    r"(?<!con)(?<!in)version|torch_?(?:major|minor|ver|[gl][et]_|\d)|"
    r"^(?:hasattr|getattr|find_spec|TYPE_CHECKING)$|"
    r"^(?:platform|win32|darwin|nt|PY[23])$|^is_(?:windows|mac)|(?:has|is|use|with)_?apex|apex_avail",
    re.IGNORECASE,
)
_ABSENCE = frozenset(
    {"ImportError", "ModuleNotFoundError", "AttributeError", "Exception", "BaseException"}
)


def unguarded(tree: ast.Module) -> Iterator[ast.AST]:
    flags = _adaptive_names(tree)
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(_children(node, flags)))


def depends_on_version(test: ast.AST, tree: ast.Module) -> bool:
    return _adapts(test, _adaptive_names(tree))


def _children(node: ast.AST, flags: set[str]) -> Sequence[ast.AST]:
    if isinstance(node, ast.If | ast.IfExp) and _adapts(node.test, flags):
        return []
    if isinstance(node, ast.BoolOp) and _adapts(node.values[0], flags):
        return []
    if isinstance(node, ast.Try) and _tolerates_absence(node):
        return node.finalbody
    if isinstance(node, ast.With) and any(_suppresses(item) for item in node.items):
        return []
    children = list(ast.iter_child_nodes(node))
    for index, child in enumerate(children):
        returns = isinstance(child, ast.If) and isinstance(child.body[-1], ast.Return)
        if isinstance(child, ast.If) and returns and _adapts(child.test, flags):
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
