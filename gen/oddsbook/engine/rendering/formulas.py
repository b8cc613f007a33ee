"""The formulas that a page and its results need, computed values included."""

import re
from collections.abc import Iterator, Sequence

from ..pages.scanner import Span, scan
from ..results import (
    Cell,
    ChartResult,
    ClaimResult,
    DerivationResult,
    Exhibit,
    TableResult,
)
from .katex import Formula
from .operands import fill

# As SymPy writes one; it turns to an array past ten columns.
MATRIX = re.compile(r"\\begin\{(matrix|array)\}(?:(?!\\begin).)*?\\end\{\1\}")


def span_formula(span: Span, values: Sequence[Cell] = ()) -> Formula:
    r"""A span's formula, with each `\gen{…}` replaced by the next of `values`."""
    tex = spaced(fill(span.content, values)) if values else span.content
    return Formula(tex, span.kind == "display")


def full_size(tex: str) -> Formula:
    """For a formula on a line of its own, where a fraction need not shrink."""
    return Formula(rf"\displaystyle {spaced(tex)}")


def spaced(tex: str) -> str:
    """With room between the rows of a matrix of fractions, which would otherwise touch."""
    return MATRIX.sub(
        lambda matrix: (
            rf"{{\def\arraystretch{{1.4}}{matrix[0]}}}" if r"\frac" in matrix[0] else matrix[0]
        ),
        tex,
    )


def fragments(exhibit: Exhibit) -> Iterator[str]:
    """The Markdown in a result."""
    match exhibit:
        case TableResult(columns, rows, caption):
            yield from (caption, *columns)
            yield from (cell.text for row in rows for cell in row if cell.kind == "markdown")
        case ChartResult():
            yield from fragments(exhibit.data)
            yield exhibit.caption
        case DerivationResult(lines, caption):
            yield from (caption, exhibit.conditions.text, *(line.reason for line in lines))
        case ClaimResult():
            yield from (exhibit.statement, exhibit.conditions.text, exhibit.finding)


def own_formulas(exhibit: Exhibit) -> Iterator[Formula]:
    """The formulas in a result, other than those in its Markdown."""
    match exhibit:
        case TableResult(rows=rows):
            yield from (full_size(cell.tex) for row in rows for cell in row if cell.tex)
        case DerivationResult(lines):
            yield from map(Formula, exhibit.further_definitions)
            yield from (full_size(side) for line in lines for side in line[:2] if side)


def one_line(markdown: str) -> str:
    return " ".join(markdown.splitlines()).strip()


def fragment_spans(markdown: str) -> list[Span]:
    """The math and links in generated Markdown. A directive there is only text."""
    if not re.search(r"[$\\]|ref:", markdown):
        return []
    return [span for span in scan(markdown) if span.is_math or span.kind == "ref"]
