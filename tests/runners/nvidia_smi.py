"""An nvidia-smi that answers queries about the GPUs that a test describes."""

import sys

_PROGRAM = """#!{python} -IS
import sys
gpus = {gpus!r}
for gpu in gpus:
    if sys.argv[1] == "-L":
        print("GPU {{index}}: {{name}} (UUID: {{uuid}})".format(**gpu))
        for number, (profile, uuid) in enumerate(gpu["slices"]):
            print(f"  MIG {{profile:<11}} Device  {{number}}: (UUID: {{uuid}})")
    elif set(fields := sys.argv[-1].partition("=")[2].split(",")) <= set(gpu):
        print(", ".join(gpu[field] for field in fields))
    else:
        print("Field is not a valid field to query.")
        sys.exit(2)
"""


def gpu(name="NVIDIA H100 PCIe", capability="9.0", free=80000, mode="Default", slices=()):
    """With no `capability`, it has a driver that is too old to be asked for one."""
    memory = {"memory.free": f"{free} MiB", "memory.used": f"{80000 - free} MiB"}
    found = dict.fromkeys(memory, "[Insufficient Permissions]") if slices else memory
    found |= {"compute_cap": capability} if capability else {}
    return found | {"name": name, "compute_mode": mode, "slices": list(slices)}


def install(folder, gpus, driver="550.54.14"):
    listed = [
        {"index": str(index), "uuid": f"GPU-{index}abc", "driver_version": driver, **each}
        for index, each in enumerate(gpus)
    ]
    (folder / "nvidia-smi").write_text(_PROGRAM.format(python=sys.executable, gpus=listed))
    (folder / "nvidia-smi").chmod(0o755)
