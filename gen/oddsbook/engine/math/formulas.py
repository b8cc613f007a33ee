"""The formulas that a page and its results need, computed values included."""

import re
from collections.abc import Sequence

from ..pages.scanner import Span
from ..results import Cell
from .katex import Formula
from .operands import fill

# As SymPy writes one; it turns to an array past ten columns.
MATRIX = re.compile(r"\\begin\{(matrix|array)\}(?:(?!\\begin).)*?\\end\{\1\}")


def span_formula(span: Span, values: Sequence[Cell] = ()) -> Formula:
    r"""A span's formula, with each `\gen{…}` replaced by the next of `values`."""
    tex = spaced(fill(span.content, values)) if values else span.content
    return Formula(tex, span.kind == "display")


def full_size(tex: str) -> str:
    """For a formula on a line of its own, where a fraction need not shrink."""
    return rf"\displaystyle {spaced(tex)}"


def spaced(tex: str) -> str:
    """With room between the rows of a matrix of fractions, which would otherwise touch."""
    return MATRIX.sub(
        lambda matrix: (
            rf"{{\def\arraystretch{{1.4}}{matrix[0]}}}" if r"\frac" in matrix[0] else matrix[0]
        ),
        tex,
    )
