"""Files and folders that matrix.yaml names, found relative to it."""

import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from orchestrator.config.problems import closest, quoted

_LONGEST = 4096
_MOST_NEIGHBOURS = 2000


@dataclass(frozen=True)
class Paths:
    """Each method gives an absolute path that exists, or raises ValueError."""

    base: Path

    def file(self, text: str) -> Path:
        path = self.existing(text, "file")
        if not path.is_file():
            raise ValueError(f"{quoted(text)} is not a file; name the file itself")
        if not os.access(path, os.R_OK):
            raise ValueError(f"{quoted(text)} cannot be read; check its permissions")
        return path

    def folder(self, text: str) -> Path:
        path = self.existing(text, "folder")
        if not path.is_dir():
            raise ValueError(f"{quoted(text)} is not a folder; name the folder that holds it")
        return path

    def existing(self, text: str, kind: str = "file or folder") -> Path:
        if not text or len(text) > _LONGEST or any(character < " " for character in text):
            raise ValueError(f"{quoted(text)} is not a path; write one relative to this file")
        in_home = text == "~" or text.startswith("~/")
        # Unlike pathlib's, this does not raise for a user who has no home folder.
        expanded = os.path.expanduser(text) if in_home else text  # noqa: PTH111
        path = Path(os.path.normpath(self.base / expanded))
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise ValueError(f"no {kind} {quoted(text)}; {self._advice(text)}") from None
        except OSError as error:
            raise ValueError(f"cannot read {quoted(text)}: {error.strerror}; check it") from None
        return path

    def _advice(self, text: str) -> str:
        meant = similar_path(self.base, Path(text.replace("\\", "/")))
        return f"did you mean {quoted(str(meant))}?" if meant else f"paths start at {self.base}"


def similar_path(base: Path, path: Path) -> Path | None:
    """An existing path that is spelt nearly like this one, part by part."""
    found = Path()
    try:
        for part in path.parts:
            if (base / found / part).exists():
                found /= part
                continue
            neighbours = sorted(
                near.name for near in islice((base / found).iterdir(), _MOST_NEIGHBOURS)
            )
            if not (close := closest(part, neighbours)):
                return None
            found /= close[0]
    except OSError:
        return None
    return found
