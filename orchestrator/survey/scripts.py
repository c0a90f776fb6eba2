"""What one Python file says about compiling against torch."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from orchestrator.survey.branches import Branches
from orchestrator.survey.python_syntax import aliases, assignments, dotted, parse, text_of
from orchestrator.survey.repo import Place, Repo
from orchestrator.survey.switches import Switch, as_built, options, switches

LOOKS_COMPILED = re.compile(r"_C\w*|_ext|_backend|\w+_(?:cuda|cpu|cpp|ext)")
_WORTH_PARSING = re.compile(r"cpp_extension|torch\.utils\.ffi|(?:CUDA|Cpp)Extension")
_KINDS = {
    "CUDAExtension": "cuda",
    "CppExtension": "cpp",
    "BuildExtension": "other",
    "include_paths": "other",
    "create_extension": "ffi",
    "load": "jit",
    "load_inline": "jit",
}
_CPP_SOURCE = re.compile(r"\.(?:cpp|cc)\b|cpp_sources")
_MAKES_ONE = re.compile(r"extension|(?:^|_)ext(?:_|$)", re.IGNORECASE)
_RUNS_NVCC = re.compile(r"c?make(?: |$)|nvcc |cudart$")
_CUDA_SOURCE = re.compile(r"\.cu$|__global__")


@dataclass(frozen=True)
class Script:
    """A Python file that compiles against torch."""

    file: PurePosixPath
    place: Place  # where it first declares an extension
    kinds: frozenset[str]  # those that it can reach, of cuda, cpp, ffi, other and jit
    cpp_disabled: bool  # a C++ build is there, behind a constant such as `CPU_ONLY = False`
    names_cuda_source: bool
    calls_setup: bool
    is_apex: bool
    switches: tuple[Switch, ...]
    options: tuple[str, ...]
    looks_for_gpu: Place | None  # torch.cuda.is_available()
    extensions: tuple[str, ...] = ()  # the last part of each name that it gives a module
    builds_without_gpu: bool = False  # it compiles some C++ in a cpu cell
    runs_nvcc: bool = False  # by itself, or through make or CMake

    @property
    def is_jit(self) -> bool:
        return "jit" in self.kinds and self.kinds.isdisjoint({"cuda", "cpp"})


def read_scripts(repo: Repo) -> Iterator[Script]:
    for file in repo.named(r".*\.py"):
        text = repo.read(file)
        if _WORTH_PARSING.search(text) and (script := _script(file, parse(text))):
            yield script


def _script(file: PurePosixPath, tree: ast.Module) -> Script | None:
    names = aliases(tree)
    used = {node: dotted(node, names) for node in ast.walk(tree) if isinstance(node, ast.expr)}
    kinds = {node: kind for node, name in used.items() if (kind := _kind(name))}
    dead = set(_dead_code(tree))
    live = {node: kind for node, kind in kinds.items() if node not in dead}
    if not live:
        return None
    strings = {text for node in used if (text := text_of(node))}
    gpu_checks = [node.lineno for node, name in used.items() if name == "torch.cuda.is_available"]
    wanted = tuple(switches(tree, file))
    on_gpu = Branches(tree)
    if gpu_checks and any(on_gpu.live.get(node) == () for node in live if live[node] == "cuda"):
        wanted = tuple(each for each in wanted if not each.forces_cuda)  # the GPU is switch enough
    env = {each.name: each.value for each in wanted if each.name != "FORCE_CUDA"}
    on_cpu = Branches(tree, gpu=False, env=env)
    return Script(
        file=file,
        place=Place(file, min((kind == "other", node.lineno) for node, kind in live.items())[1]),
        kinds=frozenset(live.values()),
        cpp_disabled="cpp" in kinds.values() and "cpp" not in live.values(),
        names_cuda_source=any(map(_CUDA_SOURCE.search, strings)),
        calls_setup=any(name.rpartition(".")[2] == "setup" for name in used.values()),
        is_apex={"amp_C", "--cuda_ext"} <= strings,
        switches=wanted,
        options=tuple(options(tree)),
        looks_for_gpu=Place(file, min(gpu_checks)) if gpu_checks else None,
        extensions=tuple(
            sorted({*extension_names(as_built(tree))} or filter(LOOKS_COMPILED.fullmatch, strings))
        ),
        builds_without_gpu=_builds_cpp(on_cpu, live),
        runs_nvcc=any(map(_RUNS_NVCC.match, strings)),
    )


def extension_names(script: Branches) -> Iterator[str]:
    """From calls of anything that is named like an extension, helpers of the script's own too."""
    for call in ast.walk(script.tree):
        if isinstance(call, ast.Call) and _MAKES_ONE.search(dotted(call.func, {})):
            named = [keyword.value for keyword in call.keywords if keyword.arg == "name"]
            for value in (named or call.args)[:1]:
                yield from (text.rpartition(".")[2] for text in script.texts(value))


def _builds_cpp(script: Branches, kinds: Mapping[ast.expr, str]) -> bool:
    if script.stops() or any(script.live.get(n) == () for n in kinds if kinds[n] == "cuda"):
        return False
    loads = [
        " ".join(text_of(part) or "" for part in script.behind(call))
        + " ".join(keyword.arg or "" for keyword in call.keywords)
        for call in script.live
        if isinstance(call, ast.Call) and kinds.get(call.func) == "jit"
    ]
    return any(kind == "cpp" and node in script.live for node, kind in kinds.items()) or any(
        _CPP_SOURCE.search(words) and not re.search(r"\.cu\b|cuda_sources", words)
        for words in loads
    )


def _kind(name: str) -> str | None:
    module, _, last = name.rpartition(".")
    if last.endswith("Extension") or module.endswith(("cpp_extension", "torch.utils.ffi")):
        return _KINDS.get(last)
    return None


def _dead_code(tree: ast.Module) -> Iterator[ast.AST]:
    """The branches that a constant, assigned once, rules out."""
    constants = {
        name: bool(values[0].value)
        for name, values in assignments(tree).items()
        if len(values) == 1 and isinstance(values[0], ast.Constant)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.If):
            test, negated = node.test, False
            if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
                test, negated = test.operand, True
            if isinstance(test, ast.Name) and test.id in constants:
                for statement in node.orelse if constants[test.id] != negated else node.body:
                    yield from ast.walk(statement)
