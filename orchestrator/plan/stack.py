"""A stack is one torch with one CUDA: all that a cell is before it has a gcc and a Python."""

from dataclasses import dataclass

from orchestrator.config.model import Sources
from orchestrator.core.cell import cuda_of, variant_of
from orchestrator.facts.model import Facts, TorchRelease
from orchestrator.plan.bases import Base, choose_base
from orchestrator.plan.compilers import Compilers
from orchestrator.plan.hardware import Code, Hardware
from orchestrator.plan.issues import PlanIssues, found
from orchestrator.plan.lookup import find_release, find_toolkit
from orchestrator.plan.wheels import choose_wheel


@dataclass(frozen=True, eq=False)
class Stack:
    """One torch with one CUDA, and what the facts say of the pair."""

    release: TorchRelease
    cuda: str
    variant: str | None
    base: Base  # with a gcc from conda-forge; its findings are not among the stack's
    arch: tuple[str, ...]
    compilers: Compilers
    findings: PlanIssues
    suits_host: bool = True


def make_stack(torch: str, cuda: str, sources: Sources, hardware: Hardware, facts: Facts) -> Stack:
    """`torch` is a full version, which may name its variant: 1.12.1+cu113."""
    release, findings = find_release(torch.partition("+")[0], facts)
    toolkit, about_toolkit = (None, ()) if cuda == "cpu" else find_toolkit(cuda, facts)
    variant, about_wheel = choose_wheel(release, cuda, sources, facts)
    if "+" in torch and any(finding.kind == "caveat" for finding in about_wheel):
        about_wheel = found("impossible", f"There is no wheel of torch {torch}")
    base = choose_base(toolkit, sources)
    can_move = base.toolkit in ("image", "runfile") and sources.cuda != "image"
    compilers = Compilers(release, toolkit, base.is_users, facts, can_move and not base.is_users)
    findings += about_toolkit + (variant_conflict(torch, cuda) or about_wheel)
    if toolkit is None:
        return Stack(release, cuda, variant, base, (), compilers, findings)
    # The host is judged against the wheel that suits the toolkit, even where `pypi` lacks it.
    suited = variant_of(cuda)
    code = Code(toolkit, release, suited if suited in release.variants else variant or suited)
    limits = hardware.limits(code)
    suits_host = all(limit.kind != "unsupported" for limit in limits)
    findings += limits
    return Stack(release, cuda, variant, base, hardware.arch(code), compilers, findings, suits_host)


def variant_conflict(torch: str, cuda: str) -> PlanIssues:
    named = torch.partition("+")[2]
    if not named or named == variant_of(cuda):
        return ()
    return found("impossible", f"torch {torch} goes with `cuda: {cuda_of(named)}`, not {cuda}")
