"""Ways in which a stage ends without a record."""

from orchestrator.core.errors import RunFault
from orchestrator.files import NO_SPACE


class StageFault(RunFault):
    """A RunFault with the stage that it ended, and what that stage had printed."""

    def __init__(self, cause: str, message: str, stage: str, log: str = "") -> None:
        super().__init__(cause, message)
        self.stage, self.log = stage, log


def as_stage_fault(error: RunFault | OSError, stage: str, log: str = "") -> StageFault:
    if isinstance(error, StageFault):
        return error
    if isinstance(error, RunFault):
        return StageFault(error.cause, str(error), stage, log)
    full = error.errno in NO_SPACE
    return StageFault("disk-full" if full else "environment-broken", str(error), stage, log)
