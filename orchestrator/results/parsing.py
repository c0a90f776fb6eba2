"""Parsing a results file in little time and memory. Package lists are most of a large one."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from orchestrator.errors import InputError

# Cannot start inside a string, where the quotes would be escaped.
_PACKAGES = re.compile(r', "packages": \{[^}]*\}')


def load_json(path: Path, *, packages: bool) -> object:
    try:
        text = _decode(path.read_bytes())
        if not packages:
            with suppress(ValueError):  # a brace in a package's name, or a fault to place exactly
                return json.loads(_PACKAGES.sub("", text))
        return _parse_sharing_packages(text)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; `torchmatrix run` writes it") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid JSON ({error}); restore it, or remove it and run again"
        ) from None


def _decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data))


def _parse_sharing_packages(text: str) -> object:
    """Jobs in one cell share their package list, and all lists share their version strings."""
    previous: dict[str, str] = {}
    versions: dict[str, str] = {}

    def share(found: dict[str, Any]) -> dict[str, Any]:
        nonlocal previous
        if "verdict" in found and isinstance(listed := found.get("packages"), dict):
            if listed != previous:
                texts = list(map(str, listed.values()))
                previous = dict(zip(listed, map(versions.setdefault, texts, texts), strict=True))
            found["packages"] = previous
        return found

    return json.loads(text, object_hook=share)
