from dataclasses import replace
from pathlib import Path

import pytest

from orchestrator.config import model
from orchestrator.config.load import load_matrix
from orchestrator.core.errors import InputError
from orchestrator.versions import parse_range
from tests.config.reading import EVERY_KEY, furnish, problem, problems, read


def selector(**axes):
    return model.Selector(tuple((axis, (parse_range(text),)) for axis, text in axes.items()))


def test_every_key_outside_targets(tmp_path):
    assert replace(read(tmp_path, EVERY_KEY), targets=()) == model.Matrix(
        file=tmp_path / "matrix.yaml",
        axes=model.Axes(("2.4.1", "2.10"), ("auto", "cpu", "11.8"), ("11", "13"), ("3.10", "3.11")),
        exclude=(selector(torch="2.4.1", gcc="13"),),
        include=(model.Axes(torch=("1.6.0",), cuda=("cpu",)),),
        arch=("8.0", "9.0+PTX"),
        host=model.Host("535.104.05", "A100", "8.0"),
        sources=model.Sources(
            "https://wheels.example/{variant}",
            "image",
            "my/cuda:{cuda}-devel",
            "https://index.example/simple",
            "https://conda.example/forge",
            tmp_path / "ca.crt",
        ),
        requirements=("torchvision",),
    )


def test_every_key_of_targets(tmp_path):
    apex, roi, correlation, remote = read(tmp_path, EVERY_KEY).targets
    assert apex == model.Target("apex", preset="apex", ref="22.10", devices=("cuda",))
    assert roi == model.Target(
        "roi",
        model.PathSource(tmp_path / "ops", "roi"),
        modules=("roi._C",),
        needs=("apex",),
        env=(("WITH_DCN", "1"),),
        patches=(model.Patch(tmp_path / "uint8.patch", selector(torch="<1.2")),),
        smoke=model.SmokeFile(tmp_path / "smoke/roi.py", (tmp_path / "configs",)),
        devices=("cuda",),
        require=("fp16",),
        expect_fail=(model.ExpectFail(selector(torch=">=2.6"), "torch-api-removed", "build"),),
        build="python setup.py bdist_wheel",
        requirements=("numpy<2",),
        apt=("libjpeg-dev",),
        timeout=1800,
        network=True,
        build_gpu=True,
        forward_only=True,
    )
    assert correlation.source == model.PypiSource("spatial-correlation-sampler==0.5.0")
    assert remote.source == model.GitSource("https://git.example/team/ops.git", "v1.0")
    assert remote.smoke == model.SmokeCommand(
        "python train.py --steps 2", (tmp_path / "train.py", tmp_path / "configs")
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("cp1252", "")]
    + [
        (encoding, mark)
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        for mark in ("", "\ufeff")
    ],
)
def test_encodings_and_line_ends(tmp_path, encoding, mark, newline):
    text = f"{mark}# café – “naïve”…\n{EVERY_KEY}".replace("\n", newline)
    (furnish(tmp_path) / "matrix.yaml").write_bytes(text.encode(encoding))
    assert load_matrix(tmp_path / "matrix.yaml") == read(tmp_path, EVERY_KEY)


def test_a_windows_comment_leaves_utf8_paths_alone(tmp_path, monkeypatch):
    (tmp_path / "mes données/演算 é").mkdir(parents=True)
    text = b"# caf\xe9\n" + "targets: {op: {path: 演算 é}}".encode()
    (tmp_path / "mes données/matrix.yaml").write_bytes(text)
    monkeypatch.chdir(tmp_path)
    (target,) = load_matrix(Path("mes données/matrix.yaml")).targets
    assert target.source.path == tmp_path / "mes données/演算 é"


def test_a_path_in_windows_1252_is_read(tmp_path):
    (tmp_path / "données").mkdir()
    (tmp_path / "matrix.yaml").write_bytes("targets: {op: {path: données}}".encode("cp1252"))
    (target,) = load_matrix(tmp_path / "matrix.yaml").targets
    assert target.source.path == tmp_path / "données"


def test_all_problems_come_at_once_in_line_order(tmp_path):
    text = """
        targets:
          a: {path: ops/rio, needs: b}
          b: {path: ops, needs: [a, aa], smok: smoke/roi.py}
        matrix:
          torch: 2.4
        \tpyhton: 3.10
          torch: 2.5
          cuda: twelve
        host: {gpu: A1000O, driver: 12.2}
        """
    found = problems(tmp_path, text)
    expected = [
        "2: targets.a.path: no folder 'ops/rio'; did you mean 'ops/roi'?",
        "3: targets.b: unknown key 'smok'; did you mean 'smoke'?",
        "3: targets.b.needs: unknown target 'aa'; did you mean 'a'?",
        "3: targets.b.needs: a cycle: b -> a -> b;",
        "6: a tab in the indentation;",
        "6: matrix: unknown key 'pyhton'; did you mean 'python'?",
        "7: duplicate key 'torch', first on line 5;",
        "8: matrix.cuda: 'twelve' is not a cuda version;",
        "9: host.gpu: unknown GPU 'A1000O'; did you mean 'A100'",
        "9: host.driver: '12.2' is not a driver version;",
    ]
    assert [line[: len(start)] for line, start in zip(found, expected, strict=True)] == expected


def test_a_newer_version_is_the_only_complaint(tmp_path):
    assert problem(tmp_path, "future: 1\nversion: 2").endswith("upgrade torchmatrix")
    assert "is not a format version" in problem(tmp_path, "version: one")


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(InputError, match="torchmatrix init"):
        load_matrix(tmp_path / "matrix.yaml")
    (tmp_path / "matrix.yml").touch()
    with pytest.raises(InputError, match=r"did you mean -f .*matrix\.yml"):
        load_matrix(tmp_path / "matrix.yaml")
    with pytest.raises(InputError, match="name the file"):
        load_matrix(tmp_path)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("torch: 2.4", "put it under `matrix`"),
        ("matrix: {torch: 2.4}\nexclude: []", "put it under `matrix`"),
        ("targets: {path: ops}", "put it under a target's name"),
        ("targets: {a: {path: ops, targets: []}}", "put it at the top level"),
        ("targets: {a: {path: ., patches: {file: ca.crt, gcc: 9}}}", "put it in `when"),
    ],
)
def test_a_key_at_the_wrong_level(tmp_path, text, fix):
    assert fix in problem(tmp_path, text)


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("{driver: 390.25, gpu: GTX 1080 Ti}", model.Host("390.25", "GTX 1080 Ti", "6.1")),
        ("{driver: 418.40, gpu: 8.0}", model.Host("418.40", "8.0", "8.0")),
        ("{gpu: SM_90a}", model.Host(None, "SM_90a", "9.0")),
    ],
)
def test_host(tmp_path, host, expected):
    assert read(tmp_path, f"host: {host}").host == expected


def test_arch_lists_are_joined(tmp_path):
    assert read(tmp_path, "arch: [8.0;8.6, sm_86, 10.0]").arch == ("8.0", "8.6", "10.0")
    assert read(tmp_path, "arch: auto").arch == ()
