"""The steps that install a cell, in a form that every runner can follow."""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase

CONTEXT = "/opt/torchmatrix"  # where a cell has the files of its build context


@dataclass(frozen=True)
class Layer:
    """One step, and one stage of the Dockerfile. Cells with the same step share it."""

    name: str
    purpose: str
    parent: "Layer | None" = None
    image: str | None = None  # what a layer with no parent starts from
    copies: tuple["Layer", ...] = ()  # side layers whose folders it takes in
    folders: tuple[str, ...] = ()  # what it creates
    files: tuple[str, ...] = ()  # what it takes from the build context
    env: tuple[tuple[str, str], ...] = ()
    bootstrap: tuple[str, ...] = ()  # commands that need root, for images only
    commands: tuple[str, ...] = ()
    needs_image: bool = False  # it takes the toolkit or the compiler from its base image
    megabytes: int = 0  # a generous guess at its size on disk
    download_mb: int = 0

    @property
    def needs(self) -> tuple["Layer", ...]:
        return (*([self.parent] if self.parent else []), *self.copies)

    def in_build_order(self) -> list["Layer"]:
        """This layer and all that it is made from, each after what it needs."""
        needed = (layer for need in self.needs for layer in need.in_build_order())
        return [*dict.fromkeys(needed), self]


@dataclass(frozen=True)
class Recipe:
    top: Layer
    context: Mapping[str, bytes]  # the files beside the Dockerfile
    key: str  # the same on every host: certificates and mirrors do not count

    def context_of(self, layer: Layer) -> dict[str, bytes]:
        """The files that this layer takes, by name or by folder."""
        wanted = [pattern + end for pattern in layer.files for end in ("", "/*")]
        return {
            name: content
            for name, content in self.context.items()
            if any(fnmatchcase(name, pattern) for pattern in wanted)
        }
