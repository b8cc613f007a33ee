"""A page's spans, each with its place and the directives that it holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import AuthorError, Place, Problem
from ..site import PageSource
from .directives import Directive, parse_directive
from .indented import IndentedCode
from .scanner import Span, scan
from .tokens import GEN

# Other commands are matched too, so that the line break in `\\gen` hides no directive.
IN_MATH = re.compile(rf"{GEN}|\\.")
NAME = re.compile(r"\w[\w.-]*")


class Mention(NamedTuple):
    span: Span
    place: Place
    directives: tuple[Directive, ...]


@dataclass(frozen=True)
class ScannedPage:
    source: PageSource
    mentions: list[Mention]
    problems: list[Problem]


class Reader:
    def __init__(self, extensions: Mapping[str, Mapping[str, Any]]) -> None:
        self._indented = IndentedCode(extensions)

    def spans(self, text: str) -> list[Span]:
        return self._indented.live_spans(text)

    def read(self, source: PageSource) -> ScannedPage:
        page = ScannedPage(source, [], [])
        line, position = source.first_line, 0
        for span in self.spans(source.body):
            line += source.body.count("\n", position, span.start)
            position = span.start
            place = Place(source.path, line)
            try:
                page.mentions.append(Mention(span, place, directives_in(span)))
            except AuthorError as error:
                page.problems.append(Problem(place, str(error)))
        return page


def directives_in(span: Span) -> tuple[Directive, ...]:
    if span.kind == "fault":
        raise AuthorError(span.content)
    if span.name and not NAME.fullmatch(span.name):
        raise AuthorError(
            f"{span.name!r} cannot name a result. A name is one word, such as short-matches; "
            "the call goes on the next line."
        )
    if span.kind in ("inline", "block"):
        return (parse_directive(span.content),)
    if span.is_math and r"\gen" in span.content:
        calls = (found["call"] for found in IN_MATH.finditer(span.content))
        return tuple(parse_directive(call) for call in calls if call is not None)
    return ()


def one_line(markdown: str) -> str:
    return " ".join(markdown.splitlines()).strip()


def fragment_spans(markdown: str) -> list[Span]:
    """The math and links in generated Markdown. A directive there is only text."""
    if not re.search(r"[$\\]|ref:", markdown):
        return []
    return [span for span in scan(markdown) if span.is_math or span.kind == "ref"]
