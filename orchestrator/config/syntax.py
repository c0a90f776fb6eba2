"""Text to one YAML tree, with the parser's complaints put in a user's words."""

import re

import yaml

from orchestrator.config.problems import Problems
from orchestrator.config.tree import TOO_DEEP, Node, Scalar, documents
from orchestrator.datafiles import TEXT_LOADER

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BEFORE_VALUE = re.compile(r"^[ \xa0-]*+(?:[\w.+-]++:[ \xa0]*)?", re.MULTILINE)
_TAB_INDENT = re.compile(r" *(?:- *)?\t[ \t]*")
_HARMLESS_TAB = re.compile(r"^ *\t[ \t]*(?=#|$)", re.MULTILINE)  # before a comment, or nothing
_HINTS = (
    (r"^```", "remove the Markdown fence around the YAML"),
    (r"^(<{7}|={7}|>{7})", "resolve the merge conflict"),
    (r"[:,\[-]\s*(>\s*[=\d]|!=)", 'put the range in quotes: ">=2.4,<2.8"'),
    (r"\$\{|\{(cuda|variant)\}", "put the value that holds { in quotes"),
    (r"[:,\[-]\s*[@`%*]", "put the value in quotes"),
    (r'"[^"]{0,200}\\', "use / in paths, or single quotes around a backslash"),
    (r"^[^#{\[:]*: [^#{\[:]*: ", "put a value that holds `: ` in quotes, and one key on a line"),
)
_USUAL_HINT = "check the indentation, quotes and brackets, and the space after each colon"


def parse(text: str, problems: Problems) -> Node:
    found = _read(_tidy(text, problems), problems)
    found = [node for node in found if not (isinstance(node, Scalar) and node.is_null)]
    if not found:
        problems.stop(1, "the file is empty; `torchmatrix init` writes one")
    if len(found) > 1:
        problems.add(found[1].line, "a second YAML document; remove the `---` above it")
    return found[0]


def _tidy(text: str, problems: Problems) -> str:
    """Undo what editors and web pages add: marks, CRs, no-break spaces, a final Ctrl-Z."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if control := _CONTROL.search(text):
        problems.stop(
            text.count("\n", 0, control.start()) + 1,
            f"control character U+{ord(control[0]):04X}; remove it, and save the file as UTF-8",
        )
    if "\xa0" in text:
        return _BEFORE_VALUE.sub(lambda start: start[0].replace("\xa0", " "), text)
    return text


def _read(text: str, problems: Problems, *, tabs_guessed: bool = False) -> list[Node]:
    try:
        return documents(yaml.parse(text, Loader=TEXT_LOADER), problems)
    except (ValueError, OverflowError):  # the scanner lets these out, with no position
        problems.stop(1, "not valid YAML: a \\ or % escape names no character; use single quotes")
    except yaml.MarkedYAMLError as error:
        if tabs_guessed:
            problems.raise_any()  # the guess may be all that is wrong now
        lines = text.split("\n")
        failed = _line_of(error.problem_mark, lines)
        if tabs_guessed or not _TAB_INDENT.match(lines[failed - 1]):
            problems.stop(failed, _explain(error, lines))
    if _HARMLESS_TAB.match(lines[failed - 1]):
        return _read(_HARMLESS_TAB.sub(lambda tab: tab[0].expandtabs(), text), problems)
    return _read(_without_tabs(lines, failed, problems), problems, tabs_guessed=True)


def _without_tabs(lines: list[str], first: int, problems: Problems) -> str:
    """Report each tab, and put spaces in its place so that the other problems are found too."""
    widths = (len(line) - len(line.lstrip(" ")) for line in lines if line.strip())
    width = min(next(filter(None, widths), 2), 8)
    mended = lines[: first - 1]
    for number, line in enumerate(lines[first - 1 :], first):
        if indent := _TAB_INDENT.match(line):
            if not _HARMLESS_TAB.match(line):
                problems.add(number, "a tab in the indentation; YAML takes only spaces there")
            line = indent[0].expandtabs(width) + line[indent.end() :]
        mended.append(line)
    return "\n".join(mended)


def _line_of(mark: yaml.Mark | None, lines: list[str]) -> int:
    return min(mark.line + 1, len(lines)) if mark else 1


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may notice first
        return TOO_DEEP
    # The error's own text is not used whole: it may quote a line that holds a password.
    failed, began = _line_of(error.problem_mark, lines), _line_of(error.context_mark, lines)
    context = f" ({error.context} on line {began})" if error.context and began != failed else ""
    suspects = [lines[failed - 1][:1000], lines[began - 1][:1000] if context else ""]
    hints = (hint for line in suspects for sign, hint in _HINTS if re.search(sign, line))
    hint = next(hints, _USUAL_HINT)
    return f"not valid YAML: {error.problem}{context}; {hint}"
