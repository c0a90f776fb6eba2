"""What running some cells would install, going by the cache's own ledger: no engine is asked."""

from collections.abc import Iterable
from dataclasses import dataclass

from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError
from orchestrator.execute.layer_cache import recorded_layers
from orchestrator.recipe.recipes import Recipes, layer_key
from orchestrator.results.cache import cache_folder


@dataclass(frozen=True)
class Forecast:
    """How much of some cells is installed, and how much is not."""

    installed: tuple[str, ...]  # the ids of the cells whose every layer is there
    layers: int
    missing: int
    download_mb: int


def forecast(book: Recipes, cells: Iterable[Cell]) -> Forecast:
    try:
        known = recorded_layers(cache_folder() / "layers")
    except (InputError, OSError):  # planning needs no cache
        known = set()
    needed = {cell.id: book.recipe(cell).top.in_build_order() for cell in cells}
    layers = {layer for each in needed.values() for layer in each}
    missing = {layer for layer in layers if layer_key(layer) not in known}
    installed = tuple(cell for cell, each in needed.items() if missing.isdisjoint(each))
    download = sum(layer.download_mb for layer in missing)
    return Forecast(installed, len(layers), len(missing), download)
