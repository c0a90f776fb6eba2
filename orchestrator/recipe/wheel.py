"""Where a cell's torch wheel comes from, as arguments for pip and for uv."""

from dataclasses import dataclass

from orchestrator.config.model import Sources
from orchestrator.core.cell import Cell
from orchestrator.facts.model import TorchRelease
from orchestrator.redact import without_credentials
from orchestrator.versions import minor, parts

PYTORCH_INDEX = "https://download.pytorch.org/whl/{variant}"


@dataclass(frozen=True)
class TorchWheel:
    requirement: str
    pin: str  # holds torch where it is while other packages are installed
    index: str | None = None

    @property
    def pip_options(self) -> list[str]:
        return ["--extra-index-url", self.index] if self.index else []

    @property
    def uv_options(self) -> list[str]:
        # PyTorch's index carries old copies of common packages, and uv would stop at those.
        return [*self.pip_options, "--index-strategy", "unsafe-best-match"] if self.index else []


def torch_wheel(cell: Cell, sources: Sources, release: TorchRelease | None) -> TorchWheel:
    plain = f"torch=={cell.torch}"
    if sources.torch == "pypi" or cell.variant is None:
        return TorchWheel(plain, plain)
    index = _index(cell, sources).replace("{variant}", cell.variant).rstrip("/")
    if parts(cell.torch) < (1, 2):
        # Every variant had the same version and file name, so only its folder tells them apart.
        return TorchWheel(f"{index}/{_old_file_name(cell)}", f"{plain}.*")
    if release and cell.variant in release.unsuffixed_variants:
        # Beside the other variants, the bare version would silently match one of those.
        return TorchWheel(plain, plain)
    exact = f"{plain}+{cell.variant}"
    return TorchWheel(exact, exact, index)


def _index(cell: Cell, sources: Sources) -> str:
    if sources.torch != "pytorch":
        return without_credentials(sources.torch)
    if cell.torch == "1.8.2":
        return PYTORCH_INDEX.replace("{variant}", "lts/1.8/{variant}")
    return PYTORCH_INDEX


def _old_file_name(cell: Cell) -> str:
    python = "cp" + minor(cell.python).replace(".", "")
    version = "0.4.1.post2" if (cell.torch, python) == ("0.4.1", "cp37") else cell.torch
    return f"torch-{version}-{python}-{python}{'mu' if python == 'cp27' else 'm'}-linux_x86_64.whl"
