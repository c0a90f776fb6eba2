"""The recipes of one matrix."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from orchestrator.config.model import Matrix
from orchestrator.digests import digest
from orchestrator.facts.load import load_facts
from orchestrator.plan.model import Cell
from orchestrator.recipe.dockerfile import dockerfile, stage
from orchestrator.recipe.layers import CellLayers
from orchestrator.recipe.model import Layer, Recipe
from orchestrator.recipe.network import host_files, refuse_tokens_in_paths
from orchestrator.redact import without_credentials


@cache
def layer_key(layer: Layer) -> str:
    """Names a layer by its steps alone, whichever runner installs it."""
    return digest(stage(layer, layer_key))


class RecipeBook:
    def __init__(self, matrix: Matrix) -> None:
        refuse_tokens_in_paths(matrix.sources)
        self._matrix, self.folder = matrix, matrix.folder
        folder = files("orchestrator.recipe") / "context"
        self.scripts = {n: (folder / n).read_bytes() for n in ("online.sh", "get_tools.py")}
        self.context = self.scripts | host_files(matrix.sources)
        self._recipes: dict[object, Recipe] = {}

    def recipe(
        self,
        cell: Cell,
        requirements: Iterable[str] = (),
        apt: Sequence[str] = (),
        *,
        locked: bool = False,
    ) -> Recipe:
        """The cell, with what one job needs besides."""
        wanted = tuple(sorted({*self._matrix.requirements, *requirements}))
        key = cell, wanted, tuple(sorted(set(apt))), locked
        if key not in self._recipes:
            self._recipes[key] = self._compose(*key)
        return self._recipes[key]

    def _compose(
        self, cell: Cell, requirements: Sequence[str], apt: Sequence[str], locked: bool
    ) -> Recipe:
        layers = CellLayers(cell, self._matrix.sources, load_facts().torch.get(cell.torch), locked)
        top = layers.extras(layers.top(), requirements, apt)
        index = without_credentials(self._matrix.sources.pip_index or "")
        scripts = [script.decode() for script in self.scripts.values()]
        return Recipe(top, self.context, digest(dockerfile(top, ""), scripts, index))

    def system(self, cell: Cell, apt: Sequence[str]) -> str:
        """Stands for the system headers, which are the same whatever the Python."""
        return digest(cell.base_image, cell.toolkit, cell.gcc_from, sorted(apt))
