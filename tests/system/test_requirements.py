"""Requirements from a private server on loopback: they install, and its password goes nowhere."""

import base64
import json
import subprocess
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from orchestrator.digests import sha256_of
from tests.config.test_requirements_file import write
from tests.project import SMALL_ID
from tests.system import containers
from tests.system.standin_index import PASSWORD, wheel

pytestmark = [pytest.mark.engine, pytest.mark.slow]
SETUP = """from setuptools import setup
setup(name={0!r}, version="1", py_modules=[{0!r}], install_requires={1!r})
"""


class Private(SimpleHTTPRequestHandler):
    def send_head(self):
        login = base64.b64encode(f"ci:{PASSWORD}".encode()).decode()
        if self.headers.get("Authorization") == f"Basic {login}":
            return super().send_head()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="private"')
        return self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(project, tmp_path):
    project.env |= {"TORCHMATRIX_NETWORK": "host", "TOKEN": PASSWORD}
    folder = write(tmp_path / "www", dict(wheel(n, "1", {f"{n}.py": ""}) for n in ("dep", "found")))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Private, directory=folder)) as server:
        server.folder, server.host = folder, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
    remove_layers(project, server)


def layers(project, server):
    images = containers.client(project).images.list("torchmatrix-layer:requirements-*")
    return [image for image in images if server.host in str(image.history())]


def remove_layers(project, server):
    for image in layers(project, server):
        containers.client(project).images.remove(image.tags[0])


def leaks(*folders):
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        contents = [path.read_bytes()]
        if path.suffix == ".whl":
            with zipfile.ZipFile(path) as archive:
                contents = list(map(archive.read, archive.namelist()))
        if any(PASSWORD.encode() in content for content in contents):
            yield path


def test_the_password_in_a_wheels_requirement_reaches_only_its_server(project, server, tmp_path):
    url = f"http://ci:{PASSWORD}@{server.host}/dep-1-py3-none-any.whl"
    write(project.folder / "m", {"setup.py": SETUP.format("m", [f"dep @ {url}"]), "m.py": ""})
    target = {"path": "m", "modules": [], "smoke": {"command": "python -c 'import dep'"}}
    done = project.write_matrix({"m": target}).call("run", "--save-wheels")
    project.call("pin", "-o", "pinned")

    (image,) = layers(project, server)
    assert PASSWORD not in json.dumps([image.attrs, image.history(), done.stdout, done.stderr])
    search = ["sh", "-c", f"grep -rl {PASSWORD} /root /tmp /opt/python/lib/*/site-packages/dep*; :"]
    assert not containers.client(project).containers.run(image.id, search, remove=True)
    assert list(leaks(project.folder, *tmp_path.glob("cache/*/records"))) == [
        project.folder / "m/setup.py"
    ]
    locked = f"{url.partition('@')[2]}#sha256={sha256_of(server.folder / url.rpartition('/')[2])}"
    assert locked in (project.folder / "pinned/Dockerfile").read_text()

    remove_layers(project, server)
    target["smoke"]["command"] += " # again, with the stored wheel"
    result = project.write_matrix({"m": target}).run()["m"]
    assert (result["verdict"], result["compiled"]) == ("pass", 0)


def commit(repository, files):
    write(repository, files)
    identity = ["-c", "user.name=n", "-c", "user.email=n@example.com"]
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "m"], ["update-server-info"]):
        subprocess.run(["git", *words], cwd=repository, check=True, capture_output=True)


def test_a_file_of_every_kind_of_line_installs_and_its_pin_rebuilds(project, server, tmp_path):
    needs_torch = {
        "setup.py": "import torch, found\n" + SETUP.format("needy", []),
        "pyproject.toml": '[build-system]\nrequires = ["setuptools", "wheel"]',
    }
    commit(server.folder / "needy", needs_torch | {"needy.py": "TESTED = 1"})
    private = f"http://ci:${{TOKEN}}@{server.host}"
    lines = [
        "torch==2.1.0+cu118",
        "torchvision==0.16.0+cu118",
        "-c constraints.txt",
        "six",
        f"--find-links {private}/",
        f"found==1 --hash=sha256:{sha256_of(server.folder / 'found-1-py3-none-any.whl')}",
        f"-e git+{private}/needy/.git#egg=needy",
        "./near",
        "-e .",
    ]
    source = {"requirements.txt": "\n".join(lines), "constraints.txt": "six==1.15.0"}
    source |= {"near/setup.py": SETUP.format("near", []), "near/near.py": ""}
    source |= {"setup.py": SETUP.format("m", ["torch==2.1.0"]), "m.py": ""}
    commit(tmp_path / "source", source)
    step = "python -c 'import near, torchvision; from needy import TESTED'"
    target = {"git": str(tmp_path / "source"), "modules": [], "smoke": {"command": step}}
    project.write_matrix({"m": target | {"requirements": ["-r requirements.txt"]}})

    result = project.run()["m"]
    assert result["verdict"] == "pass"
    versions = [result["packages"][f"pip:{name}"] for name in ("torch", "torchvision", "six")]
    assert versions == ["1.7.0", "0.8.1", "1.15.0"]
    assert [note for note in result["notes"] if note.startswith("requirements.txt:1 asks")]

    commit(server.folder / "needy", {"needy.py": ""})
    outcome = project.json("pin", SMALL_ID, "-o", "pinned", "--verify")
    assert (outcome["verified"], outcome["differences"]) == (True, [])
    assert not list(leaks(project.folder, tmp_path / "cache"))


def test_a_wrong_hash_stops_the_install(project, server):
    lines = f"-f http://ci:${{TOKEN}}@{server.host}/\nfound==1 --hash=sha256:{'0' * 64}"
    write(project.folder, {"r.txt": lines})
    project.write_matrix({"t": {"smoke": {"command": "true"}}}, requirements=["-r r.txt"])
    result = project.run(status=None)["t"]
    assert result["stage"] == "environment"
    assert "DO NOT MATCH THE HASHES" in project.log(result)
