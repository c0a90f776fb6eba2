import struct

import pytest

from orchestrator.probe import audit, contents, fatbin

REQUEST = {"modules": None, "arch": ["8.0"], "device_code": False, "cxx11_abi": None}
OLD_STRING = "_ZN3c106detail14torchCheckFailEPKcS2_jRKSs"
NEW_STRING = (
    "_ZN3c105ErrorC1ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
)


def library(defined=(), needed=(), device_code=b""):
    """An ELF file with just the sections that the audit reads."""
    strings, symbols = b"\0", b""
    for name in (*defined, *needed):
        symbols += struct.pack("<I2xH16x", len(strings), name in defined)
        strings += name.encode() + b"\0"
    sections = {".dynstr": strings, ".dynsym": symbols, ".nv_fatbin": device_code}
    names = "".join(name + "\0" for name in [*sections, ".shstrtab"])
    body = table = b""
    for name, content in (sections | {".shstrtab": names.encode()}).items():
        table += struct.pack("<I20xQQ24x", names.index(name), 64 + len(body), len(content))
        body += content
    return b"\x7fELF\x02\x01" + struct.pack("<34xQ12xHH", 64 + len(body), 4, 3) + body + table


def container(*entries):
    """One source file's device code, from (kind, capability, flags)."""
    content = b"".join(
        struct.pack("<HHIQ12xI8xQ16x8x", kind, 0x101, 64, 8, capability, flags)
        for kind, capability, flags in entries
    )
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(content)) + content


@pytest.fixture
def install(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return str(tmp_path), list(files)

    return write


def test_compiled_modules_are_those_python_can_import(install):
    wheel = {
        "roi/_C.cpython-311-x86_64-linux-gnu.so": library(["PyInit__C"]),
        "amp_C.so": library(["initamp_C"]),
        "whole/__init__.abi3.so": library(["PyInit_whole"]),
        "roi/ops.so": library(["PyInit_other"], ["PyInit_ops"]),
        "roi/script.so": b"INPUT(-lm)",
        "roi/cut.so": library(["PyInit_cut"])[:70],
    }
    assert contents.compiled_modules(*install(wheel)) == ["amp_C", "roi._C", "whole"]


@pytest.mark.parametrize(
    ("wheel", "modules", "complaint"),
    [
        ({"roi/__init__.py": b""}, None, "no compiled code"),
        ({"roi/__init__.py": b""}, ["roi"], "no compiled code"),
        ({"roi/__init__.py": b""}, [], None),
        ({"roi/libroi.so.1": library()}, None, None),
        ({"roi/_C.so": library(), "roi/nn.py": b""}, ["roi", "roi._C", "roi.nn"], None),
        ({"roi/_Cpu.so": library()}, ["roi._C"], "lacks roi._C"),
    ],
)
def test_compiled_code_must_be_there(install, wheel, modules, complaint):
    failure = audit.audit(*install(wheel), REQUEST | {"modules": modules})
    if complaint:
        assert (failure["stage"], failure["cause"]) == ("build", "extension-not-built")
        assert complaint in failure["summary"]
    else:
        assert failure is None


def test_a_quiet_cpu_only_build_is_not_built(install):
    failure = audit.audit(*install({"op.so": library()}), REQUEST | {"device_code": True})
    assert failure["cause"] == "extension-not-built"
    assert "`devices: [cpu]`" in failure["summary"]


def test_every_arch_needs_device_code(install):
    wheel = install(
        {
            "a.so": library(device_code=container((2, 70, 0)) + bytes(8) + container((2, 80, 0))),
            "b.so": library(device_code=container((2, 90, 0x100011), (1, 90, 0x100011))),
        }
    )
    request = REQUEST | {"device_code": True}
    assert audit.audit(*wheel, request | {"arch": ["7.5", "8.6", "9.0+PTX"]}) is None
    failure = audit.audit(*wheel, request | {"arch": ["6.1", "8.0", "10.0"]})
    assert failure["cause"] == "arch-unsupported"
    assert failure["summary"].endswith("arch 6.1, 10.0, only compute_90a, sm_70, sm_80, sm_90a")


@pytest.mark.parametrize(
    ("code", "runs", "does_not"),
    [
        ("sm_86", ["8.6", "8.9", "8.6+PTX"], ["8.0", "9.0"]),
        ("compute_86", ["8.6", "9.0a", "12.0"], ["8.0", "7.5"]),
        ("sm_90", ["9.0a"], ["10.0"]),
        ("sm_100a", ["10.0", "10.0a"], ["10.3"]),
        ("compute_100f", ["10.0", "10.3"], ["12.0"]),
    ],
)
def test_which_gpus_run_which_code(code, runs, does_not):
    assert [arch for arch in runs + does_not if fatbin.runs_on(code, arch)] == runs


@pytest.mark.parametrize(
    ("symbol", "torch_abi", "cause"),
    [
        (OLD_STRING, True, "cxx-abi"),
        (OLD_STRING, False, None),
        (NEW_STRING, False, "cxx-abi"),
        (NEW_STRING, True, None),
        (NEW_STRING, None, None),
        ("_ZNK2at6Tensor8toStringB5cxx11Ev", False, "cxx-abi"),
        ("_ZN2at4_ops6useSse4callERKNS_6TensorES4_5useSs", True, None),
        ("_ZNSs4_Rep10_M_destroyERKSaIcE", True, None),
        ("_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_createERmm", False, None),
    ],
)
def test_only_calls_into_torch_show_the_abi(install, symbol, torch_abi, cause):
    wheel = install({"op.so": library(needed=[symbol])})
    failure = audit.audit(*wheel, REQUEST | {"cxx11_abi": torch_abi})
    assert (failure and failure["cause"]) == cause
