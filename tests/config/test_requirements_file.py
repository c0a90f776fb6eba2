import pytest

from orchestrator import redact
from orchestrator.plan.digest import matrix_digest
from tests.config.reading import problem, problems, read

MATRIX = "matrix: {torch: 2.4.1}\nrequirements: [-r r.txt]"
GIT = "git+https://git.example/a.git"


@pytest.fixture(autouse=True)
def no_logins(monkeypatch):
    monkeypatch.setattr(redact, "_logins", {})


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def lines(folder, text, files=None):
    return list(read(write(folder, {"r.txt": text, **(files or {})}), MATRIX).requirements)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# why\n\n  a >= 1, <2  # because\nb[x]\t\n", ["a<2,>=1", "b[x]"]),
        ("a;python_version<'3.8'", ['a; python_version < "3.8"']),
        (
            "a==1 \\\n  --hash=sha256:1 \\\n  --hash sha256:2\n  # via b\nb",
            ["a==1 --hash=sha256:1 --hash=sha256:2", "b"],
        ),
        ("# not continued \\\na", ["a"]),
        ("-i https://i.example/s --pre", ["--index-url=https://i.example/s", "--pre"]),
        ("-fhttps://i.example/w.html", ["--find-links=https://i.example/w.html"]),
        ("--no-binary :all:\n--require-hashes", ["--no-binary=:all:"]),
        (f"-e {GIT}@v1#egg=a-b[x]&subdirectory=s", [f"a-b[x] @ {GIT}@v1#subdirectory=s"]),
        (f"{GIT}#egg=a-1.0", [f"a @ {GIT}"]),
        (f"{GIT} ; os_name=='posix'", [f'{GIT} ; os_name == "posix"']),
        (f"a@{GIT}", [f"a @ {GIT}"]),
        (
            "https://w.example/a_b-1-py3-none-any.whl",
            ["a_b @ https://w.example/a_b-1-py3-none-any.whl"],
        ),
        ("certifi @ file:///no-such-folder/certifi_17/work", ["certifi"]),
        ("", []),
    ],
)
def test_a_line_as_pip_reads_it(tmp_path, text, expected):
    assert lines(tmp_path, text) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = "a==1 \\\r\n --hash=sha256:1\r\n# café\r\nb\r\n".encode(encoding)
    assert lines(tmp_path, text) == ["a==1 --hash=sha256:1", "b"]


def test_includes_start_at_their_file_and_may_meet(tmp_path):
    files = {
        "req/dev.txt": "-r base.txt\n--constraint=../c.txt\n-e .\n./lib[x]",
        "req/base.txt": "a",
        "c.txt": "a<2",
        "setup.py": "",
        "lib/pyproject.toml": "",
    }
    found = lines(tmp_path, "-r req/dev.txt\n-r req\\base.txt", files)
    assert found == ["a", "--constraint=a<2", "./.", "./lib[x]"]
    assert [line.where for line in found[:2]] == ["req/base.txt:1", "c.txt:1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("numpy=1.21", "write =="),
        ("pip install a", "one package a line"),
        ("--upgrade", "not an option of a requirements file"),
        ("--index-url", "expected one argument"),
        ("--hash=sha256:1", "follows no package"),
        ("-r gone.txt", "no file 'gone.txt'"),
        ("-r r.txt", "include each other (r.txt -> r.txt)"),
        ("-r https://w.example/r.txt", "cannot be a URL"),
        ("./gone", "check the path"),
        ("-e git+ssh://git@git.example/a.git#egg=a", "no SSH keys"),
        ("-e git+git@git.example:a.git#egg=a", "no SSH keys"),
        ("a @ https://me:${NOT_SET}@w.example/a.zip", "has no NOT_SET"),
        ("-i https://w.example/${MY_TOKEN}/simple", "would be written into the Dockerfile"),
        ("a @ https://me:hush/hush@w.example/a.zip", "percent-encode"),
        ("a @ https://w.example/a.zip?private_token=hush", "would be written into the Dockerfile"),
        ("scikit-learn>=1.3.0,<2\0", "control character"),
    ],
)
def test_a_mistake_has_its_file_and_line(tmp_path, text, message):
    found = problem(write(tmp_path, {"r.txt": f"ok \\\n ==1\n{text}"}), MATRIX)
    assert found.startswith("2: requirements: r.txt:3: ")
    assert message in found
    assert "hush" not in found


def test_every_mistake_is_reported_at_once(tmp_path):
    assert len(problems(write(tmp_path, {"r.txt": "a=1\nb=1"}), MATRIX)) == 2


def test_variables_are_replaced_and_passwords_set_aside(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "p@ss/word")
    monkeypatch.setenv("INDEX", "https://ci:hush@i.example/simple")
    monkeypatch.setenv("V", "2")
    text = "--extra-index-url=${INDEX}\na==${V}\nb @ git+https://me:${TOKEN}@git.example/b.git@v1"
    assert lines(tmp_path, text) == [
        "--extra-index-url=https://i.example/simple",
        "a==2",
        "b @ git+https://git.example/b.git@v1",
    ]
    assert redact.logins_for("") == [
        "https://me:p%40ss%2Fword@git.example/b.git",
        "https://ci:hush@i.example/simple",
    ]


def test_a_plan_depends_on_the_lines_and_not_on_their_place(tmp_path):
    def digest(folder, text):
        files = {"r.txt": "-r more.txt\n./lib", "more.txt": text, "lib/setup.py": ""}
        return matrix_digest(read(write(tmp_path / folder, files), MATRIX))

    assert digest("here", "a==1") == digest("there", "a==1  # new") != digest("here", "a==2")
