"""The Python code that calls a target's op: its wrappers, and the tests that exercise them."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import PurePosixPath

from orchestrator.survey.imports import Import, ImportGraph
from orchestrator.survey.model import Wrapper
from orchestrator.survey.python_syntax import (
    aliases,
    assignments,
    dotted,
    is_plain_name,
    parse,
    text_of,
)
from orchestrator.survey.scripts import LOOKS_COMPILED

_RUNS_BACKWARD = re.compile(r"\.backward\(|gradcheck|autograd\.grad\(|opcheck")
_MOST_STEPS = 3  # files between an op and a name that still stands for it
_MOST_TESTS = 12
_LOADS = re.compile(
    r"torch\.(?:ops|classes)\.(?!(?:aten|prims?|torchvision|quantized|_caffe2|profiler|c10d)\b).+|"
    r".*cpp_extension\.load(?:_inline)?|ctypes\.(?:CDLL|cdll\..+)"
)
_MAY_LOAD = re.compile(
    r"torch\.(?:ops|classes)|cpp_extension|ctypes|import_module|_thnn|import.*_(?:C|ext|backend|cuda|cpu|cpp)"
)
_CALLS_A_FUNCTION = re.compile(r"\.apply\(|def forward\(")
_FILLS_ARGUMENTS = re.compile(r"pytest|unittest|hypothesis|parameteri[sz]|parametri[sz]")
_KINDS = ("module", "function", "autograd", "class")  # the handiest first
_TEST_FILE = re.compile(r"(?:test.*|.*_tests?)\.py")

Step = dict[PurePosixPath, set[str]]


@dataclass(frozen=True)
class Callers:
    """By file, the names that lead to the op. Each step is one file further from it."""

    steps: tuple[Step, ...]
    tests: tuple[PurePosixPath, ...]


def is_test(file: PurePosixPath) -> bool:
    return bool(_TEST_FILE.fullmatch(file.name))


def find_callers(
    graph: ImportGraph,
    extensions: Collection[str],
    code: Sequence[PurePosixPath],
    tests: Sequence[PurePosixPath],
) -> Callers:
    """`extensions` are the compiled modules' names, as far as the build script shows them."""
    steps: list[Step] = []
    known: Step = {}
    by_step: list[list[PurePosixPath]] = []
    tests = [file for file in tests if _has_tests(graph, file)]
    words = set(extensions)
    for _ in range(_MOST_STEPS):
        step = {
            file: names
            for file in code
            if file not in known
            and _mentions(graph.repo.read(file), words)
            and (names := _leading_names(graph, file, extensions, known))
        }
        known |= step
        words = words.union(*step.values())
        steps.append(step)
        likely = (file for file in tests if _mentions(graph.repo.read(file), words))
        by_step.append([file for file in likely if _leading_names(graph, file, extensions, known)])
    by_name = [file for file in tests if _looks_up_by_name(graph, file, known)]
    options = [{*files, *by_name} for files in by_step if files or by_name]
    backward = {file for file in tests if _RUNS_BACKWARD.search(graph.repo.read(file))}
    chosen = next((each for each in options if each & backward), next(iter(options), set()))
    ranked = sorted(chosen, key=lambda file: (file not in backward, file))
    return Callers(tuple(steps), tuple(sorted(ranked[:_MOST_TESTS])))


def _mentions(text: str, words: set[str]) -> bool:
    """A quick look, which spares the parsing of most files."""
    return bool(_MAY_LOAD.search(text)) or not words.isdisjoint(re.findall(r"\w+", text))


def _leading_names(
    graph: ImportGraph, file: PurePosixPath, extensions: Collection[str], known: Step
) -> set[str]:
    """The file's top-level names that use compiled code, or one of the repo's `known` names."""
    tree = parse(graph.repo.read(file))
    found = {each.bound for each in graph.of(file) if _is_compiled(each, extensions)}
    offered: dict[str, set[str]] = {}  # by the name that a module of the repo is bound to
    for each in graph.of(file):
        names = _offered_by(graph, each, known)
        if each.bound == "*":
            found |= names
        elif each.name.rpartition(".")[2] in names:
            found.add(each.bound)
        elif each.is_module:
            offered.setdefault(each.bound, set(extensions)).update(names)
    full_names = aliases(tree)

    def leads(node: ast.AST) -> bool:
        if isinstance(node, ast.Name) and node.id in found:
            return True
        if isinstance(node, ast.Call) and dotted(node.func, {}).endswith("import_module"):
            words = re.findall(r"\w+", ast.unparse(node))
            return any(word in extensions or LOOKS_COMPILED.fullmatch(word) for word in words)
        first, *attributes = dotted(node, {}).split(".")
        return not offered.get(first, set()).isdisjoint(attributes) or bool(
            first and _LOADS.fullmatch(dotted(node, full_names))
        )

    pending = list(tree.body)
    while leading := [each for each in pending if any(map(leads, ast.walk(each)))]:
        pending = [each for each in pending if each not in leading]
        found.update(name for each in leading for name in _defined_by(each))
    return found


