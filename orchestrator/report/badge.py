"""An SVG badge with a segment for each verdict. Green is for `pass` alone."""

from orchestrator.report import wording
from orchestrator.results.model import Report

_COLOURS = {"pass": "#1a7f37", "built": "#0b62c4", "fail": "#c62828", "error": "#8a5a00"}
_GREY = "#59636e"
_NAME_COLOUR = "#32383f"
_CHARACTER_WIDTH = 6.3
_PADDING = 7


def badge(report: Report) -> str:
    segments = []
    for verdict, colour in _COLOURS.items():
        if results := [result for result in report.results if result.verdict == verdict]:
            foreseen = verdict == "fail" and all(result.expected for result in results)
            segments.append((wording.tally(results), _GREY if foreseen else colour))
    segments = segments or [("nothing run", _GREY)]
    title = "torchmatrix: " + ", ".join(text for text, _ in segments)
    shapes, left = [], 0
    for text, colour in [("torchmatrix", _NAME_COLOUR), *segments]:
        length = round(len(text) * _CHARACTER_WIDTH)
        shapes.append(
            f'<rect x="{left}" width="{length + 2 * _PADDING}" height="20" fill="{colour}"/>'
            f'<text x="{left + _PADDING}" y="14" textLength="{length}" fill="#fff">{text}</text>'
        )
        left += length + 2 * _PADDING
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{left}" height="20" role="img">',
            wording.STAMP,
            f"<title>{title}</title>",
            f'<clipPath id="round"><rect width="{left}" height="20" rx="3"/></clipPath>',
            '<g clip-path="url(#round)" font-family="Verdana,sans-serif" font-size="11">',
            *shapes,
            "</g></svg>\n",
        ]
    )
