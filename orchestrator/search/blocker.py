"""Naming what keeps a search from a newer answer, or from any."""

from collections.abc import Iterable, Sequence

from orchestrator.core.cell import Cell
from orchestrator.search.model import Attempt, rank
from orchestrator.search.state import State
from orchestrator.versions import parts

_MOST_REASONS = 3


def name_blocker(state: State, ruled_out: Sequence[Cell], stopped: str | None) -> str | None:
    """`ruled_out` is newest first; `stopped` says why the search ended with cells still open."""
    if not state.planned:
        return _plan_reasons(ruled_out) if ruled_out else "the matrix has no cells"
    if state.unsettled:
        reasons = [stopped, *_doubts(state), *(() if state.best else _failures(state.attempts))]
    elif state.best:
        reasons = [_next_above(state, state.best, ruled_out)]
    else:
        reasons = [*_failures(state.attempts), *_cures_ruled_out(state, ruled_out)]
    return "\n".join(filter(None, reasons)) or None


def _plan_reasons(cells: Iterable[Cell]) -> str:
    by_reason: dict[str | None, Cell] = {}
    for cell in cells:
        by_reason.setdefault(cell.reason, cell)
    examples = list(by_reason.values())[:_MOST_REASONS]
    return "\n".join(f"{cell.id} is {cell.status}: {cell.reason}" for cell in examples)


def _doubts(state: State) -> list[str]:
    attempts = [attempt for attempt in state.attempts if not attempt.conclusive]
    doubts = [_said(attempt) for attempt in attempts]
    outcomes = {attempt.outcome for attempt in attempts}
    if "built" in outcomes:
        doubts.append("`pass` needs a smoke step, and for CUDA a GPU; or else use --accept built")
    if "error" in outcomes:
        doubts.append("an error is the run's fault, not the cell's: mend it and search again")
    return doubts


def _failures(attempts: Sequence[Attempt]) -> list[str]:
    """One cell for each kind of failure: the one nearest to where that failure would stop."""
    kinds: dict[frozenset[tuple[str, str | None]], list[Attempt]] = {}
    for attempt in attempts:
        if attempt.outcome in ("fails", "idle"):
            kind = frozenset((failure.target, failure.cause) for failure in attempt.failures)
            kinds.setdefault(kind, []).append(attempt)
    return [
        _said((min if _has(alike[0], "torch-api-removed") else max)(alike, key=_newness))
        for alike in kinds.values()
    ]


def _cures_ruled_out(state: State, ruled_out: Sequence[Cell]) -> list[str]:
    """Where the failures ask for a torch that the plan does not offer, say what withholds it."""
    newest, oldest = state.planned[0].torch, state.planned[-1].torch
    reasons = []
    if any(_has(each, "torch-api-missing") for each in state.failed if each.cell.torch == newest):
        newer = [cell for cell in reversed(ruled_out) if parts(cell.torch) > parts(newest)]
        reasons.append(_plan_reasons(newer[:1]) or f"the matrix has no torch newer than {newest}")
    if any(_has(each, "torch-api-removed") for each in state.failed if each.cell.torch == oldest):
        older = [cell for cell in ruled_out if parts(cell.torch) < parts(oldest)]
        reasons.append(_plan_reasons(older[:1]) or f"the matrix has no torch older than {oldest}")
    return reasons


def _next_above(state: State, best: Cell, ruled_out: Sequence[Cell]) -> str | None:
    newer = [each for each in state.attempts if parts(each.cell.torch) > parts(best.torch)]
    if newer := [attempt for attempt in newer if attempt.conclusive]:
        return _said(min(newer, key=_newness))
    withheld = [cell for cell in ruled_out if parts(cell.torch) > parts(best.torch)]
    return _plan_reasons(withheld[-1:]) or None


def _has(attempt: Attempt, cause: str) -> bool:
    return any(failure.cause == cause for failure in attempt.failures)


def _newness(attempt: Attempt) -> tuple[tuple[int, ...], ...]:
    return rank(attempt.cell)


def _said(attempt: Attempt) -> str:
    verb = {"built": "is only built", "error": "ended in an error", "idle": "ran nothing"}
    return f"{attempt.cell.id} {verb.get(attempt.outcome, 'fails')}: {attempt.summary}"
