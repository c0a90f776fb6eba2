"""No short value can become shell syntax, an instruction, an option or a way out of a folder."""

import json

import pytest

from tests.config.reading import problem, problems, read

PLACES = {
    "name": "targets: {%s: {path: ops}}",
    "ref": "targets: {a: {preset: apex, ref: %s}}",
    "subdir": "targets: {a: {pypi: a, subdir: %s}}",
    "module": "targets: {a: {path: ops, modules: [%s]}}",
    "apt": "targets: {a: {path: ops, apt: [%s]}}",
    "env": "targets: {a: {path: ops, env: {%s: 1}}}",
    "pypi": "targets: {a: {pypi: %s}}",
    "git": "targets: {a: {git: %s}}",
    "requirement": "requirements: [%s]",
    "image": "sources: {base_image: %s}",
    "channel": "sources: {conda_channel: %s}",
    "version": "matrix: {gcc: %s}",
    "driver": "host: {driver: %s}",
    "gpu": "host: {gpu: %s}",
}
UNSAFE = ["ab;c", "ab$(c)", "ab`c`", "ab|c", "ab&c", "ab'c", 'ab"c', "ab\nRUN c", "ab\\", "ab\0"]
UNSAFE += ["-ab", "--upload-pack=c", "../../ab", "/ab", "ab/../../c", "ext::c", ""]


def written(place, value):
    return PLACES[place] % json.dumps(value, ensure_ascii=False)


@pytest.mark.parametrize("place", PLACES)
def test_unsafe_text_is_refused(tmp_path, place):
    for value in UNSAFE:
        assert problems(tmp_path, written(place, value)), value


@pytest.mark.parametrize(
    ("place", "values"),
    [
        ("name", ["roi_align", "DCNv2", "3d-ops", "mmcv-1.7"]),
        ("ref", ["release/2.4", "v1.0+cu118", "refs/pull/1/head", "1e10", "révision"]),
        ("subdir", [".", "my ops/données"]),
        ("apt", ["g++-11", "libstdc++6:amd64", "zlib1g=1:1.2.13.dfsg-1", "libstdc++-12-dev"]),
        ("image", ["localhost:5000/a/b:1", "cuda{cuda}", "debian@sha256:" + "0" * 64]),
        ("channel", ["nvidia/label/cuda-12.1.0"]),
        ("requirement", ["a[b]>=1,<2", "a; python_version<'3.8'", "torch-scatter", "a==1+cu118"]),
        ("requirement", ["a @ git+https://git.example/a.git@v1"]),
    ],
)
def test_ordinary_text_is_taken(tmp_path, place, values):
    for value in values:
        read(tmp_path, written(place, value))


@pytest.mark.parametrize(
    ("place", "value", "fix"),
    [
        ("name", "..", "is not a target name"),
        ("name", "a" * 65, "up to 64"),
        ("ref", "main:other", "is not a git ref"),
        ("apt", "gcc-", "is not a Debian package"),
        ("image", "debian:12 AS other", "is not an image name"),
        ("image", "cuda:{gcc}", "is not an image name"),
        ("requirement", "Torch==2.1", "would move torch"),
        ("requirement", "torch @ https://a.example/t.whl", "would move torch"),
        ("requirement", "--pre", "is a pip option"),
        ("requirement", "requirements.txt", "is a file"),
        ("requirement", "a --no-deps", "is not a requirement"),
        ("requirement", "numpy=1.21", "write =="),
        ("requirement", "<2", "has a comma in quotes"),
        ("requirement", "a===(x)", "is not a requirement"),
        ("requirement", "a; os_name=='(x);'", "is not a requirement"),
        ("requirement", "a @ file:///a", "must be plain http(s)"),
        ("pypi", "a[b]", "more than a name and a version"),
    ],
)
def test_refusals(tmp_path, place, value, fix):
    assert fix in problem(tmp_path, written(place, value))
