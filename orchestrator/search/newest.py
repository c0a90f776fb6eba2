"""The search itself: try a cell, draw conclusions, choose the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from orchestrator.core.cell import Cell
from orchestrator.facts.api_breaks import ApiBreak, load_api_breaks
from orchestrator.results.model import Result
from orchestrator.search.blocker import name_blocker
from orchestrator.search.choice import MOST_BLIND_TRIES, next_cell
from orchestrator.search.model import Answer, Attempt, Inference, Viable, rank
from orchestrator.search.state import State
from orchestrator.versions import Bound

_MOST_ERRORS = 2


def find_newest(
    cells: Sequence[Cell],
    try_cell: Callable[[Cell], Sequence[Result]],
    accept: str,
    *,
    hints: Sequence[Bound] = (),
    max_builds: int | None = None,
    breaks: Sequence[ApiBreak] | None = None,
    viable: Sequence[Viable] = (),
) -> Answer:
    """The newest of the planned `cells` where every target works.

    `hints` bound torch and, like `breaks`, only set the order of the tries. `viable` is what to
    offer if no cell is planned.
    """
    breaks = load_api_breaks() if breaks is None else breaks
    cells = sorted(cells, key=rank, reverse=True)
    planned = tuple(cell for cell in cells if cell.status == "planned")
    state = State(planned, ())
    if not planned:
        return replace(_answer(state, cells, None), viable=tuple(viable))
    while cell := next_cell(state, hints, breaks):
        if stopped := _reason_to_stop(state, max_builds):
            return _answer(state, cells, stopped)
        state = State(planned, (*state.attempts, Attempt.of(cell, try_cell(cell), accept)))
    gave_up = f"the search stopped after {MOST_BLIND_TRIES} failures that point to no other cell"
    return _answer(state, cells, gave_up if state.open else None)


def _reason_to_stop(state: State, max_builds: int | None) -> str | None:
    if sum(attempt.outcome == "error" for attempt in state.attempts) >= _MOST_ERRORS:
        return f"the search stopped after {_MOST_ERRORS} errors"
    if max_builds is not None and len(state.attempts) >= max_builds:
        return f"the search stopped at its limit on builds, {max_builds}"
    return None


def _answer(state: State, cells: Sequence[Cell], stopped: str | None) -> Answer:
    return Answer(
        cell=state.best,
        tested=state.attempts,
        inferred=tuple(
            Inference(cell, _why_not_run(state, cell, stopped))
            for cell in cells
            if not state.attempt_of(cell)
        ),
        blocker=name_blocker(state, [cell for cell in cells if cell.status != "planned"], stopped),
        inconclusive=bool(state.unsettled),
        viable=_never_begun(state.attempts),
    )


def _never_begun(attempts: Sequence[Attempt]) -> tuple[Viable, ...]:
    if any(attempt.reached_a_build for attempt in attempts):
        return ()
    newest_first = sorted(attempts, key=lambda attempt: rank(attempt.cell), reverse=True)
    return tuple(
        Viable(attempt.cell, "; ".join(dict.fromkeys(each.summary for each in attempt.results)))
        for attempt in newest_first
    )


def _why_not_run(state: State, cell: Cell, stopped: str | None) -> str:
    if cell.status != "planned":
        return f"{cell.status}: {cell.reason}"
    if state.best and rank(cell) <= rank(state.best):
        return "older than the answer, so not needed; it may or may not work"
    dismissal = state.dismissal(cell)
    return dismissal.reason if dismissal else f"still open: {stopped}"
