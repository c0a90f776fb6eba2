"""The cell that an image is: first by its name alone, then with the versions read inside it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell, variant_of
from orchestrator.core.image import UNKNOWN, ImageContents
from orchestrator.facts.model import Facts
from orchestrator.plan.hardware import Code, Hardware
from orchestrator.plan.issues import settle
from orchestrator.plan.lookup import find_release, find_toolkit
from orchestrator.versions import minor, release, without_variant

_UNREAD = "An image, used as it is. Its versions are read when it runs"
_NOTES = {
    "compiler": "The image has no C++ compiler",
    "nvcc": "The image has no nvcc, so it is tested as a cpu cell",
    "ninja": "The image itself has no ninja",
}


def image_cell(name: str, matrix: Matrix, found_capability: str | None = None) -> Cell:
    """Until its toolkit is known, its `arch` is only what the matrix or the GPU asks for."""
    gpu = matrix.host.capability or found_capability
    arch = matrix.arch or ((gpu,) if gpu else ())
    return Cell(
        UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, reason=_UNREAD, base_image=name, arch=arch, image=name
    )


def with_contents(
    cell: Cell, contents: ImageContents, seen: Mapping[str, Any], matrix: Matrix, facts: Facts
) -> Cell:
    """A CUDA cell when torch is a CUDA build and there is an nvcc, held to `host` and `arch`."""
    if contents.problem:
        return replace(cell, reason=None, contents=contents)
    cuda = seen["torch_cuda"] and seen["cuda"]
    notes = [_NOTES[each] for each in contents.lacks]
    if not seen["activated"]:
        notes.append(f"Nothing in the image puts torch's Python on PATH; {contents.python} is used")
    read = replace(
        cell,
        torch=without_variant(seen["torch"]),
        cuda=cuda or "cpu",
        gcc=(seen["gcc"] or "none").partition(".")[0],
        python=minor(seen["python"]),
        variant=variant_of(minor(seen["torch_cuda"]) if seen["torch_cuda"] else "cpu"),
        toolkit="image" if cuda else None,
        arch=(),
        contents=contents,
    )
    if cuda:
        hardware = Hardware(matrix, facts, next(iter(cell.arch), None))
        code = _code(read, seen["torch_archs"], facts)
        status, reason = settle(hardware.limits(code))
        read = replace(read, status=status, arch=hardware.arch(code))
        notes = [*filter(None, [reason]), *notes]
    return replace(read, reason=". ".join(note.rstrip(".") for note in notes) or None)


def _code(cell: Cell, flags: str, facts: Facts) -> Code:
    """`flags` are torch's own, such as `sm_80 compute_90`. An old torch has none."""
    variant, known = str(cell.variant), find_release(release(cell.torch), facts)[0]
    archs = tuple(
        f"{major}.{last}{'+PTX' if kind == 'compute' else ''}"
        for kind, major, last in re.findall(r"(sm|compute)_(\d+)(\d)", flags)
    )
    built = replace(known, archs={variant: archs}) if archs else known
    return Code(find_toolkit(cell.cuda, facts)[0], built, variant)
