"""Keeping thousands of results cheap to work on."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Value = TypeVar("Value")
Made = TypeVar("Made")
_MOST_KEPT = 256


def once_per_object(make: Callable[[Value], Made]) -> Callable[[Value], Made]:
    """A cache by identity, for values that cannot be hashed and do not change."""
    known: dict[int, tuple[Value, Made]] = {}

    def cached(value: Value) -> Made:
        if id(value) not in known:
            if len(known) == _MOST_KEPT:
                known.clear()
            known[id(value)] = value, make(value)  # held, so that its id stays its own
        return known[id(value)][1]

    return cached


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Results hold no cycles, and Python's search for them grows with their number."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
