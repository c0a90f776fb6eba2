"""Autograd functions written before `forward` had to be static.

`Scale(2)(x)` has callers that a patch cannot see, so the class keeps its name and its `__init__`,
and its two methods move to a new-style function that it calls.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from orchestrator.core.cell import Cell
from orchestrator.port.rules import Match
from orchestrator.port.syntax import Node, Splice, Syntax

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_BASE = re.compile(r"torch\.autograd(?:\.function)?\.Function")
_STEPS = ("forward", "backward")
_SETTINGS = "settings"


def rewritten(syntax: Syntax, cell: Cell) -> Iterator[Match]:
    for node, methods in _legacy(syntax):
        if splices := _split(syntax, node, methods):
            yield Match(node.start, node.end, splices, guarded=syntax.is_guarded(node.start, node))


def remaining(syntax: Syntax, cell: Cell) -> Iterator[Match]:
    return (
        Match(n.start, n.end) for n, methods in _legacy(syntax) if not _split(syntax, n, methods)
    )


def _legacy(syntax: Syntax) -> Iterator[tuple[Node, dict[str, "SgNode"]]]:
    bases = {bound for full, bound, _ in syntax.imports if _BASE.fullmatch(full)}
    bases |= {node.tree.text() for full, node in syntax.uses if _BASE.fullmatch(full)}
    for node in syntax.find({"kind": "class_definition"}) if bases else ():
        if not bases.intersection(each.text() for each in _items(node.tree, "superclasses")):
            continue
        definitions = (each.field("definition") or each for each in _items(node.tree, "body"))
        methods = {_name(d): d for d in definitions if d.kind() == "function_definition"}
        if "forward" not in methods or "staticmethod" in _decorators(methods["forward"]):
            continue
        # `apply` has always taken a plain `forward(ctx, ...)` too.
        takes_self = [_name(each) for each in _items(methods["forward"], "parameters")][:1]
        applied = re.search(rf"\b{_name(node.tree)}\.apply\b", syntax.code)
        if ("__init__" in methods or takes_self == ["self"]) and not applied:
            yield node, methods


def _split(syntax: Syntax, node: Node, methods: dict[str, "SgNode"]) -> tuple[Splice, ...]:
    """Nothing, unless the class holds only an `__init__`, its two steps and plain helpers."""
    moved = [methods[name] for name in methods if name in _STEPS]
    others = [each for each in _items(node.tree, "body") if "definition" not in each.kind()]
    bases, parameters = _items(node.tree, "superclasses"), _items(methods["forward"], "parameters")
    if (
        len(bases) > 1
        or len(node.tree.ancestors()) > 1
        or "__init__" in list(methods)[1:]
        or re.search(rf"class +\w+\([^)]*\b{_name(node.tree)}\b", syntax.code)
        or any(each.text().lstrip("rRuU")[0] not in "'\"" for each in others)
        or any("*" in each.text() for each in parameters)
        or len(parameters) < 2
        or re.search(rf"\b{_SETTINGS}\b", methods["forward"].text())
    ):
        return ()
    has_settings, inner = "__init__" in methods, f"_{_name(node.tree)}"
    while re.search(rf"\b{inner}\b", syntax.code):
        inner += "Op"
    helpers = _helper_calls(node, methods, inner)
    if helpers is None:
        return ()
    this, *inputs = map(_name, parameters)
    first = Node(_decorated(moved[0])).start
    indent = syntax.code[:first].rpartition("\n")[2]
    arguments = ", ".join([*inputs, f"vars({this})"] if has_settings else inputs)
    signature = syntax.text[Node(parameters[0]).start : Node(parameters[-1]).end]
    call = f"def __call__({signature}):\n{indent * 2}return {inner}.apply({arguments})\n"
    splices = [Splice(Node(bases[0]).start, Node(bases[0]).end, "object")]
    for method in moved:
        opening = (
            f"{call}\n\nclass {inner}({bases[0].text()}):\n{indent}" if not splices[1:] else ""
        )
        at = Node(_decorated(method)).start
        splices.append(Splice(at, at, f"{opening}@staticmethod\n{indent}"))
    if has_settings:
        splices += _take_settings(syntax, methods["forward"], parameters)
        if "backward" in methods:
            splices += _no_gradient_for_settings(methods["backward"], len(inputs))
    return (*splices, *helpers)


def _helper_calls(node: Node, methods: dict[str, "SgNode"], inner: str) -> list[Splice] | None:
    """The context has none of the class's methods, so each is called through its class."""
    splices, owner = [], _name(node.tree)
    for name, method in methods.items():
        owner = inner if name in _STEPS else owner
        if name in (*_STEPS, "__init__"):
            continue
        if name.startswith("__") or _decorators(method) not in ([], ["staticmethod"]):
            return None
        for use in node.tree.find_all(kind="attribute", regex=rf"^\w+\.{name}$"):
            call = use.ancestors()[0]
            arguments = call.field("arguments")
            if (
                not use.text().startswith("self.")
                or not arguments
                or arguments.kind() != "argument_list"
            ):
                return None
            this = "" if _decorators(method) else "self, " if _items(call, "arguments") else "self"
            splices.append(
                Splice(Node(use).start, Node(arguments).start + 1, f"{owner}.{name}({this}")
            )
    return splices


def _take_settings(syntax: Syntax, forward: "SgNode", parameters: list["SgNode"]) -> list[Splice]:
    """They come last, so that `needs_input_grad` keeps its meaning."""
    end, default = Node(parameters[-1]).end, "=None" if "=" in parameters[-1].text() else ""
    body = _items(forward, "body")
    has_docstring = body[1:] and [each.kind() for each in body[0].children()] == ["string"]
    at = Node(body[1] if has_docstring else body[0]).start
    indent = syntax.code[:at].rpartition("\n")[2]
    update = f"vars({_name(parameters[0])}).update({_SETTINGS})"
    return [
        Splice(end, end, f", {_SETTINGS}{default}"),
        Splice(at, at, update + ("; " if indent.strip() else f"\n{indent}")),
    ]


def _no_gradient_for_settings(backward: "SgNode", inputs: int) -> Iterator[Splice]:
    for statement in backward.find_all(kind="return_statement"):
        owner = next(a for a in statement.ancestors() if a.kind() == "function_definition")
        if owner != backward or not (values := statement.named_children()):
            continue
        value = Node(values[0])
        if values[0].kind() in ("expression_list", "tuple") and values[0].named_children():
            end = Node(_code(values[0].named_children())[-1]).end
            yield Splice(end, end, ", None")
        elif inputs == 1:
            yield Splice(value.end, value.end, ", None")
        else:
            yield Splice(value.start, value.start, "tuple(")
            yield Splice(value.end, value.end, ") + (None,)")


def _items(node: "SgNode", field: str) -> list["SgNode"]:
    holder = node.field(field)
    return _code(holder.named_children()) if holder else []


def _code(nodes: list["SgNode"]) -> list["SgNode"]:
    return [each for each in nodes if each.kind() != "comment"]


def _name(node: "SgNode") -> str:
    return re.split(r"\W", (node.field("name") or node).text())[0]


def _decorated(method: "SgNode") -> "SgNode":
    parent = method.parent()
    return parent if parent and parent.kind() == "decorated_definition" else method


def _decorators(method: "SgNode") -> list[str]:
    children = _decorated(method).children()
    return [each.text().lstrip("@").strip() for each in children if each.kind() == "decorator"]
