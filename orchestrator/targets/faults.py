"""The ways in which a fetch fails."""

from orchestrator.core.errors import RunFault
from orchestrator.redact import redact


def unavailable(message: str) -> RunFault:
    return RunFault("source-unavailable", redact(message))


def network(message: str) -> RunFault:
    return RunFault("network", redact(message))
