"""Holding the driver and the GPU that a run found against the cells that it is about to install."""

from dataclasses import dataclass, replace

from orchestrator.config.model import Host, Matrix, Target
from orchestrator.core.cell import Cell
from orchestrator.execute.faults import StageFault
from orchestrator.execute.job_output import JobOutput, result_from_fault
from orchestrator.facts.gpus import capability_of, runs_on
from orchestrator.facts.load import load_facts
from orchestrator.plan.hardware import Code, Hardware
from orchestrator.plan.lookup import find_release
from orchestrator.runners.model import Gpu


@dataclass(frozen=True)
class Obstacle:
    """Why a cell cannot train on this host, and the next step."""

    cause: str
    reason: str
    advice: str

    def result(self, cell: Cell, target: Target) -> JobOutput:
        """An `error`, which is never cached and never counts as working."""
        job = result_from_fault(cell, target, StageFault(self.cause, self.reason, "environment"))
        return replace(job, result=replace(job.result, advice=self.advice))


def host_line(gpu: Gpu) -> str:
    """The line of matrix.yaml that plans for this GPU and its driver."""
    known = gpu.name and capability_of(gpu.name) == gpu.capability
    values = {"driver": gpu.driver, "gpu": gpu.name if known else gpu.capability}
    return "host: {" + ", ".join(f'{key}: "{text}"' for key, text in values.items() if text) + "}"


def find_obstacle(cell: Cell, matrix: Matrix, gpu: Gpu, required: bool) -> Obstacle | None:
    """What `plan` would say against a CUDA cell if `host` named this GPU and its driver.

    A cell that is compiled for some other GPU is only built here, unless a GPU is `required`.
    """
    foreign = gpu.capability is not None and not runs_on(cell.arch, gpu.capability)
    if foreign and not required and (matrix.arch or matrix.host.capability):
        return None
    advice = f"To plan for this host, put this line in {matrix.file.name}: {host_line(gpu)}"
    if reason := _ruling(cell, matrix, Host(gpu.driver)):
        return Obstacle("driver-too-old", reason, advice)
    if reason := _ruling(cell, matrix, Host(None, gpu.name, gpu.capability)):
        return Obstacle("arch-unsupported", reason, advice)
    if foreign and required:
        reason = f"Code for arch {', '.join(cell.arch)} cannot run on this {gpu.name}"
        return Obstacle("arch-unsupported", reason, advice)
    return None


def _ruling(cell: Cell, matrix: Matrix, host: Host) -> str:
    facts = load_facts()
    # With no variant, the cell was not planned: it was there already, and torch can speak for it.
    if cell.variant is None or cell.cuda not in facts.toolkits:
        return ""
    code = Code(facts.toolkits[cell.cuda], find_release(cell.torch, facts)[0], cell.variant)
    limits = Hardware(replace(matrix, host=host), facts, None).limits(code)
    return ". ".join(each.text for each in limits if each.kind == "unsupported")
