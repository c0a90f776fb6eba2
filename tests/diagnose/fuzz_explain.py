"""Feed `explain` mangled and repetitive logs, and report crashes, stray causes and slow cases.

Usage: python -m tests.diagnose.fuzz_explain SECONDS [SEED]
"""

import json
import random
import sys
import time
from dataclasses import asdict

from orchestrator.core.cause import CAUSES
from tests.diagnose.samples import ERRORS, FACES, explained, report

SLOWEST = 3.0  # CPU seconds, for a log of 250 kB scaled up from the case at hand
FULL_SIZE = 250_000
JOB_ONLY = {"network-needed", "unresolved-symbol", "wrong-result"}
LOGS = [log for _, log in ERRORS + FACES] + [report()]
ODDITIES = [
    *"\0\r\n\t '\"`{}()[]:/\\.0_aA‘\u2028\ufeff",
    *("\x1b[", "\x1b]8;", "\\ud800", "\\u0000", "&#x0;", "&amp;", "<b ", "://", "{name}", "9" * 50),
]
ENCODINGS = ["utf-8"] * 6 + ["utf-16", "utf-16-be", "utf-32-le", "cp1252"]


def fragment(rng):
    log = rng.choice(LOGS)
    start = rng.randrange(len(log))
    return log[start : start + rng.choice([1, 3, 10, 30, 100, 1000])]


def mangled(rng):
    text = "\n".join(rng.choices(LOGS, k=rng.randint(1, 3)))
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(text) + 1)
        insert = rng.choice([rng.choice(ODDITIES), fragment(rng)]) * rng.choice([1, 1, 2, 40])
        text = text[:at] + insert + text[at + rng.choice([0, 0, 5]) :]
    return text


def repetitive(rng):
    """What makes a regex backtrack: a long run of something that nearly matches."""
    unit = rng.choice([rng.choice(ODDITIES), fragment(rng), fragment(rng) + rng.choice(ODDITIES)])
    line = fragment(rng) + unit * (rng.choice([100, 1400, 20_000]) // len(unit)) + fragment(rng)
    return "".join(f"{line} {number}\n" for number in range(max(20_000 // len(line), 1)))


def case(rng):
    if rng.random() < 0.05:
        return rng.randbytes(rng.randrange(4000))
    text = rng.choice([mangled, mangled, repetitive])(rng)
    data = text.encode(rng.choice(ENCODINGS), errors="replace")
    return data[: len(data) - rng.choice([0, 0, 1])]


def problem_with(data):
    start = time.process_time()
    found = explained(data)
    seconds = time.process_time() - start
    json.dumps(asdict(found), ensure_ascii=False).encode()
    if found.cause not in CAUSES.keys() - JOB_ONLY or "\x1b" in (found.evidence or ""):
        return f"bad diagnosis: {found}"
    if seconds * FULL_SIZE / max(len(data), 20_000) > SLOWEST:
        return f"{seconds:.2f} s for {len(data)} bytes"
    return None


def main(seconds, seed=0):
    for log in LOGS:  # so that no case pays for loading and compiling the rules
        explained(log)
    rng, deadline, count, problems = random.Random(seed), time.monotonic() + seconds, 0, 0
    while time.monotonic() < deadline:
        data, count = case(rng), count + 1
        if problem := problem_with(data):
            problems += 1
            print(f"case {count}: {problem}: {data[:240]!r}")
    print(f"{count} cases, {problems} problems")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
