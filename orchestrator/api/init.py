"""Writing a project's first matrix.yaml."""

import os
from dataclasses import dataclass
from pathlib import Path

from orchestrator.api.arguments import StrPath
from orchestrator.core.decoding import decode
from orchestrator.core.errors import InputError
from orchestrator.diagnose.collect_env import ReportedEnv, read_collect_env
from orchestrator.execute.events import SILENT, Events
from orchestrator.facts.load import load_facts
from orchestrator.survey.draft import draft_matrix
from orchestrator.survey.matrix_text import Layout, matrix_text, printable, smoke_path, smoke_text
from orchestrator.survey.model import Draft


@dataclass(frozen=True)
class Drafted:
    """What `init` found in a repo, and the files that it wrote."""

    draft: Draft
    file: Path
    smokes: tuple[Path, ...]
    written: tuple[Path, ...]
    kept: tuple[Path, ...]  # the smoke files that were there already


def init(
    folder: StrPath = ".",
    *,
    file: StrPath | None = None,
    from_env: str | bytes | None = None,
    events: Events = SILENT,
) -> Drafted:
    """Write a matrix.yaml from what a repo holds. Runs none of its code, overwrites nothing.

    `from_env` is the output of `python -m torch.utils.collect_env`.
    """
    folder, file = Path(folder), Path(file or Path(folder, "matrix.yaml"))
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    if os.path.lexists(file):
        raise InputError(f"{file} exists, and init overwrites nothing; name a new file with -f")
    draft = draft_matrix(folder, load_facts(), None if from_env is None else _read_env(from_env))
    smokes = {
        file.parent / smoke_path(target): smoke_text(target)
        for target in draft.targets
        if not (target.preset or target.tests)
    }
    kept = [path for path in smokes if os.path.lexists(path)]
    written = {path: text for path, text in smokes.items() if path not in kept}
    written[file] = matrix_text(draft, Layout(folder, file.parent))
    for path, text in written.items():
        _create(path, text)
    events.warn_of(map(printable, draft.warnings))
    return Drafted(draft, file, tuple(smokes), tuple(written), tuple(kept))


def _read_env(text: str | bytes) -> ReportedEnv:
    report = read_collect_env(decode(text) if isinstance(text, bytes) else text)
    if report is None:
        raise InputError(
            "the --from-env file has no line `CUDA used to build PyTorch:`; "
            "give it the whole output of `python -m torch.utils.collect_env`"
        )
    return report


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.filename}: {error.strerror}; choose another place with -f"
        ) from None
