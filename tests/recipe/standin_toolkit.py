"""Old toolkits, laid out as NVIDIA's are, around an nvcc that is g++. They prove wiring only."""

import gzip
import io
import tarfile

# Like makeself's archives, it unpacks into ./pkg for its owner alone.
_UNPACKER = b"""#!/bin/sh
[ "$*" = "--keep --noexec" ] || { echo "the installer was run" >&2; exit 1; }
umask 077
mkdir pkg && tail -n +6 "$0" | tar xz -C pkg --no-same-permissions
exit
"""
CUBLAS = {"include/cublas_v2.h": "#define STANDIN_CUBLAS 1\n", "lib64/libcublas.so": "INPUT(-lm)\n"}


def nvcc(cuda):
    return f"""#!/bin/sh
[ "$1" != --version ] || exec echo "Cuda compilation tools, release {cuda}, V{cuda}.0"
top=$(dirname "$0")/..
exec g++ -I"$top/include" -L"$top/lib64" -x c++ "$@"
"""


def archive(files, links=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(data), 0o755
            tar.addfile(member, io.BytesIO(data))
        for name, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            tar.addfile(member)
    return gzip.compress(buffer.getvalue(), mtime=0)  # so that an image of it is built once


def runfile(cuda):
    core = {"bin/nvcc": nvcc(cuda), "nvvm/bin/cicc": ""}
    runtime = {"include/cuda_runtime.h": "", "lib64/libcudart.so": "INPUT(-lm)\n"}
    driver = {"NVIDIA-Linux-x86_64.run": ""}
    if cuda in ("9.0", "9.2", "10.0"):
        inner = _UNPACKER + archive(core | runtime | CUBLAS | {"doc/manual": ""})
        return _UNPACKER + archive(_under("run_files", driver | {f"cuda-linux.{cuda}.run": inner}))
    if cuda in ("10.1", "10.2"):
        parts = {"cuda-toolkit": core | runtime}
        files = _under("builds/cublas", CUBLAS)
    else:
        parts = {"cuda_nvcc": core | {"include/crt/host_config.h": ""}, "cuda_cudart": runtime}
        parts["libcublas"] = CUBLAS
        files = {"builds/integration/bin/nsys": ""}
    links = []
    for part, members in parts.items():
        for folder, real in (("include", "include"), ("lib64", "lib")):
            target = f"targets/x86_64-linux/{real}"
            members = {name.replace(folder, target, 1): text for name, text in members.items()}
            links.append((f"builds/{part}/{folder}", target))
        files |= _under(f"builds/{part}", members)
    return _UNPACKER + archive(files | _under("builds", driver), links)


def _under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}
