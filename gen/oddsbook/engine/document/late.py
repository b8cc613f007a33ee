"""A page as the site builder has it in the end. Another plugin may have added to it."""

from collections import defaultdict, deque

from ..errors import AuthorError, BuildError, Place, shortened
from ..pages.reading import Mention, directives_in
from ..pages.scanner import Span
from .model import Document, Page, Part
from .resolving import Findings, Resolver

UNSEEN = (
    "Oddsbook did not see this directive before the build began, "
    "since another plugin made or changed it."
)


def parts_in(text: str, page: Page, document: Document) -> list[Part]:
    """Those that the page had are recognised in order. Any others are resolved now."""
    if text == page.source.body:
        return list(page.parts)
    known: dict[object, deque[Part]] = defaultdict(deque)
    for part in page.parts:
        known[_identity(part.span)].append(part)
    findings, place = Findings(), Place(page.source.path, page.source.first_line)
    resolver, parts = Resolver(page.source.uri, document.labels, findings), []
    for span in document.reader.spans(text):
        if alike := known[_identity(span)]:
            parts.append((alike.popleft() if len(alike) > 1 else alike[0])._replace(span=span))
        elif span.kind != "fault":
            with findings.blaming(place):
                if directives_in(span):
                    raise AuthorError(f"{shortened(span.content)}: {UNSEEN}")
                parts += filter(None, [resolver.part(Mention(span, place, ()))])
    findings.typeset(document.typeset)
    if findings.problems:
        raise BuildError(findings.problems)
    return parts


def _identity(span: Span) -> object:
    return span.kind, span.name, *span.content.split()
