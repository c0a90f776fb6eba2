"""Finds where Python files call torch's `load` or `load_inline`, or a wrapper around them.

The host reads this too, to tell whether a smoke step can affect a build.
"""

import ast
import os
import re
import warnings

MYPY = False
if MYPY:
    from collections.abc import Iterator
    from typing import Any

    Nodes = list[Any]

_LOADERS = ("load", "load_inline", "_jit_compile")
_FOREIGN = re.compile(r"\..*|__pycache__|site-packages|node_modules")
_ASIDE = re.compile(
    r"(^|/)(tests?/|test_[^/]*$|setup\.py$)|^(examples?|samples?|demos?|docs?|bench(marks?)?)/"
)
_DEEPEST_WRAPPER = 4


class Call(object):
    """One call, with what it takes to make it without running the function that holds it."""

    def __init__(self, path, node, parents):
        # type: (str, ast.Call, Nodes) -> None
        self.path, self.node = path, node
        scopes = [each for each in parents if isinstance(each, (ast.FunctionDef, ast.ClassDef))]
        functions = [each for each in scopes if isinstance(each, ast.FunctionDef)]
        self.function = functions[-1].name if functions else None
        self.through = [(path, self.function)]  # its own function, and each wrapper that it calls
        self.steps = []  # type: Nodes
        self.guards = []  # type: list[tuple[Any, bool]]
        self.parameters = set()  # type: set[str]
        self.forwards = self.plain = self.called = False
        if functions:
            inside = parents[parents.index(functions[0]) :] + [node]
            self.parameters = set().union(*(_parameters(each.args) for each in functions))
            self.forwards = bool(self._trace(inside) & self.parameters)
            spec = functions[0].args
            required = len(spec.args) + len(getattr(spec, "posonlyargs", ())) > len(spec.defaults)
            required = required or None in getattr(spec, "kw_defaults", ())
            passed_on = self.forwards and (spec.vararg or spec.kwarg)
            self.plain = len(scopes) == 1 and not required and not passed_on

    @property
    def open(self):
        # type: () -> bool
        """Whether it needs arguments that no code in sight gives: only a smoke step can."""
        return self.forwards and not self.plain and not self.called

    def _trace(self, inside):
        # type: (Nodes) -> set[str]
        """Keep the earlier statements that the arguments depend on; return the names they read."""
        earlier = []
        for parent, child in zip(inside, inside[1:]):  # noqa: RUF007
            for field, block in ast.iter_fields(parent):
                if isinstance(block, list) and child in block and isinstance(child, ast.stmt):
                    earlier += block[: block.index(child)]
                    if isinstance(parent, ast.If):
                        self.guards.append((parent.test, field == "body"))
            if isinstance(parent, ast.For):
                self.parameters |= _names(parent.target)
        needed = _names(self.node)
        for statement in reversed(earlier):
            if _changed(statement) & needed:
                self.steps.insert(0, statement)
                needed |= _names(statement)
        return needed


def find(folders):
    # type: (list[str]) -> list[Call]
    """The calls under `folders`, which may be files. Tests and examples count only if alone."""
    texts, aside = {}, set()
    for folder in folders:
        for name in files(folder) if os.path.isdir(folder) else [""]:
            path = os.path.join(folder, name) if name else folder
            if path.endswith(".py"):
                with open(path, "rb") as file:
                    texts[path] = file.read()
                aside.update([path] if _ASIDE.search(name) else [])
    calls = _calls({path: text for path, text in texts.items() if path not in aside})
    return [c for c in calls or _calls(texts) if os.path.basename(c.path) != "setup.py"]


def files(folder):
    # type: (str) -> list[str]
    """The project's own files, relative to `folder`."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _FOREIGN.match(name)]
        paths = (os.path.join(parent, name) for name in names if not _FOREIGN.match(name))
        found += [os.path.relpath(path, folder) for path in paths if os.path.isfile(path)]
    return sorted(found)


def _calls(texts):
    # type: (dict[str, bytes]) -> list[Call]
    calls = [
        call
        for path in sorted(texts)
        if b"cpp_extension" in texts[path]
        for call in _calls_of(path, texts[path], "cpp_extension", _LOADERS)
    ]
    newest = calls
    for _ in range(_DEEPEST_WRAPPER):
        wrappers, newest = [call for call in newest if call.forwards], []
        for wrapper in wrappers:
            name, module = str(wrapper.function), _module(wrapper.path)
            for path in sorted(texts):
                if name.encode("utf-8") in texts[path]:
                    found = _calls_of(path, texts[path], module, (name,), path == wrapper.path)
                    wrapper.called = wrapper.called or bool(found)
                    for call in found:
                        call.through += wrapper.through
                    known = {_place(call) for call in calls + newest}
                    newest += [call for call in found if _place(call) not in known]
        calls = calls + newest
    return calls


def _calls_of(path, text, module, functions, defined_here=False):
    # type: (str, bytes, str, tuple[str, ...], bool) -> list[Call]
    """Calls of those functions of `module`, under whatever names the file imports them."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text, path)
    except (SyntaxError, ValueError, TypeError, RuntimeError):
        return []
    bare, modules = set(functions if defined_here else ()), {module}
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else ():
            home = (getattr(node, "module", None) or "").split(".")[-1]
            # A package may pass a wrapper on, so one of a name of its own counts from anywhere.
            if alias.name in functions and (home == module or alias.name not in _LOADERS):
                bare.add(alias.asname or alias.name)
            elif alias.name == "*" and home == module:
                bare.update(functions)
            elif alias.name.split(".")[-1] == module:
                modules.add(alias.asname or module)
    return [
        Call(path, node, parents)
        for node, parents in _walk(tree)
        if isinstance(node, ast.Call)
        and (
            _last_name(node.func) in functions and _last_name(node.func.value) in modules
            if isinstance(node.func, ast.Attribute)
            else _last_name(node.func) in bare
        )
    ]


def _walk(tree):
    # type: (ast.AST) -> Iterator[tuple[ast.AST, Nodes]]
    waiting = [(tree, [])]  # type: list[tuple[ast.AST, Nodes]]
    while waiting:
        node, parents = waiting.pop()
        yield node, parents
        waiting += [(each, parents + [node]) for each in ast.iter_child_nodes(node)][::-1]


def _place(call):
    # type: (Call) -> tuple[str, int, int]
    return call.path, call.node.lineno, call.node.col_offset


def _module(path):
    # type: (str) -> str
    return os.path.basename(re.sub(r"(/__init__)?\.py$", "", path))


def _last_name(node):
    # type: (ast.AST) -> str | None
    return getattr(node, "attr", None) or getattr(node, "id", None)


def _names(node):
    # type: (ast.AST) -> set[str]
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _parameters(spec):
    # type: (ast.arguments) -> set[str]
    named = spec.args + getattr(spec, "posonlyargs", []) + getattr(spec, "kwonlyargs", [])
    given = [each for each in named + [spec.vararg, spec.kwarg] if each]
    return {str(getattr(each, "arg", None) or getattr(each, "id", each)) for each in given}


def _changed(statement):
    # type: (ast.AST) -> set[str]
    """The names that it binds, or whose value it may change, as `flags.append(...)` does."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names |= _names(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            method = node.value.func
            if _last_name(method) in ("append", "extend", "insert", "remove", "update", "add"):
                names |= _names(method)
    return names
