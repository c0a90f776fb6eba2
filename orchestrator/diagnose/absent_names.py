"""Errors that report a name as absent: is it torch's, and is it gone or not there yet?"""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from itertools import islice

from orchestrator.datafiles import read_data
from orchestrator.diagnose.lines import Line, Log
from orchestrator.diagnose.matches import RuleMatch
from orchestrator.diagnose.model import Context
from orchestrator.diagnose.rules import Pattern, Rule
from orchestrator.facts.api_breaks import ApiBreak, load_api_breaks
from orchestrator.versions import parts

_MOST_ERRORS = 500  # of one form
_IMPORT = Pattern(r"from (torch[\w.]{0,100}) import ")


def api_findings(log: Log, context: Context) -> Iterator[RuleMatch]:
    for kind, form in _forms():
        for line, found in islice(form.matches(log), _MOST_ERRORS):
            owner = found.groupdict().get("owner") or _owner(kind, found["name"], log, line)
            name = f"{owner}.{found['name']}" if owner else found["name"]
            if rule := _rule_for_name(name, kind, context.torch):
                yield RuleMatch(rule, line, found.start(), {"name": name})
    for api in load_api_breaks():
        if api.log_pattern and (rule := _rule_for_api(api, context.torch)):
            for line, found in islice(Pattern(api.log_pattern).matches(log), _MOST_ERRORS):
                yield RuleMatch(rule, line, found.start())


@cache
def _forms() -> list[tuple[str, Pattern]]:
    by_kind = read_data("diagnose", "absent_names")
    return [(kind, Pattern(source)) for kind, sources in by_kind.items() for source in sources]


def _owner(kind: str, name: str, log: Log, line: Line) -> str | None:
    if kind in ("import", "attribute"):
        use = _IMPORT if kind == "import" else Pattern(rf"\b(torch[\w.]{{0,100}})\.{name}\b")
        statement = next(filter(None, map(use.search, log.before(line, 1))), None)
        return statement[1] if statement else "unknown"
    return "torch.Tensor" if kind == "method" else None


@lru_cache(maxsize=1024)
def _rule_for_name(name: str, kind: str, torch: str | None) -> Rule | None:
    breaks = [
        (len(symbol), api)
        for api in load_api_breaks()
        for symbol in api.symbols
        if fnmatchcase(name, symbol) or name.startswith(f"{symbol}.")
    ]
    for _, api in sorted(breaks, key=lambda pair: -pair[0]):
        if rule := _rule_for_api(api, torch):
            return rule
    if breaks:
        return None
    if kind == "member" or name.startswith(("AT_", "C10_", "TORCH_")):
        return _rule_by_releases(f"c++.{name}", torch) or _rule_by_releases(f"torch.{name}", torch)
    if kind == "python" and torch is None:
        return _rule_by_releases(name, torch) or _rule_by_young_module(name)
    return _rule_by_releases(name, torch)


def _rule_for_api(api: ApiBreak, torch: str | None) -> Rule | None:
    """None when this torch has the API, so that something else is wrong."""
    if api.removed_in and (torch is None or parts(torch) >= parts(api.removed_in)):
        return Rule("torch-api-removed", (), api=api.name)
    if api.added_in and (torch is None or parts(torch) < parts(api.added_in)):
        return Rule("torch-api-missing", (), api=api.name)
    return None


def _rule_by_releases(name: str, torch: str | None) -> Rule | None:
    """A name that some release has is no typing mistake, and that release tells the direction."""
    releases = [release for release, names in _torch_names().items() if name in names]
    if not releases or len(releases) == len(_torch_names()):
        return None
    first, last = releases[0], releases[-1]
    if torch is None:
        gone = last != list(_torch_names())[-1]
    elif parts(first) <= parts(torch) <= parts(last):
        return None
    else:
        gone = parts(torch) > parts(last)
    if gone:
        advice = f"{{name}} is in torch {last} and has since gone. Replace it, or use that torch."
        return Rule("torch-api-removed", (), advice=advice)
    advice = f"{{name}} is newer than this torch; torch {first} has it. Upgrade, or do without it."
    return Rule("torch-api-missing", (), advice=advice)


def _rule_by_young_module(name: str) -> Rule | None:
    """A module that is itself recent has mostly gained names, and lost few."""
    oldest, *_, newest = _torch_names().values()
    modules = {name.rsplit(".", dropped)[0] for dropped in range(1, name.count("."))}
    if modules & newest - oldest and not any(name in names for names in _torch_names().values()):
        advice = "{name} is newer than this torch. Upgrade, or use an older revision of the code."
        return Rule("torch-api-missing", (), advice=advice)
    return None


@cache
def _torch_names() -> dict[str, frozenset[str]]:
    """The names that differ between the listed releases, by release, oldest first."""
    changes = read_data("diagnose", "torch_names")
    names: dict[str, frozenset[str]] = {}
    current: frozenset[str] = frozenset()
    for release, change in changes.items():
        current = (current | _qualified(change["added"])) - _qualified(change["removed"])
        names[release] = current
    return names


def _qualified(by_owner: dict[str, str]) -> frozenset[str]:
    return frozenset(f"{owner}.{name}" for owner, text in by_owner.items() for name in text.split())
