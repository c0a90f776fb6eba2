import gzip
import hashlib
import io
import json
import shutil
import ssl
import subprocess
import tarfile
import zipfile

import pytest

from orchestrator.config.model import Matrix, PypiSource, Sources, Target
from orchestrator.core.errors import RunFault
from orchestrator.targets.fetch import Fetcher
from tests.targets.server import serving
from tests.targets.sources import CUDA_CELL, prepare, read, write

FILES = ("My_Op-1.0.zip", "my_op-1.9.tar.gz", "my-op-1.10.tar.gz", "my_op-2.0rc1.tar.gz")
YANKED, WHEEL = "my_op-1.11.tar.gz", "my_op-3.0-py3-none-any.whl"


def archive(filename):
    """A source distribution whose setup.py holds the file's name."""
    buffer = io.BytesIO()
    if filename.endswith(".tar.gz"):
        member = tarfile.TarInfo("top/setup.py")
        member.size = len(filename)
        with (
            gzip.GzipFile(fileobj=buffer, mode="w", mtime=0) as zipped,
            tarfile.open(fileobj=zipped, mode="w") as packed,
        ):
            packed.addfile(member, io.BytesIO(filename.encode()))
    else:
        with zipfile.ZipFile(buffer, "w") as packed:
            packed.writestr("top/setup.py", filename)
    return buffer.getvalue()


def publish(server, names=(*FILES, YANKED, WHEEL), form="json", host=None):
    rows = []
    for name in names:
        (host or server).pages[f"/files/{name}"] = ("application/x-tar", body := archive(name))
        url = f"{host.url() if host else '../..'}/files/{name}"
        hashes = {"sha256": hashlib.sha256(body).hexdigest()}
        rows.append({"filename": name, "url": url, "hashes": hashes, "yanked": name == YANKED})
    page = json.dumps({"meta": {"api-version": "1.0"}, "name": "my-op", "files": rows})
    if form == "html":
        page = "".join(
            f'<a href="{row["url"]}#sha256={row["hashes"]["sha256"]}"'
            f"{' data-yanked' * row['yanked']}>{row['filename']}</a>"
            for row in rows
        )
    kind = "text/html" if form == "html" else "application/vnd.pypi.simple.v1+json"
    server.pages["/simple/my-op/"] = (kind, page.encode())
    return Sources(pip_index=server.url("/simple", server.login))


def fetched(cache, sources, requirement="my-op==1.9"):
    return read(prepare(cache, PypiSource(requirement), sources=sources).tree)["setup.py"]


@pytest.mark.parametrize("form", ["json", "html"])
@pytest.mark.parametrize(
    ("requirement", "filename"),
    [
        ("my.op", "my-op-1.10.tar.gz"),
        ("my-op==1.*", "my-op-1.10.tar.gz"),
        ("my-op<1.10", "my_op-1.9.tar.gz"),
        ("MY_OP==1.0.0", "My_Op-1.0.zip"),
        ("my-op==2.0rc1", "my_op-2.0rc1.tar.gz"),
        ("my-op==1.11", YANKED),
    ],
)
def test_the_newest_source_distribution_that_matches(cache, server, form, requirement, filename):
    assert fetched(cache, publish(server, form=form), requirement) == filename


@pytest.mark.parametrize(
    ("names", "requirement", "complaint"),
    [
        ([WHEEL], "my-op", "has no source distribution"),
        (FILES, "my-op==1.5", r"the newest are 1\.0, 1\.9, 1\.10, 2\.0rc1"),
        (FILES, "my-po", "404 for my-po; check the name"),
        (FILES, "my op", "takes a name and a version"),
    ],
)
def test_what_is_not_there(cache, server, names, requirement, complaint):
    with pytest.raises(RunFault, match=complaint) as raised:
        fetched(cache, publish(server, names), requirement)
    assert raised.value.cause == "source-unavailable"


def test_a_pin_is_fetched_once_and_a_range_is_resolved_each_run(cache, server):
    sources = publish(server)
    for requirement in ("my-op==1.9", "my-op==1.9", "my-op<1.10"):
        fetched(cache, sources, requirement)
    paths = [path for path, _ in server.requests]
    assert paths == ["/simple/my-op/", "/files/my_op-1.9.tar.gz", "/simple/my-op/"]


def test_a_frozen_release_outlives_a_newer_one(cache, server, tmp_path):
    target = Target("op", PypiSource("my-op"))
    matrix = Matrix(tmp_path / "matrix.yaml", targets=(target,))
    frozen = Fetcher(cache, publish(server, FILES[:2])).revisions(matrix, [CUDA_CELL])
    later = Fetcher(tmp_path / "another cache", publish(server, FILES[1:]), frozen)
    assert later.prepare(target, CUDA_CELL).revision == "my-op==1.9"


def test_a_file_with_another_hash_is_refused(cache, server):
    sources = publish(server)
    server.pages["/files/my_op-1.9.tar.gz"] = server.pages[f"/files/{YANKED}"]
    with pytest.raises(RunFault, match="does not have the sha256"):
        fetched(cache, sources)


def test_passing_faults_are_retried_a_bounded_number_of_times(cache, server):
    sources = publish(server)
    server.faults = [503, "reset", 429]
    with pytest.raises(RunFault) as raised:
        fetched(cache, sources)
    assert (raised.value.cause, len(server.requests)) == ("network", 3)
    server.faults = [503, "reset"]
    assert fetched(cache, sources) == "my_op-1.9.tar.gz"


def test_credentials_go_to_the_index_alone(cache, server):
    server.login = "me:s3cret"
    with serving() as files:
        fetched(cache, publish(server, host=files))
    assert files.requests == [("/files/my_op-1.9.tar.gz", None)]
    assert not any(b"s3cret" in path.read_bytes() for path in cache.rglob("*.json"))


def test_a_refused_login_is_not_shown(cache, server):
    server.login = "me:right"
    with pytest.raises(RunFault, match="401") as raised:
        fetched(cache, Sources(pip_index=server.url("/simple", "me:wr0ng")))
    assert "wr0ng" not in str(raised.value)


@pytest.mark.parametrize("variable", ["http_proxy", "PIP_PROXY"])
def test_a_proxy_is_used(cache, server, monkeypatch, variable):
    with serving() as proxy:
        publish(proxy)
        monkeypatch.setenv(variable, proxy.url())
        assert fetched(cache, Sources(pip_index=server.url("/simple"))) == "my_op-1.9.tar.gz"
    assert server.requests == []


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_private_ca_is_trusted_when_it_is_named(cache, tmp_path):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=test"
    command = [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "ca.pem", tmp_path / "key.pem")
    with serving(tls) as server:
        publish(server)
        url = server.url("/simple", scheme="https")
        with pytest.raises(RunFault, match=r"sources\.ca_bundle"):
            fetched(cache, Sources(pip_index=url))
        assert fetched(cache, Sources(pip_index=url, ca_bundle=tmp_path / "ca.pem"))


def test_a_folder_can_be_the_index(cache, tmp_path):
    name = "my_op-1.9.tar.gz"
    index = write(tmp_path / "my index", {"my-op/index.html": f'<a href="{name}">{name}</a>'})
    (index / "my-op" / name).write_bytes(archive(name))
    assert fetched(cache, Sources(pip_index=index.as_uri())) == name
