"""A page's spans, each with its place and the directives that it holds."""

import contextlib
import re
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import AuthorError, Place, Problem
from ..site import PageSource, Site
from .directives import Directive, parse_directive
from .includes import SNIPPETS, expanded
from .indented import IndentedCode
from .scanner import PLAIN, scan
from .spans import Span
from .syntax import Syntax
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
    text: str
    """Its body, with any files that it includes."""
    mentions: list[Mention]
    problems: list[Problem]
    notices: list[Problem]
    title: "ScannedPage | None"
    """The one in its front matter, if that holds a directive."""


class Reader:
    def __init__(self, site: Site) -> None:
        self.syntax = Syntax.of(site.extensions, bool(site.bibliography))
        self._site, self._indented = site, IndentedCode(site.extensions)

    def spans(self, text: str) -> list[Span]:
        return self._indented.live_spans(text, list(scan(text, self.syntax)))

    def read(self, source: PageSource) -> ScannedPage:
        text, origins = self._with_includes(source)
        title = self.read(source.title) if source.title else None
        page = ScannedPage(source, text, [], [], [], title)
        index = position = 0
        place = origins.get(0) or Place(source.path, source.first_line)
        for span in self.spans(text):
            if lines := text.count("\n", position, span.start):
                index += lines
                place = origins.get(index) or Place(source.path, source.first_line + index)
            position = span.start
            if span.kind == "notice":
                # The first on a line is enough.
                if not page.notices or page.notices[-1].place != place:
                    page.notices.append(Problem(place, span.content))
                continue
            try:
                page.mentions.append(Mention(span, place, directives_in(span)))
            except AuthorError as error:
                page.problems.append(Problem(place, str(error)))
        return page

    def _with_includes(self, source: PageSource) -> tuple[str, dict[int, Place]]:
        options = self._site.extensions.get(SNIPPETS)
        if options is not None and ("8<" in source.body or options.get("auto_append")):
            with contextlib.suppress(OSError, ValueError):  # The site builder will report it.
                return expanded(source, options, self._site.root)
        return source.body, {}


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


def fragment_spans(markdown: str, syntax: Syntax = PLAIN) -> list[Span]:
    """The math, links and citations in generated Markdown. A directive there is only text."""
    if not re.search(r"[$\\@]|ref:", markdown):
        return []
    spans = scan(markdown, Syntax(syntax.has_citations))
    return [span for span in spans if span.is_math or span.kind in ("ref", "eqref", "cite")]
