"""A site with every result computed and numbered, and every formula typeset."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..errors import BuildError, Place, Problem
from ..math.katex import Formula, Typesetter
from ..pages.directives import Call, Directive
from ..pages.reading import Reader
from ..pages.scanner import Span
from ..results import Cell, Exhibit, FileResult, Result, Scalar, TableResult
from ..running.outcomes import Outcome, Product
from ..site import PageSource, Site
from .labels import Label, Labels
from .listings import Listing


@dataclass(frozen=True)
class Use:
    """A directive on a page, with what its generator returned."""

    source: PageSource
    place: Place
    directive: Directive
    product: Product

    @cached_property
    def result(self) -> Result:
        result, spec = self.product.result(self.directive.picks), self.directive.spec
        return result.formatted(spec) if spec and isinstance(result, TableResult) else result

    @property
    def cell(self) -> Cell:
        assert isinstance(self.result, Scalar)
        return self.result.formatted(self.directive.spec)


class Code(NamedTuple):
    """Where a generator is defined, in one of the document's listings."""

    script: str
    line: int


class Math(NamedTuple):
    formula: Formula


@dataclass(frozen=True)
class Link:
    label: Label


@dataclass(frozen=True)
class Prose:
    """Markdown that a generator made."""

    text: str
    parts: Sequence["Part"]
    is_block: bool = False


@dataclass(frozen=True)
class Value:
    """A result within a line, or a formula that holds some."""

    shown: Cell | Math | Prose
    calls: Sequence[Call]
    code: Code | None


@dataclass(frozen=True)
class Figure:
    exhibit: Exhibit
    label: Label
    code: Code | None
    prose: Mapping[str, Prose]
    """Each piece of Markdown in the exhibit."""
    math: Mapping[str, Math]
    """Each piece of TeX."""


Content = Math | Link | Value | Figure | FileResult


class Part(NamedTuple):
    """A stretch of Markdown, and what it stands for."""

    span: Span
    place: Place
    content: Content


@dataclass(frozen=True)
class Page:
    source: PageSource
    parts: Sequence[Part]


@dataclass(frozen=True)
class Document:
    site: Site
    pages: Mapping[str, Page]
    """By their paths within the docs folder, in reading order."""
    uses: Sequence[Use]
    outcomes: Mapping[Call, Outcome]
    labels: Labels
    listings: Mapping[str, Listing]
    problems: Sequence[Problem]
    surprises: Sequence[Problem]
    """Claims with a verdict other than the expected one. They have results all the same."""
    reader: Reader
    typeset: Typesetter
    """Has every formula above. It and `reader` also serve for text that a plugin adds later."""

    def raise_errors(self, allow_surprises: bool = False) -> None:
        if self.problems or (self.surprises and not allow_surprises):
            raise BuildError([*self.problems, *self.surprises])

    def contents(self) -> Iterator[Content]:
        return (part.content for page in self.pages.values() for part in page.parts)
