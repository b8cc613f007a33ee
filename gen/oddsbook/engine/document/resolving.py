"""What each span of one page stands for."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import dedent

from ..errors import AuthorError, Place, Problem
from ..math import formulas
from ..math.katex import Formula, Typesetter
from ..pages.reading import Mention, fragment_spans, one_line
from ..pages.scanner import Span
from ..results import Cell, Exhibit, FileResult, Scalar
from . import exhibits
from .labels import Labels
from .model import Code, Content, Figure, Link, Math, Part, Prose, Use, Value


@dataclass
class Findings:
    """What is wrong so far, and the formulas that have yet to be typeset."""

    problems: list[Problem] = field(default_factory=list)
    formulas: list[tuple[Place, Formula]] = field(default_factory=list)

    @contextlib.contextmanager
    def blaming(self, place: Place, subject: str = "", root: str = "") -> Iterator[None]:
        try:
            yield
        except AuthorError as error:
            self.problems.append(Problem(place, f"{subject}{error}", root))

    def typeset(self, typesetter: Typesetter) -> None:
        typesetter.prepare(formula for _, formula in self.formulas)
        self.problems += [
            Problem(place, typesetter.complaint(formula))
            for place, formula in self.formulas
            if typesetter[formula].error
        ]


@dataclass
class Resolver:
    page: str
    labels: Labels
    findings: Findings

    def part(
        self, mention: Mention, uses: Sequence[Use] = (), code: Code | None = None
    ) -> Part | None:
        """Nothing if there is a problem, which is then among the findings."""
        span, place, _ = mention
        try:
            content = self._result(mention, uses, code) if uses else self._typed(span, place)
        except AuthorError as error:
            self.findings.problems.append(Problem(place, str(error)))
            return None
        return Part(span, place, content) if content else None

    def _typed(self, span: Span, place: Place) -> Content | None:
        if span.is_math:
            return self._math(formulas.span_formula(span), place)
        label = self.labels.find(span.content, self.page)
        return Link(label) if label else None

    def _result(self, mention: Mention, uses: Sequence[Use], code: Code | None) -> Content:
        result = uses[0].result
        if isinstance(result, FileResult):
            return result
        if isinstance(result, Scalar):
            shown = self._shown([use.cell for use in uses], mention.span, mention.place)
            return Value(shown, [use.directive.call for use in uses], code)
        return self._figure(result, mention, code)

    def _shown(self, cells: Sequence[Cell], span: Span, place: Place) -> Cell | Math | Prose:
        if span.is_math:
            return self._math(formulas.span_formula(span, cells), place)
        (cell,) = cells
        if cell.tex:
            return self._math(Formula(cell.tex, span.kind == "block"), place)
        if cell.kind != "markdown":
            return cell
        return self._prose(cell.text, place, span.kind == "block" and "\n" in cell.text.strip())

    def _figure(self, exhibit: Exhibit, mention: Mention, code: Code | None) -> Figure:
        place = mention.place
        prose = {text: self._prose(text, place) for text in dict.fromkeys(exhibits.prose(exhibit))}
        math = {
            tex: self._math(Formula(tex), place) for tex in dict.fromkeys(exhibits.tex(exhibit))
        }
        return Figure(exhibit, self.labels.of(self.page, mention), code, prose, math)

    def _prose(self, markdown: str, place: Place, is_block: bool = False) -> Prose:
        text = (
            dedent("\n".join(markdown.splitlines())).strip("\n") if is_block else one_line(markdown)
        )
        parts = (self.part(Mention(span, place, ())) for span in fragment_spans(text))
        return Prose(text, list(filter(None, parts)), is_block)

    def _math(self, formula: Formula, place: Place) -> Math:
        self.findings.formulas.append((place, formula))
        return Math(formula)
