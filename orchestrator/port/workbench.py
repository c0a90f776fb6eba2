"""Running one target of a matrix with a patch that is not in the matrix yet."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from orchestrator.config.model import Patch, Target
from orchestrator.execute.job import Jobs
from orchestrator.execute.outcomes import Finished
from orchestrator.execute.schedule import Schedule
from orchestrator.plan.model import Cell
from orchestrator.port.loop import Attempt
from orchestrator.targets.fetch import Fetcher
from orchestrator.targets.model import Prepared


@dataclass
class Workbench:
    """`folder` is where the patches will be written."""

    schedule: Schedule
    fetcher: Fetcher
    folder: Path
    _kept: dict[str, Target] = field(default_factory=dict)

    def patch_file(self, target: Target) -> Path:
        return self.folder / f"{target.name}.patch"

    def source(self, cell: Cell, target: Target) -> Prepared:
        return self.fetcher.prepare(target, cell)

    def patched(self, target: Target, patch: bytes) -> Target:
        """The target with this patch, in the place of the one that it has under that name."""
        file = self.patch_file(target)
        trial = Patch(Path(tempfile.mkdtemp(dir=self.schedule.stages.scratch), file.name))
        trial.file.write_bytes(patch)
        patches = [trial if each.file.resolve() == file else each for each in target.patches]
        return replace(target, patches=tuple(dict.fromkeys([*patches, trial])))

    def keep(self, target: Target) -> None:
        """From now on, the targets that need this one get it as it is here."""
        self._kept[target.name] = target

    def run(self, cell: Cell, target: Target, *, ported_needs: bool = True) -> Attempt:
        chosen = (self._kept if ported_needs else {}) | {target.name: target}
        targets = tuple(chosen.get(each.name, each) for each in self.schedule.matrix.targets)
        matrix = replace(self.schedule.matrix, targets=targets)
        schedule = replace(self.schedule, matrix=matrix, jobs=Jobs(matrix, self.fetcher))
        finished: list[Finished] = []
        schedule.run([cell], schedule.jobs.with_needs([target.name]), finished.append)
        job = next(each for each in finished if each.result.target == target.name)
        return Attempt(job.result, job.log)
