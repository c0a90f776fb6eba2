"""Choosing a handful of cells that fit the evidence and that the plan accepts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from orchestrator.config.model import Axes, Host, Matrix
from orchestrator.core.cell import AXES, Cell, cuda_of
from orchestrator.facts.model import Facts
from orchestrator.plan.expand import make_plan
from orchestrator.survey.model import DraftCell, Limit
from orchestrator.versions import parts

_MOST_CELLS = 6
_MOST_ENVIRONMENTS = 12
_OLDER_BY = 4  # minors: about a year of releases

Values = Mapping[str, str]


@dataclass(frozen=True)
class Wish:
    """Versions that a cell should have, and where they came from."""

    values: Values
    origin: str
    keep: bool = False  # stays in the matrix even if the plan rules it out


@dataclass(frozen=True)
class Chooser:
    """Picks the cells of a drafted matrix."""

    facts: Facts
    host: Host
    limits: Sequence[Limit]
    allowed: Mapping[str, Sequence[str]]  # by axis, newest first
    devices: frozenset[str]  # the kinds of cell that the targets have a use for

    def choose(self, environments: Sequence[Wish], warnings: list[str]) -> list[DraftCell]:
        wishes = [wish for wish in environments if wish.keep]
        wishes.append(Wish({}, "the newest that the evidence allows"))
        if self.devices == {"cpu", "cuda"}:
            wishes.append(Wish({"cuda": "cpu"}, "trains without a GPU"))
        wishes += [wish for wish in environments[:_MOST_ENVIRONMENTS] if not wish.keep]
        chosen: dict[str, DraftCell] = {}
        for wish in wishes:
            if len(chosen) < _MOST_CELLS:
                for draft in self._grant(wish, warnings):
                    chosen.setdefault(draft.cell.id, draft)
        cells = list(chosen.values())
        if not any(draft.cell.status == "planned" for draft in cells):
            return [*cells, self._draft({"cuda": "cpu"}, "nothing nearer to the evidence can run")]
        torches = {draft.cell.torch for draft in cells}
        return cells + self._older_than(torches.pop()) if len(torches) == 1 else cells

    def _older_than(self, torch: str) -> list[DraftCell]:
        older = [each for each in self.allowed["torch"] if parts(each)[:2] < parts(torch)[:2]]
        cuda = {} if "cuda" in self.devices else {"cuda": "cpu"}
        options = (
            self._draft(values, "an older release, for comparison")
            for version in reversed(older[:_OLDER_BY])
            for values in self._spelt_out({"torch": version, **cuda})
        )
        return list(islice(filter(self._fits, options), 1))

    def _grant(self, wish: Wish, warnings: list[str]) -> Iterator[DraftCell]:
        """The nearest planned cell, after the cell as wished for where that should be shown."""
        values = self._on_a_useful_device(wish)
        warnings.extend(self._contradictions(wish))
        options = (self._draft(each, wish.origin) for each in self._nearby(values))
        granted = next(filter(self._fits, options), None)
        if granted and _as_wished(granted, values):
            yield granted
            return
        asked = self._draft({"torch": self.allowed["torch"][0], **values}, wish.origin)
        if asked.cell.status != "planned":
            warnings.append(f"{asked.cell.id} ({wish.origin}) cannot run. {asked.cell.reason}")
            # A CUDA target left with only a cpu cell needs the plan to say what to set.
            useful = self.devices if wish.values else {asked.cell.device}
            stranded = granted is None or granted.cell.device not in useful
            if asked.cell.status != "impossible" and (wish.keep or stranded):
                yield asked
        elif granted is None or granted.cell.device != asked.cell.device:
            # Each limit can be met, but not along with those on the other axes.
            resolved = {axis: getattr(asked.cell, axis) for axis in AXES}
            warnings.extend(self._contradictions(Wish(resolved, f"needed for {asked.cell.id}")))
            granted = asked
        if granted:
            yield replace(granted, origin=f"{wish.origin}, as nearly as can run")

    def _on_a_useful_device(self, wish: Wish) -> Values:
        values = dict(wish.values)
        if "cuda" not in self.devices and not wish.keep:
            values["cuda"] = "cpu"
        elif "cpu" not in self.devices and values.get("cuda") == "cpu":
            del values["cuda"]
        return values

    def _contradictions(self, wish: Wish) -> Iterator[str]:
        for limit in self.limits:
            value = wish.values.get(limit.axis, "cpu")
            if value != "cpu" and not limit.allowed.holds(value):
                yield (
                    f"The evidence conflicts: {limit.axis} {value} ({wish.origin}) "
                    f"is outside {limit}. A run will tell."
                )
                return

    def _nearby(self, values: Values) -> Iterator[Values]:
        """The values, then ever less of them: gcc goes first, then Python, CUDA, and the GPU."""
        torches = [values["torch"]] if "torch" in values else self.allowed["torch"]
        given_up = [(), ("gcc",), ("gcc", "python"), ("gcc", "cuda"), ("gcc", "python", "cuda")]
        kept = [{axis: values[axis] for axis in values.keys() - axes} for axes in given_up]
        if values.get("cuda") == "cpu":
            kept = kept[:3]
        kept += [{**each, "cuda": "cpu"} for each in kept[:3]]
        for each in {frozenset(option.items()): option for option in kept}.values():
            for torch in torches:
                yield from self._spelt_out({**each, "torch": torch})

    def _spelt_out(self, values: Values) -> Iterator[Values]:
        """`auto` first; it knows nothing of the repo's limits, so then the values within them."""
        release = self.facts.torch.get(self._plan(values).torch)
        variants = {*map(cuda_of, release.variants if release else ())} & {*self.allowed["cuda"]}
        cudas = [] if "cuda" in values else sorted(variants, key=parts, reverse=True)
        for base in (values, *({**values, "cuda": cuda} for cuda in cudas)):
            yield base
            cell = self._plan(base)
            strays = [axis for axis in ("python", "gcc") if axis not in base]
            for axis in (axis for axis in strays if not self._within(axis, cell)):
                yield from ({**base, axis: value} for value in self.allowed[axis])

    def _fits(self, draft: DraftCell) -> bool:
        chosen_by_us = set(AXES) - {"torch"} - {axis for axis, _ in draft.written}
        return draft.cell.status == "planned" and all(
            self._within(axis, draft.cell) for axis in chosen_by_us
        )

    def _within(self, axis: str, cell: Cell) -> bool:
        return getattr(cell, axis) in ("cpu", *self.allowed[axis])

    def _draft(self, values: Values, origin: str) -> DraftCell:
        written = tuple((axis, values[axis]) for axis in AXES if axis in values)
        return DraftCell(written, self._plan(values), origin)

    def _plan(self, values: Values) -> Cell:
        torch, cuda, gcc, python = ((values.get(axis, "auto"),) for axis in AXES)
        axes = Axes(torch, cuda, gcc, python)
        return make_plan(Matrix(Path("matrix.yaml"), axes, host=self.host), self.facts).cells[0]


def _as_wished(granted: DraftCell, values: Values) -> bool:
    same_device = (granted.cell.cuda == "cpu") == (values.get("cuda") == "cpu")
    return same_device and values.items() <= dict(granted.written).items()
