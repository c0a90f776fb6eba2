"""What the cells that ran say about those that did not."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from orchestrator.core.cell import Cell
from orchestrator.results.model import Result
from orchestrator.search.model import Attempt, rank
from orchestrator.versions import parts

Comparison = Callable[[tuple[int, ...], tuple[int, ...]], bool]


@dataclass(frozen=True)
class Reach:
    """The cells that share a failure: each axis named compares so with the failed cell's."""

    words: str
    axes: tuple[tuple[str, Comparison], ...]

    def covers(self, failed: Cell, cell: Cell) -> bool:
        return all(
            compare(parts(getattr(cell, axis)), parts(getattr(failed, axis)))
            for axis, compare in self.axes
        )


REACHES = {
    "torch-api-removed": Reach("that torch and any newer", (("torch", operator.ge),)),
    "torch-api-missing": Reach("that torch and any older", (("torch", operator.le),)),
    "compiler-too-new": Reach(
        "that gcc and any newer, up to that torch and CUDA",
        (("gcc", operator.ge), ("torch", operator.le), ("cuda", operator.le)),
    ),
    "compiler-too-old": Reach(
        "that gcc and any older, from that torch and CUDA on",
        (("gcc", operator.le), ("torch", operator.ge), ("cuda", operator.ge)),
    ),
    "cuda-mismatch": Reach(
        "that CUDA with that torch", (("torch", operator.eq), ("cuda", operator.eq))
    ),
    "arch-unsupported": Reach("that CUDA", (("cuda", operator.eq),)),
    "driver-too-old": Reach("that CUDA and any newer", (("cuda", operator.ge),)),
}
# Faults of the target itself. One second opinion, from a distant cell, is all that they get.
VERSION_PROOF = frozenset({"dtype-unsupported", "wrong-device", "extension-not-built"})


@dataclass(frozen=True)
class Dismissal:
    covers: Callable[[Cell], bool]
    reason: str
    settles: bool = True  # False: the cells may well work, but trying them could not show it


def dismissals(attempts: Sequence[Attempt]) -> list[Dismissal]:
    """Every inference that no working cell contradicts, the best founded first."""
    working = [attempt.cell for attempt in attempts if attempt.outcome == "works"]
    failed = [attempt for attempt in attempts if attempt.failures]
    drawn = [
        *(each for attempt in failed for each in _by_cause(attempt, failed)),
        *(_past_the_edge(attempt.cell, good) for attempt in failed for good in working),
        *(_same_device(each) for each in attempts if each.outcome in ("idle", "built")),
    ]
    return [dismissal for dismissal in drawn if not any(map(dismissal.covers, working))]


def _by_cause(attempt: Attempt, failed: Sequence[Attempt]) -> Iterator[Dismissal]:
    for failure in attempt.failures:
        alike = [other.cell for other in failed if _repeats(other, failure)]
        if failure.cause in REACHES:
            yield _within_reach(attempt.cell, failure, REACHES[failure.cause], alike)
        elif failure.cause in VERSION_PROOF:
            same_device = [cell for cell in alike if cell.device == attempt.cell.device]
            if len(same_device) > 1:
                yield _whatever_the_versions(failure, same_device)


def _repeats(attempt: Attempt, failure: Result) -> bool:
    wanted = failure.target, failure.cause
    return any((other.target, other.cause) == wanted for other in attempt.failures)


def _within_reach(failed: Cell, failure: Result, reach: Reach, alike: Sequence[Cell]) -> Dismissal:
    # A cpu cell may never compile the file, or run the target, that failed in a CUDA cell.
    devices = {"cuda", *(cell.device for cell in alike)}
    return Dismissal(
        lambda cell: cell.device in devices and reach.covers(failed, cell),
        f"{failure.target} has {failure.cause} in {failed.id}, which rules out {reach.words}",
    )


def _whatever_the_versions(failure: Result, cells: Sequence[Cell]) -> Dismissal:
    return Dismissal(
        lambda cell: cell.device == cells[0].device,
        f"{failure.target} has {failure.cause} in {cells[0].id} and in {cells[1].id}, "
        "and other versions rarely cure that",
    )


def _past_the_edge(failed: Cell, working: Cell) -> Dismissal:
    """Support comes in windows: going on in the direction that broke it will not mend it."""

    def covers(cell: Cell) -> bool:
        return all(
            good == bad or (value >= bad if bad > good else value <= bad)
            for good, bad, value in zip(rank(working), rank(failed), rank(cell), strict=True)
        )

    return Dismissal(covers, f"further than {failed.id}, which fails, from a cell that works")


def _same_device(attempt: Attempt) -> Dismissal:
    idle = attempt.outcome == "idle"
    seen = "every target was skipped" if idle else "a target was built but could not be trained"
    tried = attempt.cell

    def covers(cell: Cell) -> bool:
        # The local runner skips a cell for where its toolkit or its gcc comes from.
        same_sources = (cell.toolkit, cell.gcc_from) == (tried.toolkit, tried.gcc_from)
        return cell.device == tried.device and (same_sources or not idle)

    like = " from the same sources" if idle and tried.toolkit else ""
    return Dismissal(
        covers, f"{seen} in {tried.id}, as it would be in any {tried.device} cell{like}", idle
    )
