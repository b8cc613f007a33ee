"""The HTML of a table's grid."""

from collections.abc import Callable, Sequence

from ..results import Cell, TableResult

# Text longer than this is prose, and wraps; shorter text keeps to one line.
PROSE_CHARACTERS = 24


def grid_html(table: TableResult, content: Callable[[Cell], str]) -> str:
    split = len(table.rows) - table.summary_rows
    body, summary = table.rows[:split], table.rows[split:]
    classes = [_column_class([row[n] for row in body]) for n in range(len(table.headings))]

    def cell_html(column: int, cell: Cell) -> str:
        if column < table.label_columns and cell.text:
            return f'<th scope="row"{classes[column]}>{content(cell)}</th>'
        return f"<td{classes[column]}{_shade(cell)}>{content(cell)}{_bar(cell)}</td>"

    def section(tag: str, rows: Sequence[Sequence[Cell]]) -> str:
        lines = (f"<tr>{' '.join(map(cell_html, range(len(row)), row))}</tr>" for row in rows)
        return "\n".join([f"<{tag}>", *lines, f"</{tag}>\n"])

    head = "".join(
        f'<th scope="col"{style}>{content(heading)}</th> ' if heading.text.strip() else "<td></td>"
        for style, heading in zip(classes, table.headings, strict=True)
    )
    # A run of bare numbers makes a poor search snippet.
    has_words = any("ob-prose" in style or "ob-text" in style for style in classes)
    unsearched = "" if has_words else " data-search-exclude"
    return (
        f'<table class="ob-grid"{unsearched}>\n<thead><tr>{head}</tr></thead>\n'
        f"{section('tbody', body)}{section('tfoot', summary) if summary else ''}</table>"
    )


def _column_class(cells: list[Cell]) -> str:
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
