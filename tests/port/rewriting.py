"""Rewriting text for a cell, with no build."""

from pathlib import PurePosixPath

from orchestrator.core.cell import Cell
from orchestrator.port.errors import Errors
from orchestrator.port.rewriter import Rewriter
from orchestrator.port.source import SourceFile

NEW = Cell("2.16.0", "13.2", "15", "3.13", arch=("9.0",))
OLD = Cell("1.1.0", "cpu", "7", "3.7")
NAMES = {"c++": "op.cu", "python": "setup.py", "script": "Makefile"}


def rewriter(text, language="c++", cell=NEW, others=()):
    return Rewriter(
        [SourceFile(PurePosixPath(NAMES[language]), language, text, text)], cell, "", others
    )


def rewritten(text, language="c++", cell=NEW, others=(), log=None):
    """With a `log`, as after a failure that blames every line."""
    made = rewriter(text, language, cell, others)
    (path,) = made.files
    lines = dict.fromkeys(range(1, text.count("\n") + 2), "")
    made.rewrite(Errors(log, {path: lines}) if log else None)
    return made.files[path].text


def write_tree(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root
