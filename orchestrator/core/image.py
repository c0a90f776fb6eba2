"""An image that the user already has: the id of its cell, and what was found inside it."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

ID_PREFIX = "image-"
UNKNOWN = "?"  # each version of an image that has not been read
_PLAIN_NAME = re.compile(r"[a-z0-9./-]{1,60}:[a-z0-9.-]{1,40}")


@dataclass(frozen=True)
class ImageContents:
    """What is in an image, and how to use it without its ENTRYPOINT, its shell and its user."""

    id: str  # the engine's
    digest: str  # of its layers and settings; unlike the id, the same on every kind of engine
    problem: str | None = None  # why no job can run in it
    lacks: tuple[str, ...] = ()  # of compiler, nvcc and ninja
    python: str = ""  # the program that has torch
    on_path: bool = True  # whether that program is what `python` means
    env: tuple[tuple[str, str], ...] = ()  # what activating it changes
    closed: tuple[str, ...] = ()  # paths that a job needs, and that are not open to every user
    user: str = ""
    visible_gpus: str | None = None  # its NVIDIA_VISIBLE_DEVICES
    packages: Mapping[str, str] = field(default_factory=dict, compare=False)


def image_cell_id(name: str) -> str:
    """my/app:1.2 is image-my_app_1.2. A name that this could confuse gets a digest as well."""
    if ":" not in name.rpartition("/")[2]:
        name += ":latest"
    readable = ID_PREFIX + re.sub(r"[^a-z0-9.-]", "_", name.partition("@")[0].lower())
    if _PLAIN_NAME.fullmatch(name):
        return readable
    return f"{readable[:100]}__{hashlib.sha256(name.encode()).hexdigest()[:8]}"
