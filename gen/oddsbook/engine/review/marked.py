"""A table whole, as HTML, with what changed in it marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .changes import Change, size_of_change
from .grids import Pairs
from .records import Record, Row

# In a longer table, rows that are far from any change wait behind a switch.
LONG_ROWS = 60
NEAR = 2
CHANGED = '<td class="changed"'

Item = TypeVar("Item")
Match = tuple[int | None, int | None]
"""A row's or column's position in the old table and in the new."""


@dataclass(frozen=True)
class Tables:
    inline: Callable[[str], str]
    """Markdown to HTML."""

    def plain(self, record: Record) -> str:
        head = "".join(f"<th>{self.inline(heading)}</th>" for heading in record.columns)
        rows = ("".join(f"<td>{self.inline(cell)}</td>" for cell in row) for row in record.rows)
        return _table(head, [f"<tr>{row}</tr>" for row in rows])

    def marked(self, change: Change) -> str:
        old, new = change.old, change.new
        columns = _merged(change.grid.columns, len(old.columns), len(new.columns))
        head = self._cells("th", old.columns, new.columns, columns)
        matches = _merged(change.grid.rows, len(old.rows), len(new.rows))
        rows = [
            self._cells("td", _at(old.rows, was), _at(new.rows, now), columns)
            for was, now in matches
        ]
        changed = [i for i, row in enumerate(rows) if None in matches[i] or CHANGED in row]
        near = {index + step for index in [0, *changed] for step in range(-NEAR, NEAR + 1)}
        far = set(range(len(rows))) - near if len(rows) > LONG_ROWS else set()
        lines = [f"<tr{' class=far' * (i in far)}>{row}</tr>" for i, row in enumerate(rows)]
        switch = f"<label><input type=checkbox> Show all {len(rows):,} rows</label>"
        return _table(head, lines, switch if far else "")

    def _cells(self, tag: str, old: Row | None, new: Row | None, columns: list[Match]) -> str:
        return "".join(
            self._cell(tag, _at(old or (), was), _at(new or (), now)) for was, now in columns
        )

    def _cell(self, tag: str, old: str | None, new: str | None) -> str:
        if old == new:
            return f"<{tag}>{self.inline(new or '')}</{tag}>"
        kind = "added" if old is None else "removed" if new is None else "changed"
        sides = (("del", old), ("ins", new))
        both = " ".join(f"<{side}>{self.inline(text)}</{side}>" for side, text in sides if text)
        size = size_of_change(old or "", new or "")
        title = f' title="{size}"' if size else ""
        return f'<{tag} class="{kind}"{title}>{both}</{tag}>'


def _merged(pairs: Pairs, old: int, new: int) -> list[Match]:
    """In the new order, with what was removed after what it used to follow."""
    kept = set(pairs.values())

    def removed(start: int) -> list[Match]:
        end = next((was for was in range(start, old) if was in kept), old)
        return [(was, None) for was in range(start, end)]

    merged = removed(0)
    for now in range(new):
        merged.append((pairs.get(now), now))
        merged += removed(pairs[now] + 1) if now in pairs else []
    return merged


def _at(items: Sequence[Item], index: int | None) -> Item | None:
    return None if index is None or not items else items[index]


def _table(head: str, rows: list[str], switch: str = "") -> str:
    body = "\n".join(rows)
    return (
        f'<div class="grid">{switch}<div class="scroll" tabindex="0"><table>\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table></div></div>"
    )
