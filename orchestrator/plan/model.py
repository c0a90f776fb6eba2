"""A cell, and the plan that holds them."""

from dataclasses import dataclass
from typing import Literal

from orchestrator.facts.variants import variant_of

DEFAULT_BASE = "debian:bookworm-slim"

Status = Literal["planned", "impossible", "unavailable", "unsupported"]


@dataclass(frozen=True, slots=True)
class Cell:
    torch: str  # 2.4.1
    cuda: str  # the toolkit's major.minor, or cpu
    gcc: str  # 12, or 12.3 when it was asked for so exactly
    python: str  # 3.11, or 3.11.4 likewise
    status: Status = "planned"
    reason: str | None = None  # why it is ruled out, or a note on a planned cell
    variant: str | None = None  # the torch wheel: cu121 or cpu; None when it is not known
    toolkit: Literal["conda", "image"] | None = None  # where nvcc comes from; None in a cpu cell
    base_image: str = ""
    arch: tuple[str, ...] = ()  # what device code is compiled for; empty in a cpu cell
    gcc_from: Literal["conda", "image"] = "conda"  # image: the base image's own packages
    obtainable: bool = True  # False: a part has no source, so --try-unsupported cannot run it

    @property
    def id(self) -> str:
        return f"torch{self.torch}-{variant_of(self.cuda)}-gcc{self.gcc}-py{self.python}"

    @property
    def device(self) -> str:
        return "cpu" if self.cuda == "cpu" else "cuda"


@dataclass(frozen=True)
class Plan:
    cells: tuple[Cell, ...]
    warnings: tuple[str, ...] = ()
