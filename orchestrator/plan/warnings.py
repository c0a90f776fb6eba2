"""Pointing at the line of matrix.yaml that is probably not what its writer meant."""

from collections.abc import Iterator, Sequence

from orchestrator.config.model import Axes, Matrix, Selector
from orchestrator.core.cell import AXES, Cell, variant_of
from orchestrator.facts.model import Facts
from orchestrator.plan.issues import PlanIssues
from orchestrator.plan.lookup import find_release, find_toolkit
from orchestrator.plan.matching import match
from orchestrator.plan.stack import variant_conflict
from orchestrator.plan.values import Spelt
from orchestrator.versions import minor, parts


def about_values(axes: Axes, spelt: Spelt, facts: Facts) -> Iterator[str]:
    for axis in AXES:
        for said in getattr(axes, axis):
            where, versions = axes.origins.get((axis, said), ""), spelt[axis, said]
            if not versions:
                yield _at(where, f"no known {axis} version is in {said}; name a newer one exactly")
                continue
            for finding in _on_its_own(axis, versions[0], axes, facts):
                if finding.kind == "impossible":
                    yield _at(where, finding.text)


def about_targets(matrix: Matrix, cells: Sequence[Cell]) -> Iterator[str]:
    owned = [
        (f"{what} of target {target.name}", selector)
        for target in matrix.targets
        for what, selector in (
            *((f"the `when` of patch {patch.file.name}", patch.when) for patch in target.patches),
            *(("this expect_fail", expected.when) for expected in target.expect_fail),
        )
        if selector.axes and not matrix.images  # an image may have any versions
    ]
    idle = set(match([selector for _, selector in owned], cells)[1]) if owned else set()
    yield from (matches_nothing(what, selector) for what, selector in owned if selector in idle)
    mixed = [
        cell
        for cell in cells
        if cell.status == "planned" and cell.toolkit
        if cell.variant not in (None, variant_of(cell.cuda))
    ]
    for target in matrix.targets:
        if mixed and target.preset == "apex":
            yield (
                f"target {target.name} will fail where nvcc and torch's wheel are for different "
                f"CUDA versions, as in {mixed[0].id}: apex refuses that"
            )


def matches_nothing(what: str, selector: Selector) -> str:
    said = ", ".join(f"{axis}: {' or '.join(map(str, ranges))}" for axis, ranges in selector.axes)
    return _at(selector.where, f"{what} matches no cell ({said})")


def _on_its_own(axis: str, value: str, axes: Axes, facts: Facts) -> PlanIssues:
    """What spoils every cell that has this value."""
    if len(parts(value)) < 2 or axis not in ("torch", "cuda"):
        return ()
    if axis == "cuda":
        return find_toolkit(minor(value), facts)[1]
    findings = find_release(value.partition("+")[0], facts)[1]
    is_exact = all(cuda == "cpu" or len(parts(cuda)) > 1 for cuda in axes.cuda)
    if is_exact and all(variant_conflict(value, cuda) for cuda in axes.cuda):
        findings += variant_conflict(value, axes.cuda[0])
    return findings


def _at(where: str, text: str) -> str:
    return f"{where}: {text}" if where else text
