"""Trying again after a network fault, the one kind that tends to pass."""

import time
from collections.abc import Callable
from typing import TypeVar

from orchestrator.core.errors import RunFault

PAUSES = (2.0, 6.0)  # seconds before each further attempt

T = TypeVar("T")


def retry_on_network_error(
    attempt: Callable[[], T], warn: Callable[[str], None] = lambda message: None
) -> T:
    for pause in PAUSES:
        try:
            return attempt()
        except RunFault as fault:
            if fault.cause != "network":
                raise
            warn(f"{fault}; trying again in {pause:g} s")
            time.sleep(pause)
    return attempt()
