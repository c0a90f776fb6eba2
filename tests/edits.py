"""Random edits to a small project, of the kinds that people make."""

import os
import shutil


class Editor:
    """Few names and values, so that earlier states come back and caches are hit."""

    def __init__(self, project, folders, chance):
        self.variables = {}
        self._roots = [project / name for name in folders]
        self._history = project.parent / "history"
        self._states, self._chance = [], chance

    def edit(self):
        """Make one edit, and return its kind."""
        kinds = ["content", "mode", "move", "link", "delete", "variable", "revert"]
        kind = self._chance.choice(kinds) if self._states else "content"
        self._remember()
        getattr(self, f"_{kind}")()
        return kind

    def _file(self):
        files = [p for root in self._roots for p in root.rglob("*") if not p.is_symlink()]
        files = sorted(path for path in files if path.is_file())
        if not files:
            files = [self._vacant()]
            files[0].write_text("0")
        return self._chance.choice(files)

    def _vacant(self):
        path = self._chance.choice(self._roots) / self._chance.choice(["a.h", "x.h", "y"])
        path.unlink(missing_ok=True)
        return path

    def _content(self):
        self._file().write_text(self._chance.choice("012"))

    def _mode(self):
        path = self._file()
        path.chmod(path.stat().st_mode ^ 0o111)

    def _move(self):
        place = self._vacant()
        self._file().rename(place)

    def _link(self):
        place = self._vacant()
        target = self._chance.choice([self._file(), self._file().parent])
        if not place.exists():
            place.symlink_to(self._chance.choice([target, os.path.relpath(target, place.parent)]))

    def _delete(self):
        self._file().unlink()

    def _variable(self):
        self.variables = {self._chance.choice(["FAST", "SAFE"]): self._chance.choice("01")}

    def _revert(self):
        state, self.variables = self._chance.choice(self._states)
        for root in self._roots:
            shutil.rmtree(root)
            shutil.copytree(state / root.name, root, symlinks=True)

    def _remember(self):
        state = self._history / str(len(self._states))
        for root in self._roots:
            shutil.copytree(root, state / root.name, symlinks=True)
        self._states.append((state, self.variables))
