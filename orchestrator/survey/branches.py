"""Which parts of a build script run on Linux, and the values that it puts together there."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from orchestrator.survey.python_syntax import aliases, assignments, dotted

Conditions = tuple[tuple[ast.AST, bool], ...]  # undecided tests, each with the branch taken
Values = tuple[Any, ...]  # every value that an expression may have

_UNKNOWN = object()
_MOST_VALUES = 64
_MOST_DEPTH = 60
_LONGEST_TEXT = 2000
_ON_LINUX = {
    "sys.platform": "linux",
    "os.name": "posix",
    "platform.system": "Linux",
    "__name__": "__main__",
}
_ELSEWHERE = re.compile(
    r"(?:^|\.)(?:(?:is|with|use|has)_)?(?:hip|rocm|windows|macos|mps|xpu|npu|mlu|musa)"
    r"(?:_(?:build|home|pytorch|extension))?(?:\.is_available)?$",
    re.IGNORECASE,
)
_FUNCTIONS: dict[str, Callable[..., Any]] = {"bool": bool, "int": int, "str": str}
_METHODS = frozenset({"lower", "upper", "strip", "startswith", "split", "replace", "join"})
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Eq: operator.eq,
    ast.Is: operator.eq,
    ast.NotEq: operator.ne,
    ast.IsNot: operator.ne,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_UNCERTAIN = ast.Try | ast.While  # the body may not run, or may raise to no effect
_LEAVES = ast.Return | ast.Continue | ast.Break
_FIELD = re.compile(r"%[sd]|\{\w*\}")


class Branches:
    """A script as a cell would run it: with a GPU in a CUDA cell, or with none in a cpu cell."""

    def __init__(
        self, tree: ast.Module, *, gpu: bool = True, env: Mapping[str, str] | None = None
    ) -> None:
        self.tree, self._gpu = tree, gpu
        cell = {"FORCE_CUDA": "1", "TORCH_CUDA_ARCH_LIST": _UNKNOWN, "CUDA_HOME": "/cuda"}
        self._env = {**(cell if gpu else {}), **(env or {})}
        self._aliases = aliases(tree)
        self._assigned = assignments(tree)
        self._loops = {
            node.target.id: node.iter
            for node in ast.walk(tree)
            if isinstance(node, ast.For | ast.comprehension) and isinstance(node.target, ast.Name)
        }
        self._known: dict[ast.AST, Values] = {}
        self._depth = 0
        self.live: dict[ast.AST, Conditions] = {}
        self._walk()

    def texts(self, node: ast.AST) -> list[str]:
        """The strings that it may be, however they are put together."""
        return [value for value in self._values(node) if isinstance(value, str)]

    def truth(self, node: ast.AST) -> bool | None:
        found = {None if value is _UNKNOWN else bool(value) for value in self._values(node)}
        return found.pop() if len(found) == 1 else None

    def behind(self, node: ast.AST) -> Iterator[ast.AST]:
        """Its parts, and those of whatever its names were assigned."""
        pending, followed = [node], set()
        while pending:
            for part in ast.walk(pending.pop()):
                yield part
                if isinstance(part, ast.Name) and part.id not in followed:
                    followed.add(part.id)
                    pending += self._assigned.get(part.id, [])

    def varies(self, node: ast.AST) -> bool:
        """Whether it rests on a name that is assigned more than once."""
        names = (part.id for part in self.behind(node) if isinstance(part, ast.Name))
        return any(len(self._assigned.get(name, ())) > 1 for name in names)

    def stops(self) -> bool:
        """Whether it is sure to raise."""
        return any(
            isinstance(node, ast.Raise)
            or (isinstance(node, ast.Assert) and self.truth(node.test) is False)
            or (isinstance(node, ast.Call) and dotted(node.func, self._aliases) == "sys.exit")
            for node, conditions in self.live.items()
            if not conditions
        )

    def _walk(self) -> None:
        """A function runs where it is named; one that this file never names may run anywhere."""
        named = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        functions = {
            node.name: node
            for node in self.tree.body
            if isinstance(node, ast.FunctionDef) and node.name in named
        }
        pending: list[tuple[ast.AST, Conditions]] = [(self.tree, ())]
        while pending:
            node, conditions = pending.pop()
            if node in self.live and len(self.live[node]) <= len(conditions):
                continue
            self.live[node] = conditions
            if isinstance(node, ast.Name) and node.id in functions:
                pending.append((functions[node.id], conditions))
            pending += (
                child
                for child in self._children(node, conditions)
                if child[0] is not functions.get(getattr(child[0], "name", None) or "")
            )

    def _children(self, node: ast.AST, outer: Conditions) -> Iterator[tuple[ast.AST, Conditions]]:
        for field, value in ast.iter_fields(node):
            conditions: Conditions | None = outer
            if isinstance(node, ast.If | ast.IfExp) and field != "test":
                conditions = self._taking(node.test, field == "body", outer)
            elif field == "handlers" or (field == "body" and isinstance(node, _UNCERTAIN)):
                conditions = (*outer, (node, field == "body"))
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and conditions is not None:
                    yield child, conditions
                    if isinstance(child, ast.If) and isinstance(child.body[-1], _LEAVES):
                        conditions = self._taking(child.test, False, conditions)

    def _taking(self, test: ast.AST, branch: bool, outer: Conditions) -> Conditions | None:
        truth = self.truth(test)
        if truth is None:
            return (*outer, (test, branch))
        return outer if truth == branch else None

    def _values(self, node: ast.AST) -> Values:
        if node not in self._known:
            self._known[node] = (_UNKNOWN,)  # what a name that refers to itself gets
            if self._depth < _MOST_DEPTH:
                self._depth += 1
                self._known[node] = tuple(islice(self._evaluate(node), _MOST_VALUES)) or (_UNKNOWN,)
                self._depth -= 1
        return self._known[node]

    def _evaluate(self, node: ast.AST) -> Iterator[Any]:
        match node:
            case ast.Constant(value):
                yield value
            case ast.Name() | ast.Attribute():
                yield from self._named(node)
            case ast.Call():
                yield from self._called(node)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                yield from self._applied(lambda *values: values, items)
            case ast.JoinedStr(items):
                yield from self._applied(lambda *values: "".join(map(str, values)), items)
            case ast.FormattedValue(value):
                yield from self._values(value)
            case ast.BinOp(left, ast.Mod(), right):
                items = right.elts if isinstance(right, ast.Tuple) else [right]
                yield from self._applied(_filled, [left, *items])
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]) if (
                dotted(right, self._aliases) == "os.environ"
            ):
                yield from self._applied(
                    lambda name: (name in self._env) == isinstance(op, ast.In), [left]
                )
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in _OPERATORS
            ):
                yield from self._applied(_OPERATORS[type(op)], [left, right])
            case ast.UnaryOp(ast.Not(), operand):
                yield from self._applied(operator.not_, [operand])
            case ast.BoolOp(op, items):
                truths, deciding = set(map(self.truth, items)), isinstance(op, ast.Or)
                if deciding in truths or None not in truths:
                    yield deciding if deciding in truths else not deciding
            case ast.IfExp(test, body, orelse):
                for branch, value in ((True, body), (False, orelse)):
                    if self.truth(test) in (None, branch):
                        yield from self._values(value)

    def _named(self, node: ast.AST) -> Iterator[Any]:
        name = dotted(node, self._aliases)
        if name in _ON_LINUX:
            yield _ON_LINUX[name]
        elif _ELSEWHERE.search(name):
            yield None
        elif name == "torch.cuda.is_available":
            yield self._gpu
        elif name.endswith("cpp_extension.CUDA_HOME"):
            yield self._env.get("CUDA_HOME")
        elif name in self._loops:
            for items in self._values(self._loops[name]):
                yield from items if isinstance(items, tuple) else [_UNKNOWN]
        else:
            for value in self._assigned.get(name, ()):
                yield from self._values(value)

    def _called(self, call: ast.Call) -> Iterator[Any]:
        name = dotted(call.func, self._aliases)
        if name in ("os.getenv", "os.environ.get"):
            yield from self._applied(self._env.get, call.args)
        elif name in _FUNCTIONS:
            yield from self._applied(_FUNCTIONS[name], call.args)
        elif isinstance(call.func, ast.Attribute) and call.func.attr == "format":
            values = [*call.args, *(keyword.value for keyword in call.keywords)]
            yield from self._applied(_filled, [call.func.value, *values])
        elif isinstance(call.func, ast.Attribute) and call.func.attr in _METHODS:
            yield from self._applied(getattr(str, call.func.attr), [call.func.value, *call.args])
        elif not call.args and name not in self._assigned:
            yield from self._named(call.func)

    def _applied(self, function: Callable[..., Any], nodes: Sequence[ast.AST]) -> Iterator[Any]:
        for values in product(*map(self._values, nodes)):
            try:
                value = _UNKNOWN if _UNKNOWN in values else function(*values)
                value = _UNKNOWN if len(str(value)) > _LONGEST_TEXT else value
            except (TypeError, ValueError):
                value = _UNKNOWN
            yield tuple(value) if isinstance(value, list) else value


def _filled(template: str, *values: object) -> str:
    """`%` and `format`, for plain fields. The last value serves any fields that are left."""
    remaining = list(map(str, values)) or [""]
    return _FIELD.sub(lambda _: remaining.pop(0) if remaining[1:] else remaining[0], template)