def _offered_by(graph: ImportGraph, each: Import, known: Step) -> set[str]:
    runs = graph.runs(each.files[-1]) if each.files and known else set()
    return {name for file in runs & known.keys() for name in known[file]}


def _is_compiled(each: Import, extensions: Collection[str]) -> bool:
    names = each.name.split(".")
    if each.level and names[0] == "_ext":
        return True  # the package that ffi writes, which a repo may hold from an earlier build
    if each.is_module or names[0] == "torch":
        return names[:2] == ["torch", "_thnn"]  # torch's own kernels, which old ops were built on
    if any(file.name != "__init__.py" for file in each.files):
        return False
    guessed = bool(each.files) and not extensions
    return any(
        name in extensions or (guessed and LOOKS_COMPILED.fullmatch(name))
        for name in set(names) - {file.parent.name for file in each.files}
    )


def _defined_by(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        for node in ast.walk(statement):
            yield from node.names if isinstance(node, ast.Global) else ()
    else:
        yield from assignments(statement) or ["_"]  # a bare call, which still marks the file


def _has_tests(graph: ImportGraph, file: PurePosixPath) -> bool:
    """Whether pytest finds one to run. A script's `def test(model, loader)` is none."""
    text = graph.repo.read(file)
    fixtures = _FILLS_ARGUMENTS.search(text) or file.with_name("conftest.py") in graph.repo.files
    return any(
        isinstance(node, ast.FunctionDef)
        and node.name.startswith("test")
        and (fixtures or all(name == "self" or default for name, default in _parameters(node)))
        for node in ast.walk(parse(text))
    )


def _looks_up_by_name(graph: ImportGraph, file: PurePosixPath, known: Step) -> bool:
    """`getattr(package, name)`, on a package that holds the op."""
    holders = {
        dotted(node.args[0], {})
        for node in ast.walk(parse(graph.repo.read(file)))
        if isinstance(node, ast.Call)
        and dotted(node.func, {}) == "getattr"
        and node.args[1:]
        and not text_of(node.args[1])
    }
    modules = (each for each in graph.of(file) if each.bound in holders and each.is_module)
    return any(_offered_by(graph, each, known) for each in modules)


def main_wrapper(graph: ImportGraph, callers: Callers) -> Wrapper | None:
    """The one that a smoke step would best call: near the op, differentiable, and a Module."""
    ranked = []
    for step, by_file in enumerate(callers.steps):
        for file, names in by_file.items():
            text = graph.repo.read(file)
            for node in parse(text).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in names:
                    kind = _kind(node)
                    trains = "def backward" in text
                    aside = node.name[0] == "_" or not _CALLS_A_FUNCTION.search(ast.unparse(node))
                    rank = (not trains, step, aside, _KINDS.index(kind))
                    ranked.append((*rank, node.name != file.stem, file, node.lineno, node, kind))
    for *_, file, _, node, kind in sorted(ranked, key=lambda each: each[:7]):
        loads = kind == "function" and re.search(r"\bload(?:_inline)?\(", ast.unparse(node))
        is_callable = kind != "class" and not loads and is_plain_name(node.name)
        if is_callable and (module := graph.module_of(file)):
            return _described(module[0], file, node, kind)
    loaders = ((file, graph.module_of(file)) for step in callers.steps[1::-1] for file in step)
    return next((Wrapper(module[0], file) for file, module in loaders if module), None)


def _kind(node: ast.FunctionDef | ast.ClassDef) -> str:
    if isinstance(node, ast.FunctionDef):
        return "function"
    if any(dotted(base, {}).endswith("Function") for base in node.bases):
        return "autograd"
    return "module" if _method(node, "forward") else "class"


def _method(node: ast.ClassDef, name: str) -> ast.FunctionDef | None:
    methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
    return next((each for each in methods if each.name == name), None)


def _described(
    module: str, file: PurePosixPath, node: ast.FunctionDef | ast.ClassDef, kind: str
) -> Wrapper:
    if isinstance(node, ast.FunctionDef):
        return Wrapper(module, file, node.name, node.name, _parameters(node))
    forward, initial = _method(node, "forward"), _method(node, "__init__")
    settings = ("=".join(filter(None, each)) for each in _parameters(initial)[1:])
    is_static = kind == "autograd" and initial is None
    call = f"{node.name}.apply" if is_static else f"{node.name}({', '.join(settings)})"
    return Wrapper(module, file, node.name, call, _parameters(forward)[1:], kind == "module")


def _parameters(function: ast.FunctionDef | None) -> tuple[tuple[str, str | None], ...]:
    """The positional ones, each with its default."""
    if function is None:
        return ()
    names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
    defaults = map(ast.unparse, reversed(function.args.defaults))
    rest = [(f"*{function.args.vararg.arg}", None)] if function.args.vararg else []
    return (*reversed(list(zip_longest(reversed(names), defaults))), *rest)
