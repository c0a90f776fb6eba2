"""Rewriting what a built wheel says about itself. Its code is never touched."""

import base64
import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

from orchestrator.files import write_atomically
from orchestrator.redact import set_logins_aside

_LISTS_REQUIREMENTS = re.compile(
    r".*\.(dist|egg)-info/(METADATA|PKG-INFO|[^/]+\.(txt|json))"
    r"|(.*/)?(requirements[^/]*\.txt|pyproject\.toml|setup\.cfg)"
)


def rewritten(wheel: Path, edit: Callable[[str, bytes], tuple[str, bytes]]) -> bytes:
    """A copy with no credentials in its metadata, and each name and content through `edit`."""
    buffer, rows, record = io.BytesIO(), [], ""
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(buffer, "w") as copy:
        for member in source.infolist():
            content = _without_logins(member.filename, source.read(member))
            member.filename, content = edit(member.filename, content)
            if re.fullmatch(r"[^/]+\.dist-info/RECORD", member.filename):
                record = member.filename
                continue
            copy.writestr(member, content)
            if not member.is_dir():
                rows.append((member.filename, _hash(content), str(len(content))))
        listing = io.StringIO()
        csv.writer(listing, lineterminator="\n").writerows([*rows, (record, "", "")])
        copy.writestr(zipfile.ZipInfo(record), listing.getvalue())
    return buffer.getvalue()


def remove_logins(wheel: Path) -> None:
    """Take the passwords out of the URLs that a wheel requires."""
    try:
        with zipfile.ZipFile(wheel) as source:
            names = filter(_LISTS_REQUIREMENTS.fullmatch, source.namelist())
            texts = {name: source.read(name) for name in names}
    except zipfile.BadZipFile:
        return  # the build's own failure says so
    if any(_without_logins(name, text) != text for name, text in texts.items()):
        write_atomically(wheel, rewritten(wheel, lambda name, content: (name, content)))


def _without_logins(name: str, content: bytes) -> bytes:
    if not _LISTS_REQUIREMENTS.fullmatch(name):
        return content
    return set_logins_aside(content.decode("latin-1"), guessed=True).encode("latin-1")


def _hash(content: bytes) -> str:
    encoded = base64.urlsafe_b64encode(hashlib.sha256(content).digest())
    return "sha256=" + encoded.decode().rstrip("=")
