"""Reading the data files. A list of versions is one spaced line."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from orchestrator.datafiles import read_data
from orchestrator.facts.model import Facts, KnownBad, Runfile, Toolkit, TorchRelease
from orchestrator.versions import Range, parse_range, parts


@cache
def load_facts() -> Facts:
    toolchains, cuda = read_data("facts", "toolchains"), read_data("facts", "cuda")
    runfiles = {version: Runfile(**row) for version, row in read_data("facts", "runfiles").items()}
    return Facts(
        torch=_releases(read_data("facts", "pypi"), read_data("facts", "torch")),
        toolkits={
            version: _toolkit(version, row, runfiles.get(version))
            for version, row in cuda["toolkits"].items()
        },
        pythons=toolchains["python"],
        gccs=toolchains["gcc"],
        gpus={name: sm for sm, names in read_data("facts", "gpus").items() for name in names},
        known_bad=tuple(map(_known_bad, cuda["known_bad"])),
        conda_gccs=tuple(toolchains["conda_gcc"].split()),
        gcc_images=toolchains["gcc_images"],
    )


def _releases(pypi: Any, torch: Any) -> dict[str, TorchRelease]:
    rows = torch["not_on_pypi"] | pypi
    wheels = {version: row for row in torch["wheels"] for version in row["releases"].split()}
    unlisted = {"open": "true", "variants": {}}
    return {
        version: _release(
            version, rows[version], version in pypi, wheels.get(version, unlisted), torch["since"]
        )
        for version in sorted(rows, key=parts)
    }


def _release(version: str, row: Any, on_pypi: bool, wheels: Any, since: Any) -> TorchRelease:
    variants = {*wheels["variants"], *row.get("variant", "").split()}
    return TorchRelease(
        version=version,
        released=row.get("released"),
        python=tuple(row["python"].split()),
        on_pypi=on_pypi,
        pypi_variant=row.get("variant"),
        variants=tuple(sorted(variants, key=lambda variant: int(variant.removeprefix("cu")))),
        variants_complete="open" not in wheels,
        unsuffixed_variants=tuple(wheels.get("unsuffixed", "").split()),
        gcc_min=_in_force(since["gcc_min"], version),
        archs={name: tuple(archs.split()) for name, archs in wheels["variants"].items() if archs},
        caps=tuple((_in_force(since["caps"], version) or "").split()),
        download_mb=int(row["download_mb"]) if "download_mb" in row else None,
        libraries_mb=int(row["libraries_mb"]) if "libraries_mb" in row else None,
        unconfirmed_variants=tuple(wheels.get("unconfirmed", "").split()),
    )


def _in_force(changes: Mapping[str, str], version: str) -> str | None:
    earlier = [value for first, value in changes.items() if parts(first) <= parts(version)]
    return earlier[-1] if earlier else None


def _toolkit(version: str, row: Any, runfile: Runfile | None) -> Toolkit:
    return Toolkit(
        version=version,
        gcc_min=row.get("gcc_min"),
        gcc_max=row.get("gcc_max"),
        driver_min=row.get("driver_min"),
        driver_min_compatible=row.get("driver_min_compatible"),
        sm_min=row.get("sm_min"),
        sm_max=row.get("sm_max"),
        image=row.get("image"),
        on_conda="on_conda" in row,
        sm_lacks=tuple(row.get("sm_lacks", "").split()),
        runfile=runfile,
    )


def _known_bad(row: Any) -> KnownBad:
    return KnownBad(
        cuda=parse_range(row["cuda"]),
        gcc=parse_range(row["gcc"]) if "gcc" in row else Range(()),
        torch=parse_range(row.get("torch", ">=0")),
        problem=row["problem"],
        source=row["source"],
    )
