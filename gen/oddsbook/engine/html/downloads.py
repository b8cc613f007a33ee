"""Tables as CSV."""

import csv
import io
import re
from collections.abc import Callable

from ..results import Cell, TableResult

RUNNABLE = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
NUMERAL = re.compile(r" *[-+]?[\d.,/]+(?:[eE][-+]?\d+)?%? *")


def to_csv(table: TableResult, plain: Callable[[str], str]) -> bytes:
    """Cells as displayed. `plain` turns Markdown into text."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerows([_field(cell, plain) for cell in row] for row in (table.headings, *table.rows))
    text = file.getvalue()
    # Excel reads a file as UTF-8 only if it has a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _field(cell: Cell, plain: Callable[[str], str]) -> str:
    if cell.kind == "number" and NUMERAL.fullmatch(cell.text):
        return cell.text
    return _inert(plain(cell.text) if cell.kind == "markdown" else cell.text)


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return f"'{text}" if RUNNABLE.match(text) else text
