"""How far a build has come, read from what it prints."""

import re
from dataclasses import dataclass

_ANNOUNCED = re.compile(r"== (\d{1,9}) files to compile")  # by the probe, for a setup.py
_EXTENSION = re.compile(r"building '.+' (extension|library)")
_NINJA = re.compile(r"\[ *(\d{1,9})/(\d{1,9})\] (?!Cythonizing|Re-)")
_CMAKE = re.compile(r"\[ *(\d{1,3})%\] (Building \S+ object)?")
_COMPILER = re.compile(
    r"(\S*s?ccache )?(\S*[/-])?(gcc|g\+\+|cc|c\+\+|nvcc|clang|clang\+\+)(-[\d.]+)? "
)


@dataclass(frozen=True)
class CompileProgress:
    """Files compiled so far. The total grows when a build turns out to have another part."""

    done: int
    total: int | None = None
    percent: int | None = None  # CMake's own estimate, where make runs it

    def __str__(self) -> str:
        if self.percent is not None:
            return f"{self.percent}%, file {self.done}"
        if self.total:
            return f"{self.done} of {self.total} files compiled"
        return f"{self.done} {'file' if self.done == 1 else 'files'} compiled"


class CompileCount:
    """Ninja names a file when it is done with it. distutils and make do when they begin."""

    def __init__(self) -> None:
        self._announced = 0
        self._earlier = 0  # files done outside the current run of ninja
        self._step = self._steps = 0
        self._compiling = False
        self._percent: int | None = None

    def read(self, line: str) -> CompileProgress | None:
        """The progress so far, when the line tells any."""
        line = line.lstrip()
        if found := _ANNOUNCED.match(line):
            self._end_part()
            self._announced = self._earlier + int(found[1])
        elif found := _NINJA.match(line):
            step, steps = int(found[1]), int(found[2])
            if step < self._step or (step == self._step and not self._in_ninja):
                self._end_part()
            self._step, self._steps, self._percent = step, steps, None
        elif found := _CMAKE.match(line):
            self._end_part()
            self._earlier += 1 if found[2] else 0
            self._percent = int(found[1])
        elif _EXTENSION.match(line):
            self._end_part()
            self._percent = None
        elif _COMPILER.match(line) and not self._in_ninja and self._percent is None:
            self._end_part()
            self._compiling = " -c " in f"{line} "
        else:
            return None
        return self._progress()

    @property
    def _in_ninja(self) -> bool:
        return self._step < self._steps

    def _end_part(self) -> None:
        self._earlier += self._step + (1 if self._compiling else 0)
        self._step = self._steps = 0
        self._compiling = False

    def _progress(self) -> CompileProgress | None:
        done = self._earlier + self._step
        total = max(self._announced, self._earlier + self._steps if self._steps else 0)
        if self._percent is not None:
            return CompileProgress(done, None, self._percent)
        if total and total >= done:
            return CompileProgress(done, total)
        return CompileProgress(done) if done else None
