"""Naming a tested wheel after its cell, with a local version such as +cu121torch2.4."""

from pathlib import Path

from orchestrator.core.cell import Cell, variant_of
from orchestrator.versions import minor
from orchestrator.wheel_metadata import rewritten


def local_version(cell: Cell) -> str:
    return f"{variant_of(cell.cuda)}torch{minor(cell.torch)}"


def relabel(wheel: Path, local: str) -> tuple[str, bytes]:
    """The new file name and content. Only the metadata changes; pip holds it to the name."""
    project, old, tags = wheel.name.split("-", 2)
    version = f"{old}{'.' if '+' in old else '+'}{local}"

    def edit(name: str, content: bytes) -> tuple[str, bytes]:
        top, slash, rest = name.partition("/")
        if top.endswith((f"-{old}.dist-info", f"-{old}.data")):
            name = f"{project}-{version}.{top.rpartition('.')[2]}{slash}{rest}"
        if top.endswith(".dist-info") and rest == "METADATA":
            content = content.replace(
                f"\nVersion: {old}".encode(), f"\nVersion: {version}".encode(), 1
            )
        return name, content

    return f"{project}-{version}-{tags}", rewritten(wheel, edit)
