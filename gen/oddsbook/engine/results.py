"""What a generator returned, checked and reduced to plain data that needs no library to show."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .errors import AuthorError
from .numbers import Number, fraction_tex, number_text

Verdict = Literal["proved", "checked", "refuted"]
Prover = Literal["build", "text"]


class Cell(NamedTuple):
    kind: Literal["number", "formula", "text", "markdown"]
    text: str
    tex: str = ""
    """Set where the cell is typeset."""


def number_cell(number: Number, spec: str = "") -> Cell:
    return Cell("number", number_text(number, spec), "" if spec else fraction_tex(number))


@dataclass(frozen=True)
class Scalar:
    cell: Cell | None = None
    """How it is shown without a format, unless that is as the number."""
    number: Number | None = None

    def formatted(self, spec: str) -> Cell:
        if self.number is not None and (spec or not self.cell):
            return number_cell(self.number, spec)
        assert self.cell
        if spec:
            hint = " (try .doit() or .subs())" if self.cell.kind == "formula" else ""
            raise AuthorError(
                f"the format {spec!r} needs a number, not {self.cell.text[:60]!r}{hint}"
            )
        return self.cell


@dataclass(frozen=True)
class TableResult:
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    caption: str


@dataclass(frozen=True)
class ChartResult:
    svg: str
    width: int
    height: int
    caption: str
    alt: str
    data: TableResult


class Conditions(NamedTuple):
    """What a derivation or a claim takes for granted, as a sentence of Markdown."""

    text: str = ""
    is_recorded: bool = False
    """Whether snapshots hold it. Format 1 had no line for what symbols declare of themselves."""


NO_CONDITIONS = Conditions()


class DerivationLine(NamedTuple):
    left: str
    """Up to and including the sign, such as = or <."""
    right: str
    reason: str


@dataclass(frozen=True)
class DerivationResult:
    lines: tuple[DerivationLine, ...]
    caption: str
    definitions: tuple[str, ...]
    conditions: Conditions = NO_CONDITIONS

    @property
    def further_definitions(self) -> tuple[str, ...]:
        """All but one that the derivation opens with."""
        opening = self.lines[: 1 if self.lines[0].left else 2]
        stated = " ".join(side for line in opening for side in line[:2] if side)
        return tuple(tex for tex in self.definitions if tex != stated)


@dataclass(frozen=True)
class ClaimResult:
    statement: str
    verdict: Verdict
    expected: Verdict
    finding: str
    conditions: Conditions = NO_CONDITIONS
    prover: Prover | None = None
    """Set if it is proved."""


@dataclass(frozen=True)
class FileResult:
    name: str
    content: bytes


Exhibit = TableResult | ChartResult | DerivationResult | ClaimResult
Result = Scalar | FileResult | Exhibit

KINDS: dict[type, str] = {
    Scalar: "Value",
    FileResult: "File",
    TableResult: "Table",
    ChartResult: "Chart",
    DerivationResult: "Derivation",
    ClaimResult: "Claim",
}
