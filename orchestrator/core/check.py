"""The checks that a smoke step is put through."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

CHECKS = ("train", "fp16", "bf16", "amp", "gradcheck", "cpu-gpu", "second-device")
CheckStatus = Literal["pass", "fail", "not-run"]
CHECK_STATUSES: tuple[CheckStatus, ...] = get_args(CheckStatus)


@dataclass(frozen=True, slots=True)
class Check:
    """How one check of a smoke step went on one device."""

    status: CheckStatus
    reason: str | None = None  # why it did not run, or the line that shows the failure
    cause: str | None = None


Checks = Mapping[str, Mapping[str, Check]]  # by device, then by name
