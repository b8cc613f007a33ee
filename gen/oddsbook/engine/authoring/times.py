"""Dates, times and durations as text, to the last digit that they hold."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

from ..errors import counted
from ..results import Cell, Scalar
from .values import is_a

MIDNIGHT = " 00:00:00"
NANOSECONDS = 10**9


def time_scalar(value: Any) -> Scalar | None:
    if not _is_time(value) or value != value:
        return None
    if is_a(value, "numpy", "datetime64"):
        return _from_numpy(value)
    if is_a(value, "numpy", "timedelta64"):
        return _text(_numpy_duration(value))
    if isinstance(value, timedelta):
        whole = (value.days * 86_400 + value.seconds) * NANOSECONDS
        return _text(
            _duration(whole + value.microseconds * 1000 + getattr(value, "nanoseconds", 0))
        )
    return _text(value.isoformat(" ") if isinstance(value, datetime) else value.isoformat(), value)


def with_common_precision(values: Sequence[Any], cells: list[Cell]) -> list[Cell]:
    """Midnight is written out in a column where other moments have a time of day."""
    dated = [
        index
        for index, value in enumerate(values)
        if cells[index].kind == "text"
        and cells[index].text[4:5] == "-"
        and (isinstance(value, datetime) or is_a(value, "numpy", "datetime64"))
    ]
    if any(":" in cells[index].text for index in dated):
        for index in dated:
            if len(cells[index].text) == len("2000-01-01"):
                cells[index] = Cell("text", cells[index].text + MIDNIGHT)
    return cells


def _is_time(value: object) -> bool:
    return isinstance(value, date | time | timedelta) or is_a(
        value, "numpy", "datetime64", "timedelta64"
    )


def _text(text: str, moment: date | time | None = None) -> Scalar:
    """A date in a frame is a moment at midnight with no zone, so such a moment is a date."""
    brief = re.sub(r"\.0+(?!\d)|(\.\d*[1-9])0+(?!\d)", r"\1", text).removesuffix(MIDNIGHT)
    return Scalar(Cell("text", brief), moment=None if moment is None else _plain(moment))


def _plain(moment: date | time) -> date | time:
    """Without its library's class, or that of its zone."""
    if not isinstance(moment, datetime | time):
        return date(moment.year, moment.month, moment.day)
    offset = moment.utcoffset()
    zone = None if offset is None else timezone(offset, moment.tzname() or "")
    clock = time(moment.hour, moment.minute, moment.second, moment.microsecond, zone)
    if isinstance(moment, time):
        return clock
    return datetime.combine(date(moment.year, moment.month, moment.day), clock)


def _from_numpy(value: Any) -> Scalar:
    is_coarse = value.dtype in ("datetime64[h]", "datetime64[m]")
    text = str(value.astype("datetime64[s]") if is_coarse else value).replace("T", " ")
    moment = value.astype("datetime64[us]").item()  # An integer, if the year is past Python's.
    return _text(text, moment if isinstance(moment, date) else None)


def _numpy_duration(value: Any) -> str:
    import numpy as np

    unit, step = np.datetime_data(value.dtype)
    if unit not in ("W", "D", "h", "m", "s", "ms", "us", "ns"):
        return str(value)
    size = int(np.array(step, f"timedelta64[{unit}]").astype("timedelta64[ns]").astype(np.int64))
    return _duration(size * int(value.astype(np.int64)))


def _duration(nanoseconds: int) -> str:
    """With one sign for the whole: Python writes minus an hour as -1 day, 23:00:00."""
    seconds, fraction = divmod(abs(nanoseconds), NANOSECONDS)
    days, seconds = divmod(seconds, 86_400)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:09}"
    parts = [counted(days, "day")] * bool(days) + [clock] * bool(seconds or fraction or not days)
    return "-" * (nanoseconds < 0) + " ".join(parts)
