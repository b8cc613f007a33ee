"""Tables, charts and files, as a generator builds them. Mistakes surface on the script's line."""

import json
import re
import reprlib
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from .. import limits
from ..errors import AuthorError, counted, did_you_mean

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Markdown(str):
    """Text to be read as one line of Markdown, where a plain string would be shown as typed."""


class _Rows(list[Any]):
    """A list that stops an endless loop from filling it."""

    def append(self, row: Any) -> None:
        self.extend([row])

    def extend(self, rows: Iterable[Any]) -> None:
        super().extend(islice(rows, limits.TABLE_CELLS + 1))
        if len(self) > limits.TABLE_CELLS:
            raise _too_many_cells()

    def __iadd__(self, rows: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.extend(rows)
        return self


class Table:
    """Rows of cells under Markdown headings. `formats` maps a heading to a format spec."""

    def __init__(
        self,
        columns: Iterable[object],
        rows: Iterable[Iterable[object]],
        caption: str = "",
        formats: Mapping[str, str] | None = None,
    ) -> None:
        self.columns, self.rows = _grid(columns, rows)
        self.caption = require_text(caption, "a caption")
        self.formats = {str(heading): spec for heading, spec in (formats or {}).items()}
        self._check_formats()

    def check_shape(self) -> None:
        """Called again when the table is published, since a script may have added to it."""
        self.columns, self.rows = _grid(self.columns, self.rows)
        self._check_formats()

    def _check_formats(self) -> None:
        for heading in self.formats:
            if heading not in self.columns:
                raise AuthorError(
                    f"formats names {heading!r}, which is not a column."
                    + did_you_mean(heading, self.columns)
                )


class Chart:
    """A matplotlib figure, with alt text that states its finding and the data behind it."""

    def __init__(
        self, figure: "Figure", caption: str = "", alt: str = "", data: Table | None = None
    ) -> None:
        if not is_figure(figure):
            raise AuthorError(f"a Chart needs a matplotlib Figure, not {type(figure).__name__}")
        if not isinstance(data, Table | None):
            raise AuthorError(f"a chart's data must be a Table, not {type(data).__name__}")
        self.figure = figure
        self.caption = require_text(caption, "a caption")
        self.alt = require_text(alt, "alt text")
        self.data = data


class DataFile:
    """A file to publish with the site. `content` is bytes, or is written as JSON."""

    def __init__(self, name: str, content: Any) -> None:
        if not re.fullmatch(r"\w[\w.-]{0,99}", require_text(name, "a file's name"), re.ASCII):
            raise AuthorError(f"a DataFile needs a plain file name such as odds.json, not {name!r}")
        self.name = name
        if not isinstance(content, bytes):
            content = json.dumps(content, separators=(",", ":"), allow_nan=False).encode()
        self.content: bytes = content


def is_from(value: object, library: str) -> bool:
    """Whether a library defines the value's type, asked without importing that library."""
    # A class made at run time, such as SymPy's Function("P"), may have None for its module.
    return any(str(base.__module__).partition(".")[0] == library for base in type(value).__mro__)


def is_figure(value: object) -> bool:
    # By name, so that the test does not import matplotlib.
    return any(
        (base.__module__, base.__name__) == ("matplotlib.figure", "Figure")
        for base in type(value).__mro__
    )


def require_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise AuthorError(f"{what} must be a string, not {type(value).__name__}")
    try:
        # The round trip also sheds any subclass, which only the worker could import.
        return value.encode().decode()
    except UnicodeError:
        raise AuthorError(f"{what} is not valid Unicode: {value[:60]!a}") from None


def _grid(
    columns: Iterable[object], rows: Iterable[Iterable[object]]
) -> tuple[list[str], list[list[object]]]:
    """Headings and rows as lists. Any of them may be endless, so each is checked as it is read."""
    headings = [str(heading) for heading in _listed(columns, "the table's columns")]
    if not headings:
        raise AuthorError("a table needs at least one column")
    listed = []
    for number, row in enumerate(rows, 1):
        if number * len(headings) > limits.TABLE_CELLS:
            raise _too_many_cells()
        listed.append(cells := _listed(row, f"row {number}"))
        if len(cells) != len(headings):
            raise AuthorError(
                f"ragged table: row {number} has {counted(len(cells), 'cell')}, "
                f"but the table has {counted(len(headings), 'column')}"
            )
    return headings, _Rows(listed)


def _listed(cells: Iterable[object], what: str) -> list[object]:
    if isinstance(cells, str | bytes | Mapping | set) or not isinstance(cells, Iterable):
        raise AuthorError(f"{what} must be a list or tuple, not {reprlib.repr(cells)}")
    listed = list(islice(cells, limits.TABLE_CELLS + 1))
    if len(listed) > limits.TABLE_CELLS:
        raise _too_many_cells(what)
    return listed


def _too_many_cells(what: str = "the table") -> AuthorError:
    return AuthorError(
        f"{what} went past the limit of {limits.TABLE_CELLS:,} cells; "
        "publish so much data as a DataFile"
    )
