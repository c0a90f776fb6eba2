"""The digest that ties a stored plan, and a shard's results, to their matrix.

Users keep these, so the digest of a given matrix.yaml may never change.
"""

import hashlib
import json
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from orchestrator import versions
from orchestrator.config import model
from orchestrator.redact import without_credentials

# The fields that always count, in this order. Never edit a row: any other field counts only when
# it differs from its default, so adding one leaves the digest of every older file as it was.
_FIRST_FIELDS: dict[type, str] = {
    model.Matrix: "axes exclude include arch host sources requirements targets",
    model.Axes: "torch cuda gcc python",
    model.Selector: "axes",
    model.Host: "driver gpu capability",
    model.Sources: "torch cuda base_image pip_index conda_channel",
    model.Target: "name source preset ref modules needs env patches smoke devices require"
    " expect_fail build requirements apt timeout network",
    model.PathSource: "path subdir",
    model.GitSource: "url ref subdir",
    model.PypiSource: "requirement subdir",
    model.Patch: "file when",
    model.SmokeFile: "file files",
    model.SmokeCommand: "command files",
    model.ExpectFail: "when cause stage",
    versions.Range: "bounds",
    versions.Bound: "operator version",
}
_THIS_HOSTS = {(model.Matrix, "file"), (model.Sources, "ca_bundle")}


def matrix_digest(matrix: model.Matrix) -> str:
    """Of the values: not of their spelling, the file's place, credentials or the CA bundle."""
    return hashlib.sha256(json.dumps(_portable(matrix, matrix.folder)).encode()).hexdigest()


def _portable(value: Any, folder: Path) -> object:
    if isinstance(value, model.GitSource) and value.url.startswith(("/", "file://")):
        value = (Path(unquote(value.url.removeprefix("file://"))), value.ref, value.subdir)
    if is_dataclass(value):
        return {name: _portable(getattr(value, name), folder) for name in _counted_fields(value)}
    if isinstance(value, tuple):
        return [_portable(item, folder) for item in value]
    if isinstance(value, Path):
        # Outside the folder, `../ops` and `/src/ops` look alike, and only the name holds for both.
        return value.relative_to(folder).as_posix() if value.is_relative_to(folder) else value.name
    if isinstance(value, str) and re.match(r"[\w+]+://[^\s\[\]]+$", value):
        return without_credentials(value)
    return value


def _counted_fields(value: Any) -> list[str]:
    first = _FIRST_FIELDS.get(type(value), "").split()
    later = [
        field.name
        for field in fields(value)
        if field.compare
        and field.name not in first
        and (type(value), field.name) not in _THIS_HOSTS
        and getattr(value, field.name) != field.default
    ]
    return first + sorted(later)
