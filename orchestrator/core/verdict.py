"""How a job can end, and the stages that it goes through."""

from typing import Literal, get_args

STAGES = ("environment", "build", "import", "smoke")
Verdict = Literal["pass", "built", "fail", "error", "skipped"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
