"""Fuzz the matrix.yaml reader: python tests/config/fuzz_reader.py SECONDS [SEED]

A mutated file must be refused in `file:line: message` lines, or give values that are safe.
Case N depends on the seed and N alone, so a finding can be run again.
"""

import random
import re
import sys
import tempfile
import time
from pathlib import Path

from orchestrator.config.load import load_matrix_text
from orchestrator.core.cell import AXES
from orchestrator.core.decoding import decode
from orchestrator.core.errors import InputError
from orchestrator.versions import parse_range

SAMPLE = Path(__file__).with_name("every_key.yaml").read_text(encoding="utf-8")
# Most cases start from one section or one target: they are read sooner, and taken more often.
SECTIONS = re.findall(r"^(?!targets)\w.*\n(?: .*\n)*", SAMPLE, re.MULTILINE)
TARGETS = re.findall(r"^  \w.*\n(?:    .*\n)*", SAMPLE.partition("targets:")[2], re.MULTILINE)
STARTS = [SAMPLE, *SECTIONS, *("targets:\n" + re.sub(".*(<<|needs).*\n", "", t) for t in TARGETS)]
FILES = ("smoke/roi.py", "uint8.patch", "train.py", "configs/a", "ca.crt", "ops/roi/setup.py")
PIECES = [
    *"\t\n\r\0 :,[]{}#&*!|>'\"%@`-?~\\/.;$=<+^()é\xa0\x85\u2028\ufeff\u202e²／℀İ𝟗",
    *("<<: ", "*shared", "&a ", "*a", "!!binary ", "!<%ff> ", "---\n", "%TAG ! %e9\n", "? ", "- "),
    *("null", "[]", "{}", "..", "://", "::", "${HOME}", "${", "me:pw@", "file://", "ssh://", "[::"),
    *("\\0", "\\n", "\\ud800", "\\U99999999", "%00", "~/", "9" * 5000, "a/" * 300, "(" * 400),
    *("cu", "+cu1", "+cu999", "+cpu", "~=", ".*", ".post1", "latest", "auto", "cpu", "git+", "e9"),
]
ENCODINGS = ["utf-8"] * 12 + ["utf-16", "utf-16-be", "utf-32", "cp1252"]
WORD = re.compile(r"[^\s,:\[\]{}]+")
VALUE = re.compile(r"(?<=: )[^\n,{}\[\]]+|(?<=\[)[^\n,{}\[\]]+")
SPOILT = re.compile(r"""^-|[\x00-\x1f;&|$`'"\\]|(^|/)\.\.(/|$)""")
SLOW_SECONDS = 1


def mutate(text, rng):
    spot = rng.choice(list(rng.choice([WORD, VALUE, VALUE]).finditer(text)) or [re.match("", text)])
    cut = rng.randint(0, len(spot[0]))
    pieces = "".join(rng.choices(PIECES, k=rng.randint(1, 3)))
    spliced = spot[0][:cut] + pieces + spot[0][cut:]
    other = rng.choice([*WORD.findall(SAMPLE), *VALUE.findall(SAMPLE), *SAMPLE.splitlines(True)])
    bare = spliced.replace('"', "")
    new = rng.choice(["", pieces, other, spliced, f'"{bare}"', f'"{bare}"', f"[{spot[0]}]"])
    return text[: spot.start()] + new + text[spot.end() :]


def case(seed, number):
    rng = random.Random(f"{seed}/{number}")
    text = rng.choice(STARTS)
    for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
        text = mutate(text, rng)
    data = bytearray(text.encode(rng.choice(ENCODINGS), "replace"))
    if data and rng.random() < 0.05:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data[: rng.randint(0, len(data))] if rng.random() < 0.03 else data)


def short_values(matrix):
    sources = matrix.sources
    yield from (*matrix.arch, matrix.host.driver, matrix.host.gpu, sources.base_image)
    yield from (url.replace("/..", "") for url in (sources.torch, sources.conda_channel))
    for axes in filter(None, (matrix.axes, *matrix.include)):
        versions = [version for axis in AXES for version in getattr(axes, axis)]
        yield from (str(parse_range(version)) for version in versions)
    for target in matrix.targets:
        yield from (target.name, target.ref, *(target.modules or ()), *target.apt)
        yield from (getattr(target.source, key, None) for key in ("ref", "subdir", "requirement"))
        yield from (name for name, _ in target.env)


def check(data, file):
    """Whether the reader took the file. Raises when it misbehaves."""
    try:
        matrix = load_matrix_text(decode(data), file)
    except InputError as error:
        shape = rf"{re.escape(str(file))}:\d+: .{{1,1500}}|\d+ problems|stopped reading .*"
        for line in str(error).split("\n"):
            assert re.fullmatch(shape, line) and line.isprintable(), line
        return False
    for value in filter(None, short_values(matrix)):
        assert not SPOILT.search(value), value
    return True


def fuzz(seconds, seed, folder):
    for name in FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    deadline, number, taken, findings = time.monotonic() + seconds, 0, 0, {}
    while time.monotonic() < deadline:
        started = time.process_time()
        try:
            taken += check(case(seed, number), folder / "matrix.yaml")
            assert time.process_time() - started < SLOW_SECONDS, "slow"
        except Exception as error:
            findings.setdefault(ascii(error)[:200], number)
        number += 1
    for finding, first in findings.items():
        print(f"case({seed}, {first}): {finding}")
    print(f"{number} files, {taken} taken, {len(findings)} findings")
    return bool(findings)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(fuzz(float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0, Path(scratch)))
