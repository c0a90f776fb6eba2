"""The ledger of installed layers: what a run lacks, and what to evict to make room for it."""

import contextlib
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError
from orchestrator.files import write_atomically
from orchestrator.locks import locked
from orchestrator.recipe.recipes import Recipes, layer_key
from orchestrator.results.records import cache_folder
from orchestrator.runners.model import LayerStore

_HEADROOM = 2 * 2**30


def recorded_layers(ledgers: Path) -> set[str]:
    """The keys of the layers that were installed, by any runner, and not evicted since."""
    return {key for folder in ledgers.glob("*") for *_, key in _entries(folder)}


def _entries(folder: Path) -> Iterator[tuple[int, str, int, str]]:
    """Each layer's last use, name, size and key."""
    for path in folder.glob("*.size"):
        with contextlib.suppress(OSError, ValueError):
            size, _, key = path.read_text().partition(" ")
            yield path.stat().st_mtime_ns, path.stem, int(size), key


class LayerCache:
    """Makes room in a store. A file for each layer has its size and key, dated by its last use."""

    def __init__(self, runner: LayerStore, folder: Path, budget: int | None) -> None:
        self._runner, self._folder, self._budget = runner, folder, budget
        self._promised: dict[str, int] = {}
        self._users: Counter[str] = Counter()
        self._arriving: list[Mapping[str, int]] = []  # cells that are not yet users
        self._released = threading.Condition()

    @contextlib.contextmanager
    def holding(
        self,
        sizes: Mapping[str, int],
        *,
        may_wait: bool,
        waiting: contextlib.AbstractContextManager[None] | None = None,
    ) -> Iterator[None]:
        """Make room for these layers, given in build order, and keep them from any eviction.

        `waiting` is entered for as long as the room is held by other cells.
        """

        def must_wait() -> bool:
            if self._make_room(sizes) or not may_wait:
                return False
            # A waiting cell keeps its layers from eviction too, so let the one that lacks least go.
            lacks = [sum(self._missing(each).values()) for each in (sizes, *self._arriving)]
            return bool(self._users) or min(lacks) < lacks[0]

        with contextlib.ExitStack() as stack:
            with self._arrival(sizes):
                for name in sizes:
                    use = locked(self._path(name, "use"), shared=True, doing="freeing disk space")
                    stack.enter_context(use)
                with self._released:
                    if must_wait():
                        with waiting or contextlib.nullcontext():
                            self._released.wait_for(lambda: not must_wait())
                    self._promised |= self._missing(sizes)
                    self._users.update(list(sizes))
            try:
                yield
            finally:
                self._touch(sizes)
                stack.close()
                with self._released:
                    self._users -= Counter(list(sizes))
                    self._promised = {n: b for n, b in self._promised.items() if n in self._users}
                    self._released.notify_all()

    @contextlib.contextmanager
    def _arrival(self, sizes: Mapping[str, int]) -> Iterator[None]:
        with self._released:
            self._arriving.append(sizes)
        try:
            yield
        finally:
            with self._released:
                self._arriving.remove(sizes)
                self._released.notify_all()

    def installing(self, name: str) -> contextlib.AbstractContextManager[bool]:
        return locked(self._path(name, "install"), doing=f"installing {name}")

    def record(self, name: str, size: int, key: str) -> None:
        write_atomically(self._path(name, "size"), f"{size} {key}")
        with self._released:
            self._promised.pop(name, None)

    def _touch(self, sizes: Mapping[str, int]) -> None:
        # Children first, so that a layer is always evicted before those that it is made from.
        for name in reversed(list(sizes)):
            with contextlib.suppress(OSError):
                if self._path(name, "size").exists():
                    self._path(name, "size").touch()

    def _missing(self, sizes: Mapping[str, int]) -> dict[str, int]:
        return {name: size for name, size in sizes.items() if not self._runner.has(name)}

    def _make_room(self, sizes: Mapping[str, int]) -> bool:
        if not (missing := self._missing(sizes)):
            return True
        wanted = self._promised | missing
        for name in self._ledger():
            if self._fits(wanted):
                return True
            with locked(self._path(name, "use"), wait=False) as idle:
                if idle and self._runner.remove(name):
                    self._path(name, "size").unlink(missing_ok=True)
        return self._fits(wanted)

    def _fits(self, wanted: Mapping[str, int]) -> bool:
        total = sum(wanted.values())
        free = self._runner.free_space()
        # A layer is on the disk twice while the engine commits it.
        if free is not None and free < total + max(wanted.values()) + _HEADROOM:
            return False
        return self._budget is None or sum(self._ledger().values()) + total <= self._budget

    def _ledger(self) -> dict[str, int]:
        """Sizes by name, least recently used first."""
        return {name: size for _, name, size, _ in sorted(_entries(self._folder))}

    def _path(self, name: str, kind: str) -> Path:
        return self._folder / f"{name}.{kind}"


@dataclass(frozen=True)
class Forecast:
    """How much of some cells is installed, and how much is not."""

    installed: tuple[str, ...]  # the ids of the cells whose every layer is there
    layers: int
    missing: int
    download_mb: int


def forecast(book: Recipes, cells: Iterable[Cell]) -> Forecast:
    """What running some cells would install, going by the ledger: no engine is asked."""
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
