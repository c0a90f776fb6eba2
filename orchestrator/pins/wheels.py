"""Naming a tested wheel after its cell, with a local version such as +cu121torch2.4."""

import base64
import csv
import hashlib
import io
import zipfile
from pathlib import Path

from orchestrator.facts.variants import variant_of
from orchestrator.plan.model import Cell
from orchestrator.versions import minor


def local_version(cell: Cell) -> str:
    return f"{variant_of(cell.cuda)}torch{minor(cell.torch)}"


def relabel(wheel: Path, local: str) -> tuple[str, bytes]:
    """The new file name and content. Only the metadata changes; pip holds it to the name."""
    project, old, tags = wheel.name.split("-", 2)
    version = f"{old}{'.' if '+' in old else '+'}{local}"
    buffer, rows, record = io.BytesIO(), [], ""
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(buffer, "w") as copy:
        for member in source.infolist():
            content = source.read(member)
            top, slash, rest = member.filename.partition("/")
            if top.endswith((f"-{old}.dist-info", f"-{old}.data")):
                member.filename = f"{project}-{version}.{top.rpartition('.')[2]}{slash}{rest}"
            if top.endswith(".dist-info") and rest == "RECORD":
                record = member.filename
                continue
            if top.endswith(".dist-info") and rest == "METADATA":
                content = content.replace(
                    f"\nVersion: {old}".encode(), f"\nVersion: {version}".encode(), 1
                )
            copy.writestr(member, content)
            if not member.is_dir():
                rows.append((member.filename, _hash(content), str(len(content))))
        listing = io.StringIO()
        csv.writer(listing, lineterminator="\n").writerows([*rows, (record, "", "")])
        copy.writestr(zipfile.ZipInfo(record), listing.getvalue())
    return f"{project}-{version}-{tags}", buffer.getvalue()


def _hash(content: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip(
        "="
    )
