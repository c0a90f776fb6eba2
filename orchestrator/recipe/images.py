"""The images/ folder: a build context for each cell."""

import contextlib
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError
from orchestrator.files import write_if_changed
from orchestrator.recipe.dockerfile import HEADER, dockerfile
from orchestrator.recipe.local_packages import FOLDER
from orchestrator.recipe.recipes import Recipes

_CONTEXT_FILES = ("online.sh", "get_tools.py", "ca-bundle.crt", "pip-index")
IGNORE_HOST_FILES = "# These belong to the host that wrote them.\nca-bundle.crt\npip-index\n"


def render_images(matrix: Matrix, plan: Iterable[Cell], chosen: Iterable[Cell]) -> list[Path]:
    """Write the chosen cells' folders, and remove those of cells that have left the plan."""
    folder = matrix.folder / "images"
    remove_images(folder, keep={cell.id for cell in plan})
    book, written = Recipes(matrix), []
    for cell in chosen:
        path = folder / cell.id / "Dockerfile"
        if path.exists() and not _is_ours(path):
            raise InputError(f"{path} was not written by torchmatrix. Move it, and run again.")
        recipe = book.recipe(cell)
        write_if_changed(path, dockerfile(recipe.top, cell.id))
        shutil.rmtree(path.with_name(FOLDER), ignore_errors=True)
        for name, content in recipe.context.items():
            write_if_changed(path.parent / name, content)
        written.append(path)
    if written and not (folder / ".gitignore").exists():
        write_if_changed(folder / ".gitignore", IGNORE_HOST_FILES)
    return written


def remove_images(folder: Path, keep: Collection[str] = ()) -> None:
    """Remove our files for other cells. What the user put among them stays."""
    for path in sorted([*folder.glob("torch*/Dockerfile"), *folder.glob("image-*/Dockerfile")]):
        if path.parent.name not in keep and _is_ours(path):
            for name in (*_CONTEXT_FILES, path.name):
                path.with_name(name).unlink(missing_ok=True)
            shutil.rmtree(path.with_name(FOLDER), ignore_errors=True)
            with contextlib.suppress(OSError):
                path.parent.rmdir()


def _is_ours(path: Path) -> bool:
    return path.read_bytes().startswith(f"{HEADER} for {path.parent.name}.".encode())
