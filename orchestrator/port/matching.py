"""Finding the places that one edit of a rule concerns."""

import re
from collections.abc import Callable, Iterator, Mapping

from orchestrator.core.cell import Cell
from orchestrator.port import flags, functions
from orchestrator.port.rules import Edit, Match
from orchestrator.port.syntax import IMPORT, Node, Splice, Syntax

_CODE: dict[str, Callable[[Syntax, Cell], Iterator[Match]]] = {
    "standard": flags.standard,
    "architectures": flags.architectures,
    "legacy_function": functions.rewritten,
    "other_legacy_function": functions.remaining,
}
_NAME_KINDS = ("identifier", "type_identifier", "primitive_type", "qualified_identifier")
_VARIABLE = re.compile(r"\$\((\w+)\)|\$\$\$(\w+)|\$([A-Z]+|\d)")
_SELF_CONTAINED = re.compile(
    r"identifier|literal|call|field|attribute|subscript|cast|parenthesized"
)
_OPERATION = re.compile(r"(?:binary|unary|cast|field)_expression|(?:binary|comparison)_operator")


def matches(edit: Edit, syntax: Syntax, cell: Cell) -> Iterator[Match]:
    if not re.search(edit.in_file, syntax.code):
        return iter(())
    if edit.code:
        return _CODE[edit.code](syntax, cell)
    if edit.refers:
        return _references(edit, syntax)
    return _includes(edit, syntax) if edit.header else _nodes(edit, syntax)


def _includes(edit: Edit, syntax: Syntax) -> Iterator[Match]:
    directives = list(re.finditer(r'#[ \t]*include[ \t]*([<"]([^">\n]+)[">])', syntax.code))
    present = {each[2] for each in directives if not syntax.is_guarded(each.start())}
    for found in (each for each in directives if re.fullmatch(edit.header, each[2])):
        guarded, new = syntax.is_guarded(found.start()), (edit.to or "").strip("<>")
        if new and new not in present:
            splice = Splice(*found.span(1), f"<{new}>")
            present |= set() if guarded else {new}
        else:
            splice = syntax.cut(*found.span())
        yield Match(*found.span(), () if edit.to is None else (splice,), guarded=guarded)


def _nodes(edit: Edit, syntax: Syntax) -> Iterator[Match]:
    rule = edit.match
    if edit.name:
        if not re.search(edit.name, syntax.code):
            return
        outermost = {"not": {"inside": {"kind": "qualified_identifier", "field": "name"}}}
        kinds = [{"kind": kind} for kind in _NAME_KINDS]
        rule = {"any": kinds, "regex": f"^(?:{edit.name})$", **outermost, **rule}
    for node in syntax.find(rule, constraints=edit.where):
        if edit.unused and not _is_unused(node, edit.unused):
            continue
        place = Node(node.tree[edit.at], node.shift) if edit.at else node
        groups = re.fullmatch(edit.name or rule.get("regex", ""), node.tree.text())
        yield _match(edit, syntax, place, _filled(edit.to, syntax, node, _numbered(groups)))


def _references(edit: Edit, syntax: Syntax) -> Iterator[Match]:
    for full, node in () if edit.unused else syntax.uses:
        if found := re.fullmatch(edit.refers, full):
            module = {"MODULE": node.tree.text().rpartition(".")[0]}
            new = _filled(edit.to, syntax, node, _numbered(found) | module)
            yield _match(edit, syntax, node, new)
    for full, bound, node in syntax.imports:
        found = re.fullmatch(edit.refers, full)
        if found and not (edit.unused and _is_used_in(syntax, bound)):
            values = _numbered(found) | {"MODULE": full.rpartition(".")[0]}
            yield _import(edit, syntax, node, bound, _filled(edit.to, syntax, node, values))


def _import(edit: Edit, syntax: Syntax, item: Node, bound: str, new: str | None) -> Match:
    """`from a import b` gives `b` its new meaning, so that its uses can stay."""
    statement = Node(item.tree.ancestors()[0])
    alone = len(statement.tree.field_children("name")) == 1
    if not new:
        return _match(edit, syntax, statement if alone else item, new)
    module, _, name = new.rpartition(".")
    if module and re.fullmatch(r"[\w.]+", new):
        line, add = f"from {module} import {name}" + (f" as {bound}" if bound != name else ""), ""
    else:
        line, add = f"{bound} = {new}", edit.add
    if alone:
        splices = [Splice(statement.start, statement.end, line)]
    else:
        indent = syntax.code[: statement.start].rpartition("\n")[2]
        joint = "; " if indent.strip() else "\n" + indent
        splices = [Splice(statement.start, statement.start, line + joint), syntax.removal(item)]
    guarded = syntax.is_guarded(item.start, item)
    return Match(statement.start, statement.end, tuple(splices), add, guarded)


def _match(edit: Edit, syntax: Syntax, node: Node, new: str | None) -> Match:
    splice = Splice(node.start, node.end, new) if new else syntax.removal(node)
    guarded = syntax.is_guarded(node.start, node)
    return Match(node.start, node.end, () if new is None else (splice,), edit.add, guarded)


def _numbered(found: re.Match[str] | None) -> dict[str, str]:
    return {str(n): text or "" for n, text in enumerate(found.groups(), 1)} if found else {}


def _filled(
    template: str | None, syntax: Syntax, node: Node, values: Mapping[str, str]
) -> str | None:
    """`$(X)` is `$X`, in parentheses if an operator beside it could split it."""

    def value(found: re.Match[str]) -> str:
        name = found[1] or found[2] or found[3]
        if name in values:
            return (
                f"({values[name]})"
                if found[1] and not values[name].isidentifier()
                else values[name]
            )
        parts = node.tree.get_multiple_matches(name) if found[2] else [node.tree[name]]
        if not parts:
            return ""
        text = syntax.text[Node(parts[0], node.shift).start : Node(parts[-1], node.shift).end]
        # A macro's parameter may stand for any expression.
        loose = node.shift or not _SELF_CONTAINED.search(parts[0].kind())
        return f"({text})" if found[1] and loose else text

    if not template:
        return template
    parent = node.tree.parent()
    is_operand = node.shift or (parent and _OPERATION.fullmatch(parent.kind()))
    if template.startswith("$[") and template.endswith("]"):  # likewise, for the whole
        template = f"({template[2:-1]})" if is_operand else template[2:-1]
    return _VARIABLE.sub(value, template)


def _is_unused(declaration: Node, variable: str) -> bool:
    name, scope = declaration.tree[variable].text(), declaration.tree.ancestors()[0]
    return len(scope.find_all(kind="identifier", regex=f"^{name}$")) == 1


def _is_used_in(syntax: Syntax, name: str) -> bool:
    elsewhere = [{**IMPORT, "stopBy": "end"}, {"kind": "attribute", "field": "attribute"}]
    outside = {"not": {"any": [{"inside": each} for each in elsewhere]}}
    kinds = [{"kind": "identifier"}, {"kind": "attribute"}]
    return any(syntax.find({"any": kinds, "regex": f"^{re.escape(name)}$", **outside}))
