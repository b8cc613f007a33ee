"""A result as a snapshot holds it: labelled lines and a grid, all one-line Markdown."""

import re
from dataclasses import dataclass, field

from ..document.model import Use
from ..escaping import escape_markdown
from ..pages.reading import fragment_spans, one_line
from ..pages.spans import replace_spans
from ..results import (
    Cell,
    ChartResult,
    ClaimResult,
    Conditions,
    DerivationResult,
    FileResult,
    Scalar,
    TableResult,
)
from ..running.inputs import digest

Row = tuple[str, ...]

HASH_DIGITS = 16

BARE_REFERENCE = re.compile(r"\[\]\(ref:([^()\s]+)\)")


@dataclass
class Record:
    fields: dict[str, str] = field(default_factory=dict)
    """The first label is the kind of result."""
    columns: Row = ()
    rows: list[Row] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return next(iter(self.fields), "Result")


def record_of(use: Use) -> Record:
    match result := use.result:
        case Scalar():
            return Record({"Value": _cell(use.cell)})
        case TableResult():
            return _with_grid({"Table": _markdown(result.caption)}, result)
        case ChartResult():
            fields = {"Chart": _markdown(result.caption), "Alt text": escape_markdown(result.alt)}
            return _with_grid(fields, result.data)
        case DerivationResult(lines, caption, definitions):
            fields = {"Derivation": _markdown(caption)}
            if definitions:
                fields["Given"] = "; ".join(map(_math, definitions))
            fields |= _conditions(result.conditions)
            # Unnumbered, so that an inserted step is one new row.
            steps: list[Row] = [
                (_math(f"{left} {right}"), _markdown(reason)) for left, right, reason in lines
            ]
            return Record(fields, ("Step", "Reason"), steps)
        case ClaimResult(statement, verdict, _, finding):
            fields = {"Claim": _markdown(statement), **_conditions(result.conditions)}
            return Record(fields | {"Verdict": verdict, "Finding": _markdown(finding)})
        case FileResult(name, content):
            size = str(len(content))
            return Record(
                {
                    "File": escape_markdown(name),
                    "Bytes": size,
                    "Hash": digest(content)[:HASH_DIGITS],
                }
            )


def _conditions(conditions: Conditions) -> dict[str, str]:
    return {"Conditions": _markdown(conditions.text)} if conditions.is_recorded else {}


def _with_grid(fields: dict[str, str], table: TableResult) -> Record:
    rows = [tuple(map(_cell, row)) for row in table.rows]
    return Record(fields, tuple(map(_markdown, table.columns)), rows)


def _cell(cell: Cell) -> str:
    if cell.kind == "formula":
        return _math(cell.tex)
    return _markdown(cell.text) if cell.kind == "markdown" else escape_markdown(cell.text)


def _math(tex: str) -> str:
    """In the form that GitHub renders, and without the bars that would split a cell."""
    bars = {"|": r"\vert ", r"\|": r"\Vert "}
    tex = re.sub(r"\\.|\|", lambda found: bars.get(found[0], found[0]), tex)
    return f"$`{' '.join(tex.split())}`$"


def _markdown(text: str) -> str:
    line = one_line(text)
    formulas = [(span, _math(span.content)) for span in fragment_spans(line) if span.is_math]
    # Not "Table 3": that number changes when a directive moves.
    line = BARE_REFERENCE.sub(r"[\1](ref:\1)", replace_spans(line, formulas))
    return re.sub(r"(?<!\\)\|", r"\\|", line)
