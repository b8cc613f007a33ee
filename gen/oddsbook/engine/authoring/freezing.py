"""From what a generator returned to a checked result."""

from ..errors import AuthorError
from ..results import Cell, ChartResult, FileResult, Result, TableResult
from .cells import scalar
from .claims import Claim
from .derivations import Derivation
from .values import Chart, DataFile, Table, is_figure


def freeze(value: object) -> Result:
    match value:
        case Table():
            return _table(value)
        case Chart():
            return _chart(value)
        case Derivation() | Claim():
            return value._result()
        case DataFile():
            return FileResult(value.name, value.content)
    if is_figure(value):
        return _chart(Chart(value))  # type: ignore[arg-type]
    if single := scalar(value):
        return single
    raise AuthorError(
        f"unsupported return type {type(value).__name__}. A generator returns a number, text, a "
        "SymPy expression, a figure, or a Table, Chart, Derivation, Claim, Markdown or DataFile."
    )


def _table(table: Table) -> TableResult:
    table.check_shape()
    rows = tuple(
        tuple(
            _cell(value, table.formats.get(heading, ""), number, heading)
            for heading, value in zip(table.columns, row, strict=True)
        )
        for number, row in enumerate(table.rows, 1)
    )
    return TableResult(tuple(table.columns), rows, table.caption)


def _cell(value: object, spec: str, row: int, heading: str) -> Cell:
    if value is None:
        return Cell("text", "")
    try:
        single = scalar(value)
        if single is None:
            raise AuthorError(f"unsupported cell type {type(value).__name__}")
        # A constant that SymPy has not evaluated is a number too, so its format is an error.
        is_number = single.number is not None or getattr(value, "is_number", False) is True
        return single.formatted(spec if is_number else "")
    except AuthorError as error:
        raise AuthorError(f"row {row}, column {heading!r}: {error}") from None


def _chart(chart: Chart) -> ChartResult:
    from . import figures, plotted

    # The data first: a figure that is too dense is refused before the slow work of drawing it.
    data = _table(chart.data or plotted.plotted_data(chart.figure))
    svg, width, height = figures.to_svg(chart.figure)
    alt = chart.alt or figures.describe(chart.figure)
    return ChartResult(svg, width, height, chart.caption, alt, data)
