"""A draft as matrix.yaml and smoke files. The repo's text is only ever a value or a comment."""

import math
import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import jinja2
import yaml

from orchestrator.survey.model import Draft, DraftCell, DraftTarget
from orchestrator.survey.repo import ROOT
from orchestrator.versions import parts

_PLAIN = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z_][\w./-]*", re.I | re.A)
_SOURCES = """\
# Where the parts come from, if this machine cannot reach the defaults:
# sources:
#   torch: pypi  # PyPI's wheels instead of PyTorch's own index
#   base_image: torchmatrix-base:bookworm  # a local image, which `torchmatrix base` builds"""


@dataclass(frozen=True)
class Layout:
    """Where the drafted files go."""

    root: Path  # the repo
    folder: Path  # the one that holds the matrix

    def path(self, inside: PurePosixPath) -> str:
        relative = os.path.relpath(self.root.resolve() / inside, self.folder.resolve())
        return relative if relative == "." else _scalar(re.sub(r"^(?=[~ ])", "./", relative))


def matrix_text(draft: Draft, layout: Layout) -> str:
    sections = [
        _comment("Drafted by `torchmatrix init`. Next: `torchmatrix plan`, `torchmatrix run`."),
        [line for warning in draft.warnings for line in _comment(f"Note: {warning}")],
        [*_evidence(draft), "matrix:", *_cells(draft.cells)],
        list(_host(draft)),
        [_SOURCES],
        ["targets:", *(line for each in draft.targets for line in _target(each, draft, layout))],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        printable(text),
        100,
        initial_indent=f"{indent}# ",
        subsequent_indent=f"{indent}#   ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).strip()


def _list(items: Iterable[str]) -> str:
    return f"[{', '.join(map(_scalar, items))}]"


def _evidence(draft: Draft) -> Iterator[str]:
    for limit in draft.limits:
        yield from _comment(f"{limit.place}: {limit.reason}, so {limit.axis} {limit.allowed}")
    yield f'# To have `torchmatrix find` search all that fit, write torch: "{draft.window}"'


def _cells(cells: Sequence[DraftCell]) -> Iterator[str]:
    """Cells that differ from the first plain one in torch alone share the axes."""
    plain = [each for each in cells if dict(each.written).keys() in ({"torch"}, {"torch", "cuda"})]
    shared = [each for each in plain if each.written[1:] == plain[0].written[1:]]
    if shared:
        yield "  torch:"
        for each in sorted(shared, key=lambda each: parts(each.cell.torch)):
            yield f"    - {_scalar(dict(each.written)['torch'])}  # {printable(each.origin)}"
        cuda = dict(shared[0].written).get("cuda", "auto")
        yield f"  cuda: {_list([cuda])}  # gcc and python, left out, are chosen to suit"
    if rest := [each for each in cells if each not in shared]:
        yield "  include:"
        for each in rest:
            values = ", ".join(f"{axis}: {_scalar(value)}" for axis, value in each.written)
            yield f"    - {{{values}}}  # {printable(each.origin)}"


def _host(draft: Draft) -> Iterator[str]:
    if draft.arch:
        yield f"arch: {_list([draft.arch])}  # the build compiles for a fixed list of GPUs"
    given = {"driver": draft.host.driver, "gpu": draft.host.gpu}
    if any(given.values()):
        yield "host:  # from collect_env"
        yield from (f"  {key}: {_scalar(value)}" for key, value in given.items() if value)
    else:
        yield "# The machine that the answer is for:"
        yield "# host: {driver: 535.104.05, gpu: A100}"


def _target(target: DraftTarget, draft: Draft, layout: Layout) -> Iterator[str]:
    yield from _comment(target.origin, "  ")
    yield f"  {_scalar(target.name)}:"
    if target.preset:
        yield f"    preset: {target.preset}"
    if target.folder and target.from_root:
        yield f"    path: {layout.path(ROOT)}  # it uses files from above its own folder"
        yield f"    subdir: {_scalar(str(target.folder))}"
    elif target.folder:
        yield f"    path: {layout.path(target.folder)}"
    if not target.preset:
        yield from (f"    {line}" for line in (*_build(target), *_test(target, draft, layout)))


def _build(target: DraftTarget) -> Iterator[str]:
    if target.folder and not (target.compiles or target.on_first_use):
        yield "modules: []  # its wheel holds nothing compiled"
    if target.build:
        yield f"build: {_scalar(target.build)}"
    if target.needs:
        yield f"needs: {_list(target.needs)}"
    if target.requirements:
        yield "requirements:  # what its build, its op and its tests need"
        yield from (f"  - {_scalar(each)}" for each in target.requirements)
    if target.downloads:
        yield f"network: true  # {target.downloads} downloads"
    if target.env:
        yield "env:"
    for switch in target.env:
        yield f"  {_scalar(switch.name)}: {_scalar(switch.value)}  # {switch.place}"


def _test(target: DraftTarget, draft: Draft, layout: Layout) -> Iterator[str]:
    cpu_cells = any(each.cell.cuda == "cpu" for each in draft.cells)
    if target.needs_nvcc and (cpu_cells or not target.has_cpu_path):
        yield "devices: [cuda]  # it cannot be built without nvcc, so cpu cells skip it"
    elif target.has_cuda and not target.has_cpu_path:
        yield "devices: [cuda]  # its CPU functions are not implemented"
    elif target.needs_nvcc:
        yield "# It needs nvcc to build. Set `devices: [cuda]` before adding a cpu cell."
    elif not target.has_cuda and (target.compiles or target.on_first_use):
        yield "devices: [cpu]  # it has no CUDA code"
    if target.forward_only:
        yield "forward_only: true  # neither its code nor its tests have a backward"
    if target.tests:
        yield "smoke:"
        yield "  pytest:  # its own tests that use the op"
        yield from (f"    - {layout.path(test)}" for test in target.tests)
        return
    smoke = _scalar(str(smoke_path(target)))
    if target.smoke_files:
        smoke = f"{{file: {smoke}, files: [{', '.join(map(layout.path, target.smoke_files))}]}}"
    yield f"smoke: {smoke}  # `built` at best, until filled in"


def smoke_path(target: DraftTarget) -> PurePosixPath:
    """Relative to the matrix. The prefix keeps it from shadowing the package that it imports."""
    return PurePosixPath("smoke", f"smoke_{target.name}.py")


def smoke_text(target: DraftTarget) -> str:
    """The file that a user fills in. As written it is `not-run`, so it cannot pass."""
    loader = jinja2.PackageLoader("orchestrator.survey")
    environment = jinja2.Environment(loader=loader, trim_blocks=True, keep_trailing_newline=True)
    # Python 2 reads nothing else, even in a comment.
    environment.filters["ascii"] = lambda text: text.encode("unicode_escape").decode()
    inputs = target.wrapper.inputs if target.wrapper else ()
    return environment.get_template("smoke.py.j2").render(
        name=target.name,
        path=smoke_path(target),
        wrapper=target.wrapper,
        required=[name for name, default in inputs if default is None],
        optional=[f"{name}={default}" for name, default in inputs if default is not None],
    )
