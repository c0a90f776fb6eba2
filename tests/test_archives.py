import errno
import io
import os
import stat
import tarfile
import zipfile

import pytest

from orchestrator.archives import extract_tar, extract_zip
from orchestrator.core.errors import RunFault


def file(name, content=b"x", mode=0o644):
    member = tarfile.TarInfo(name)
    member.size, member.mode, member.uid = len(content), mode, 4321
    return member, io.BytesIO(content)


def special(name, kind, target=""):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, target
    return member, None


def link(name, target):
    return special(name, tarfile.SYMTYPE, target)


def tar(*members, compression=""):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for member in members:
            archive.addfile(*member)
    return buffer.getvalue()


class Pipe:
    """A stream that cannot seek."""

    def __init__(self, content):
        self.read = io.BytesIO(content).read


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_a_stream_is_unpacked_without_its_top_folder(tmp_path, compression):
    archive = tar(
        special("top", tarfile.DIRTYPE),
        file("./top/src/é a.c", b"code"),
        link("top/alias", "src/é a.c"),
        special("top/twin", tarfile.LNKTYPE, "top/src/é a.c"),
        compression=compression,
    )
    extract_tar(Pipe(archive), tmp_path, strip=1)
    assert [(tmp_path / name).read_text() for name in ("src/é a.c", "alias", "twin")] == [
        "code"
    ] * 3


def test_files_belong_to_the_user_and_keep_only_their_executable_bit(tmp_path):
    extract_tar(Pipe(tar(file("tool", mode=0o6777), file("locked", mode=0))), tmp_path)
    assert stat.S_IMODE((tmp_path / "tool").stat().st_mode) == 0o755
    assert (tmp_path / "locked").stat().st_mode & 0o700 == 0o600
    assert (tmp_path / "tool").stat().st_uid == os.getuid()


UNSAFE = {
    "parent": lambda out: [file("../outside/new")],
    "absolute": lambda out: [file(f"{out}/new")],
    "absolute link": lambda out: [link("a", str(out))],
    "relative link": lambda out: [link("a", "../outside")],
    "file through link": lambda out: [link("a", "../outside"), file("a/new")],
    "file over link": lambda out: [link("a", "../outside/kept"), file("a")],
    "link through link": lambda out: [link("a", "../outside"), link("a/kept", "x")],
    "link bent by a later one": lambda out: [link("a", "b/../outside"), link("b", ".")],
    "hard link": lambda out: [special("a", tarfile.LNKTYPE, f"{out}/kept")],
    "hard link to nothing": lambda out: [special("a", tarfile.LNKTYPE, "absent")],
    "device": lambda out: [special("a", tarfile.CHRTYPE)],
    "pipe": lambda out: [special("a", tarfile.FIFOTYPE)],
}


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/kept").write_text("mine")
    yield tmp_path / "outside"
    assert {path.name: path.read_text() for path in (tmp_path / "outside").iterdir()} == {
        "kept": "mine"
    }


@pytest.mark.parametrize("kind", UNSAFE)
def test_nothing_reaches_outside(tmp_path, outside, kind):
    with pytest.raises(RunFault):
        extract_tar(Pipe(tar(*UNSAFE[kind](outside))), tmp_path / "into")
    assert not any(path.is_symlink() for path in (tmp_path / "into").iterdir())


def test_links_already_in_the_folder_are_not_followed(tmp_path, outside):
    into = tmp_path / "into"
    into.mkdir()
    (into / "file").symlink_to(outside / "kept")
    (into / "folder").symlink_to(outside)
    with pytest.raises(RunFault, match="through a link"):
        extract_tar(Pipe(tar(file("file"), file("folder/new"))), into)


def test_the_limit_counts_what_is_unpacked(tmp_path):
    archive = tar(file("a", bytes(600)), special("b", tarfile.LNKTYPE, "a"), compression="gz")
    with pytest.raises(RunFault, match="more than 1,000 bytes"):
        extract_tar(Pipe(archive), tmp_path, limit_bytes=1000)
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize("content", [b"", b"<html>" * 200, tar(file("a", bytes(9000)))[:2000]])
def test_damage_is_a_fault_with_the_callers_cause(tmp_path, content):
    with pytest.raises(RunFault) as raised:
        extract_tar(Pipe(content), tmp_path, cause="network")
    assert raised.value.cause == "network"


def test_a_full_disk_is_named(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    archive = tar(file("a"))
    monkeypatch.setattr("shutil.copyfileobj", full)
    with pytest.raises(RunFault) as raised:
        extract_tar(Pipe(archive), tmp_path)
    assert raised.value.cause == "disk-full"


def zipped(path, name, content, mode):
    member = zipfile.ZipInfo(name)
    member.external_attr = mode << 16
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(member, content)
    return path


def test_a_zip_keeps_executable_bits(tmp_path):
    extract_zip(zipped(tmp_path / "a.zip", "bin/tool", "code", 0o100755), tmp_path / "into")
    assert (tmp_path / "into/bin/tool").read_text() == "code"
    assert (tmp_path / "into/bin/tool").stat().st_mode & 0o100


@pytest.mark.parametrize(("name", "mode"), [("../outside/new", 0o100644), ("link", 0o120777)])
def test_a_zip_cannot_reach_outside(tmp_path, outside, name, mode):
    with pytest.raises(RunFault, match="refused"):
        extract_zip(zipped(tmp_path / "a.zip", name, "../outside", mode), tmp_path / "into")
