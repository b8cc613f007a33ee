"""The HTML of a table's grid."""

import re
from collections.abc import Callable, Iterator, Sequence

from ..results import Cell, TableResult

# Text longer than this is prose, and wraps; shorter text keeps to one line.
PROSE_CHARACTERS = 24
# Most cells of a long table need no escaping.
OWN_HTML = re.compile(r"[\w .,%]*")


def grid_html(table: TableResult, content: Callable[[Cell], str]) -> str:
    split = len(table.rows) - table.summary_rows
    columns = list(zip(*table.rows, strict=True)) or [()] * len(table.headings)
    classes = [_column_class(column[:split]) for column in columns]
    written = (
        _column_html(column, style, content, are_labels=index < table.label_columns)
        for index, (column, style) in enumerate(zip(columns, classes, strict=True))
    )
    rows = [f"<tr>{' '.join(cells)}</tr>\n" for cells in zip(*written, strict=True)]
    summary = f"<tfoot>\n{''.join(rows[split:])}</tfoot>\n" if table.summary_rows else ""
    head = "".join(
        f'<th scope="col"{style}>{content(heading)}</th> ' if heading.text.strip() else "<td></td>"
        for style, heading in zip(classes, table.headings, strict=True)
    )
    # A run of bare numbers makes a poor search snippet.
    has_words = any("ob-prose" in style or "ob-text" in style for style in classes)
    unsearched = "" if has_words else " data-search-exclude"
    return (
        f'<table class="ob-grid"{unsearched}>\n<thead><tr>{head}</tr></thead>\n'
        f"<tbody>\n{''.join(rows[:split])}</tbody>\n{summary}</table>"
    )


def _column_html(
    cells: Sequence[Cell], style: str, content: Callable[[Cell], str], are_labels: bool
) -> Iterator[str]:
    for cell in cells:
        is_plain = not cell.tex and cell.kind != "markdown" and OWN_HTML.fullmatch(cell.text)
        html = cell.text if is_plain else content(cell)
        if are_labels and html:
            yield f'<th scope="row"{style}>{html}</th>'
        elif cell.shade is None and cell.bar is None:
            yield f"<td{style}>{html}</td>"
        else:
            yield f"<td{style}{_shade(cell)}>{html}{_bar(cell)}</td>"


def _column_class(cells: Sequence[Cell]) -> str:
    filled = [cell for cell in cells if cell.text]
    numbers = [cell for cell in filled if cell.kind in ("number", "formula")]
    if any(cell.bar is not None for cell in numbers):
        return ' class="ob-barred"'
    if numbers and 2 * len(numbers) >= len(filled):
        # Whole numbers take the typeface of the fractions beside them.
        return ' class="ob-exact"' if any(cell.tex for cell in numbers) else ""
    is_prose = any(len(cell.text) > PROSE_CHARACTERS for cell in filled)
    return ' class="ob-prose"' if is_prose else ' class="ob-text"'


def _shade(cell: Cell) -> str:
    if cell.shade is None:
        return ""
    side = "below" if cell.shade < 0 else "above"
    return f' data-ob-heat="{side}" style="--ob-shade:{abs(cell.shade):g}"'


def _bar(cell: Cell) -> str:
    return "" if cell.bar is None else f'<span class="ob-bar" style="--ob-bar:{cell.bar:g}"></span>'
