from dataclasses import replace

import pytest

from orchestrator.config.model import Patch, PathSource, Selector
from orchestrator.core.errors import RunFault
from orchestrator.versions import parse_range
from tests.targets.sources import CUDA_CELL, git, prepare, read, write

FILE, BEFORE, AFTER = "ops/roi/src/a.c", "one\ntwo\nthree\n", "one\n2\nthree\n"
HUNK = "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n"
PATCH = f"--- a/{FILE}\n+++ b/{FILE}\n{HUNK}"


@pytest.fixture
def patched(cache, tmp_path):
    def apply(*patches, files=None, when=None, cell=CUDA_CELL, encoding="utf-8"):
        paths = [tmp_path / f"{number}.patch" for number in range(len(patches))]
        for path, text in zip(paths, patches, strict=True):
            path.write_bytes(text.encode(encoding))
        source = PathSource(write(tmp_path / "op", files or {FILE: BEFORE}), "ops/roi")
        listed = tuple(Patch(path, when or Selector()) for path in paths)
        return prepare(cache, source, patches=listed, cell=cell)

    return apply


@pytest.mark.parametrize("name", [FILE, "src/a.c"])
@pytest.mark.parametrize(
    "header",
    [
        "diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n",
        "diff --git {0} {0}\n--- {0}\n+++ {0}\n",
        "--- {0}.orig\t2024-01-01 10:00:00\n+++ {0}\t2024-01-01 10:00:01\n",
        "--- old/{0}\n+++ new/{0}\n",
    ],
)
def test_each_way_to_name_the_file(patched, tmp_path, header, name):
    git(tmp_path, "init")  # around the cache, where `git apply` would skip the file
    assert read(patched(header.format(name) + HUNK).tree) == {FILE: AFTER}


@pytest.mark.parametrize("source_ending", ["\n", "\r\n"])
@pytest.mark.parametrize("patch_ending", ["\n", "\r\n"])
def test_line_endings(patched, source_ending, patch_ending):
    files = {FILE: BEFORE.replace("\n", source_ending)}
    prepared = patched(PATCH.replace("\n", patch_ending), files=files)
    assert read(prepared.tree)[FILE].splitlines() == AFTER.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings(patched, encoding):
    assert read(patched(PATCH.rstrip(), encoding=encoding).tree) == {FILE: AFTER}


def test_patches_apply_in_order_and_need_no_context(patched):
    second = "--- a/src/a.c\n+++ b/src/a.c\n@@ -2 +2 @@\n-2\n+II\n"
    third = "--- /dev/null\n+++ src/new.h\n@@ -0,0 +1 @@\n+new\n"
    prepared = patched(PATCH, second, third)
    assert read(prepared.tree) == {FILE: "one\nII\nthree\n", "ops/roi/src/new.h": "new\n"}
    assert prepared.patches == ("0.patch", "1.patch", "2.patch")


def test_when_chooses_the_cells(patched):
    when = Selector((("torch", (parse_range("<1.2"),)),))
    old = patched(PATCH, when=when, cell=replace(CUDA_CELL, torch="1.1.0"))
    new = patched(PATCH, when=when)
    assert (read(old.tree), read(new.tree), new.patches) == ({FILE: AFTER}, {FILE: BEFORE}, ())
    assert old.digest != new.digest


def test_an_edited_patch_is_applied_afresh(patched):
    patched(PATCH)
    assert read(patched(PATCH.replace("+2", "+II")).tree) == {FILE: "one\nII\nthree\n"}


@pytest.mark.parametrize(
    ("patch", "complaint"),
    [
        (PATCH + "@@ -7,2 +7,2 @@\n six\n-seven\n+7\n", f"hunk at line 7 of {FILE} was rejected"),
        (PATCH.replace("a.c", "b.c"), "b.c: No such file"),
        ("some words", "No valid patches|unrecognized input"),
    ],
)
def test_a_patch_that_does_not_apply_says_where(patched, patch, complaint):
    with pytest.raises(RunFault, match=rf"0\.patch does not apply: .*({complaint})") as raised:
        patched(patch)
    assert raised.value.cause == "source-unavailable"


@pytest.mark.parametrize("depth", [1, 3, 4])
def test_a_patch_cannot_write_outside_the_tree(patched, tmp_path, depth):
    with pytest.raises(RunFault):
        patched(f"--- /dev/null\n+++ b/../../{'../' * depth}escaped\n@@ -0,0 +1 @@\n+x\n")
    assert list(tmp_path.rglob("escaped")) == []
