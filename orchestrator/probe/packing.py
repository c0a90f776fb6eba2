"""What goes into the wheel of a tree that was built in place, or needed no build.

The libraries that the build made, the Python around them, and the files that this Python names.
"""

import os
import re

from . import contents

MYPY = False
if MYPY:
    from collections.abc import Sequence

_SOURCE = (".c", ".cc", ".cpp", ".cxx", ".cu")
_HEADER = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".inc")
_SETTINGS = (".yaml", ".yml", ".json", ".toml", ".cfg", ".ini", ".ptx", ".cubin", ".j2", ".jinja")
_LARGEST_NAMED_FILE = 1 << 20
_PRIVATE = re.compile(r"(^|/)\.|\.(env|pem|key|p12)$|secret|credential|passw|token\b", re.I)
_BUILD_FOLDER = re.compile(r"(^|/)(_?build|_skbuild|cmake-build[\w-]*)/")
_SETUPTOOLS_OUTPUT = re.compile(r"(^|/)build/lib(\.[^/]+)?/")
_SCRIPT_NAME = re.compile(
    r"(train|trainval|eval|evaluate|demo|main|run|infer|inference|predict|download|prepare|export"
    r"|bench|benchmark|finetune|generate|smoke|noxfile)(_\w+)?$"
)
_RUNS_AT_IMPORT = re.compile(
    r"^(?![\s#]|def |class |if ).*(parse_(known_)?args\(|sys\.argv)|^(main|train|run)\w*\("
    r"|^(for|while) .*(epoch|batch|loader)",
    re.M,
)
_IMPORT = re.compile(r"^\s*(?:from +\.*(\w+)|(?:from +\.+ +)?import +([\w., ]+))", re.M)
_FIRST_USE = re.compile(r"""cpp_extension\b.*\bload|[\w*]\.(cu|cpp|cc)["']""")
_LITERAL = re.compile(r"""["']([^"'\s]+)["']""")


def select(tree, made, package, modules):
    # type: (str, list[str], str, Sequence[str] | None) -> tuple[dict[str, str], list[str]]
    """Paths in `tree` by their place in the wheel, and what the import stage should import.

    `made` are the libraries that the build made. `package` is the tree's own name, under which it
    goes if it has an __init__.py.
    """
    files = contents.files_under(tree, follow_links=True)
    libraries = _placed(tree, made)
    code = {
        path: contents.read(tree, path)
        for path in files
        if path.endswith(".py") and _is_module(path)
    }
    listed = {name.split(".")[0] for name in modules or ()}
    whole = "__init__.py" in code and package and listed <= {package}
    usable = {path: text for path, text in code.items() if not _is_stray(path, text)}
    wrappers = _wrappers(usable, libraries) | set(map(_top, code)).intersection(
        map(_top, libraries)
    )
    tops = _with_imports((wrappers or set(map(_top, usable))) | listed | {"__init__"}, code)
    chosen = [path for path in code if _top(path) in tops]
    named = _named(tree, files, tops, "\n".join(code[path] for path in chosen))
    places = dict({path: path for path in chosen + named}, **libraries)
    if whole:
        return {package + "/" + place: path for place, path in places.items()}, [package]
    places.pop("__init__.py", None)
    # Beside a plain folder's packages, a loose file is as likely a script as a module.
    packages = {_top(path) for path in usable if path.endswith("/__init__.py")}
    return places, sorted(wrappers or packages or tops)


def _placed(tree, libraries):
    # type: (str, list[str]) -> dict[str, str]
    """A library stays where it is; but Python cannot import a module from a build folder."""
    final = [path for path in libraries if not _BUILD_FOLDER.search(path)]
    names = set(map(os.path.basename, final))
    places = {path: path for path in final}
    for path in libraries:
        name = os.path.basename(path)
        if name in names or "CMakeFiles/" in path:
            continue
        if _SETUPTOOLS_OUTPUT.search(path):
            places[_SETUPTOOLS_OUTPUT.sub(r"\1", path, count=1)] = path
        elif contents.compiled_modules(os.path.join(tree, os.path.dirname(path)), [name]):
            places[name] = path
        else:
            places[path] = path
    return places


def _wrappers(code, libraries):
    # type: (dict[str, str], dict[str, str]) -> set[str]
    """The top-level names that load a library from outside any package, or compile on first use."""
    loose = [place for place in libraries if _top(place) not in set(map(_top, code))]
    stems = "|".join(re.escape(os.path.basename(place).split(".")[0]) for place in loose)
    loads = re.compile(
        r"^\s*(from|import) .*\b({0})\b|[\"'/]({0})(\.so\b|[\"'])".format(stems), re.M
    )
    return {
        _top(path)
        for path, text in code.items()
        if (loose and loads.search(text)) or (not libraries and _FIRST_USE.search(text))
    }


def _with_imports(tops, code):
    # type: (set[str], dict[str, str]) -> set[str]
    imports = {}  # type: dict[str, set[str]]
    for path, text in code.items():
        statements = " ".join(" ".join(groups) for groups in _IMPORT.findall(text))
        imports.setdefault(_top(path), set()).update(re.findall(r"(?<![\w.])\w+", statements))
    found = list(tops)
    for top in found:
        found.extend(imports.get(top, set()).intersection(imports).difference(found))
    return set(found)


def _named(tree, files, tops, text):
    # type: (str, list[str], set[str], str) -> list[str]
    """Settings, kernels and libraries that the code names, in full or by a pattern."""
    names = {os.path.basename(literal) for literal in _LITERAL.findall(text)}
    patterns = tuple(
        suffix
        for suffix in _SOURCE + _SETTINGS + (".so",)
        if any(re.search(r"(^|[*}]|%\w)" + re.escape(suffix) + "$", name) for name in names)
    )

    def is_needed(path):
        # type: (str) -> bool
        by_name, inside = os.path.basename(path) in names, _top(path) in tops and "/" in path
        if path.endswith(_SOURCE) or contents.LIBRARY.search(path):
            return by_name or path.endswith(patterns)
        return (
            (by_name or path.endswith(patterns) if inside else by_name and "/" not in path)
            and not path.endswith(".py")
            and not _PRIVATE.search(path)
            and not any(contents.STRAY.match(part) for part in path.split("/")[:-1])
            and os.path.getsize(os.path.join(tree, path)) <= _LARGEST_NAMED_FILE
        )

    files = [path for path in files if not _BUILD_FOLDER.search(path)]
    needed = list(filter(is_needed, files))
    compiles = "load_inline" in text or any(path.endswith(_SOURCE) for path in needed)
    return needed + [path for path in files if compiles and path.endswith(_HEADER)]


def _is_module(path):
    # type: (str) -> bool
    return (
        all(map(contents.DOTTED_NAME.match, path[: -len(".py")].split("/")))
        and os.path.basename(path) != "setup.py"
        and not path.startswith(("build/", "dist/"))
    )


def _is_stray(path, text):
    # type: (str, str) -> bool
    name = _top(path)
    script = "/" not in path and (_SCRIPT_NAME.match(name) or _RUNS_AT_IMPORT.search(text))
    return bool(script or contents.STRAY.match(name))


def _top(path):
    # type: (str) -> str
    return path.split("/")[0].split(".")[0]
