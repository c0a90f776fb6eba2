"""Which runs are alive. Each holds a lock for as long as it is."""

import contextlib
import shutil
import socket
import uuid
from collections.abc import Iterator
from pathlib import Path

from orchestrator.digests import digest
from orchestrator.locks import locked


class ActiveRuns:
    """The runs that use one cache."""

    def __init__(self, cache: Path) -> None:
        self._folder = cache / "runs"
        self.prefix = digest(socket.gethostname(), str(cache))[:8] + "-"

    @contextlib.contextmanager
    def join(self) -> Iterator[Path]:
        """Yields a scratch folder, whose name also labels the run's containers."""
        scratch = self._folder / (self.prefix + uuid.uuid4().hex[:12])
        with locked(scratch.with_suffix(".lock")):
            scratch.mkdir()
            try:
                yield scratch
            finally:
                self._remove(scratch.name)

    def abandoned(self, name: str) -> bool:
        """False for a run of another cache or host, whose lock cannot be seen from here."""
        if not name.startswith(self.prefix):
            return False
        lock = self._folder / f"{Path(name).name}.lock"
        if not lock.exists():
            return True
        with locked(lock, wait=False) as free:
            return free

    def alive(self) -> list[str]:
        return [path.name for path in self._scratch_folders() if not self.abandoned(path.name)]

    def clear_abandoned(self) -> None:
        for path in self._scratch_folders():
            if self.abandoned(path.name):
                self._remove(path.name)

    def _scratch_folders(self) -> list[Path]:
        return [path for path in self._folder.glob("*") if path.is_dir()]

    def _remove(self, name: str) -> None:
        shutil.rmtree(self._folder / name, ignore_errors=True)
        (self._folder / f"{name}.lock").unlink(missing_ok=True)
