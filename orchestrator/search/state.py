"""A search between two tries: what is settled and what is still open."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from orchestrator.core.cell import Cell
from orchestrator.search.model import Attempt, rank
from orchestrator.search.ruling_out import Dismissal, dismissals
from orchestrator.versions import parts


@dataclass(frozen=True)
class State:
    planned: tuple[Cell, ...]  # newest first
    attempts: tuple[Attempt, ...]

    @cached_property
    def best(self) -> Cell | None:
        working = (attempt.cell for attempt in self.attempts if attempt.outcome == "works")
        return max(working, key=rank, default=None)

    @cached_property
    def failed(self) -> tuple[Attempt, ...]:
        return tuple(attempt for attempt in self.attempts if attempt.failures)

    @cached_property
    def rivals(self) -> tuple[Cell, ...]:
        """The cells that would be a better answer, if they worked."""
        floor = rank(self.best) if self.best else ()
        return tuple(cell for cell in self.planned if rank(cell) > floor)

    @cached_property
    def open(self) -> tuple[Cell, ...]:
        return tuple(
            cell for cell in self.rivals if not self.attempt_of(cell) and not self.dismissal(cell)
        )

    @cached_property
    def unproven(self) -> tuple[Cell, ...]:
        """The cells of the torch just above the best, as long as none of them has really failed."""
        if self.best is None:
            return ()
        newer = [cell for cell in self.rivals if parts(cell.torch) > parts(self.best.torch)]
        cells = tuple(cell for cell in newer if cell.torch == newer[-1].torch)
        attempts = filter(None, map(self.attempt_of, cells))
        return () if any(attempt.conclusive for attempt in attempts) else cells

    @cached_property
    def unsettled(self) -> tuple[Cell, ...]:
        """The rivals that neither a run nor an inference has disposed of."""
        return tuple(cell for cell in self.rivals if not self._settled(cell)) or self.unproven

    def attempt_of(self, cell: Cell) -> Attempt | None:
        return self._attempts.get(cell)

    def dismissal(self, cell: Cell) -> Dismissal | None:
        return next(self._dismissals_of(cell), None)

    def _settled(self, cell: Cell) -> bool:
        attempt = self.attempt_of(cell)
        if attempt and attempt.conclusive:
            return True
        return any(each.settles for each in self._dismissals_of(cell))

    def _dismissals_of(self, cell: Cell) -> Iterator[Dismissal]:
        """An image is more than its versions, so nothing is inferred of one, or from one."""
        return (each for each in self._dismissals if not cell.image and each.covers(cell))

    @cached_property
    def _attempts(self) -> dict[Cell, Attempt]:
        return {attempt.cell: attempt for attempt in self.attempts}

    @cached_property
    def _dismissals(self) -> list[Dismissal]:
        return dismissals(
            [each for each in self.attempts if not each.cell.image or each.outcome == "works"]
        )
