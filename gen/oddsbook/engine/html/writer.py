"""A document as HTML.

A site builder takes each page's Markdown from `source`, converts it with `extension`, and passes
the whole page to `finish`. Until then a formula is plain text in a span: that is what titles,
anchors, search and other plugins see. Nothing here depends on the order of pages.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never
from urllib.parse import quote

from ..document.labels import Label
from ..document.model import Code, Content, Document, Figure, Link, Math, Page, Part, Prose, Value
from ..errors import shortened
from ..math.katex import Formula
from ..numbers import with_minus_signs
from ..pages.scanner import replace_spans
from ..readable import Readable
from ..results import Cell, FileResult
from .attachments import Attachments
from .code import code_uri
from .exhibits import Addresses, ExhibitWriter
from .markup import cell_html, escape

STAND_IN = re.compile(r'<span data-ob-math="(\d+)">[^<]*</span>')
# Around what `source` put in place of a directive, so that the directive can be put back.
WRAPPED = re.compile(
    r'<span data-ob="(\d+)">.*?</span><!---->|<!--ob (\d+)-->.*?<!--/ob-->', re.DOTALL
)
JINJA = re.compile(r"\{(?=[{%#])")


@dataclass(frozen=True)
class Viewpoint:
    """Where some HTML will stand."""

    url_of: Callable[[str], str]
    """The address from there of a path within the docs folder; nothing for the page itself."""
    prose: Callable[[Prose], str]
    """Generated Markdown as HTML, by that page's own extensions."""


class HtmlWriter:
    def __init__(self, document: Document) -> None:
        document.raise_errors()
        self.document = document
        self.attachments = Attachments(document)
        self._originals: list[str] = []
        self._stand_ins: dict[Formula, str] = {}
        self._typeset: list[str] = []

    def source(self, page: Page) -> str:
        """The page's Markdown with its results in it, readable as it is."""

        def relative(uri: str) -> str:
            return quote(posixpath.relpath(uri, posixpath.dirname(page.source.uri) or "."))

        readable = Readable(
            address=lambda label: f"{relative(label.page)}#{label.anchor}",
            attachment=lambda content: relative(
                next(iter(self.attachments.of(content).values())).uri
            ),
        )
        body = page.source.body
        computed = (part for part in page.parts if _is_rewritten(part, body))
        return replace_spans(
            body, [(p.span, self._wrapped(p, body, readable.part(p, body))) for p in computed]
        )

    def restore(self, source: str) -> str:
        """Undoes `source`, and keeps what other plugins have done since."""
        return WRAPPED.sub(lambda found: self._originals[int(found[1] or found[2])], source)

    def html(self, content: Content, view: Viewpoint, may_link: bool = True) -> str:
        match content:
            case Math():
                return self._stand_in(content)
            case Value(shown, calls, code):
                if isinstance(shown, Prose):  # It may hold links, so none can go around it.
                    return view.prose(shown)
                html = cell_html(shown) if isinstance(shown, Cell) else self.html(shown, view)
                if not code or not may_link:
                    return html
                title = f"Computed by {escape(', '.join(shortened(call.text) for call in calls))}"
                return f'<a class="ob-value" href="{_code(code, view)}" title="{title}">{html}</a>'
            case Link(label):
                return f'<a href="{address(label, view)}">{title_html(label)}</a>'
            case FileResult(name):
                href = escape(view.url_of(self.attachments.of(content)["file"].uri))
                return f'<a href="{href}" download="{name}">{name}</a>'
            case Figure():
                return self._figure(content, view)
            case _:
                assert_never(content)

    def text(self, content: Content | Prose | Cell) -> str:
        """For where HTML cannot go, such as an attribute."""
        match content:
            case Math(formula):
                return self.document.typeset[formula].text
            case Value():
                return self.text(content.shown)
            case Cell():
                return with_minus_signs(content.text) if content.kind == "number" else content.text
            case Prose():
                return self.attachments.plain(content)
            case Link() | Figure():
                return content.label.title
            case FileResult(name):
                return name
            case _:
                assert_never(content)

    def finish(self, output: str) -> str:
        return STAND_IN.sub(lambda found: self._typeset[int(found[1])], output)

    def _wrapped(self, part: Part, body: str, markdown: str) -> str:
        number, (start, end) = len(self._originals), part.span[1:3]
        self._originals.append(body[start:end])
        markdown = JINJA.sub("{ ", markdown)  # Or mkdocs-macros would take it for its own.
        if part.span.kind != "block":
            return f'<span data-ob="{number}">{markdown}</span><!---->'
        margin = re.sub(r"[^>\t]", " ", body[body.rfind("\n", 0, start) + 1 : start])
        return f"<!--ob {number}-->\n\n{markdown}\n\n<!--/ob-->".replace("\n", f"\n{margin}")

    def _stand_in(self, math: Math) -> str:
        if math.formula not in self._stand_ins:
            typeset = self.document.typeset[math.formula]
            span = f'<span data-ob-math="{len(self._typeset)}">{escape(typeset.text)}</span>'
            self._stand_ins[math.formula] = span
            self._typeset.append(typeset.html)
        return self._stand_ins[math.formula]

    def _figure(self, figure: Figure, view: Viewpoint) -> str:
        files = self.attachments.of(figure)
        addresses = Addresses(
            code=_code(figure.code, view) if figure.code else "",
            csv_name=files["csv"].name if "csv" in files else "",
            **{kind: escape(view.url_of(file.uri)) for kind, file in files.items()},
        )
        return ExhibitWriter(
            figure.label,
            addresses,
            inline=lambda text: view.prose(figure.prose[text]),
            math=lambda tex: self.html(figure.math[tex], view),
        ).write(figure.exhibit)


def address(label: Label, view: Viewpoint) -> str:
    return escape(f"{view.url_of(label.page)}#{label.anchor}")


def title_html(label: Label) -> str:
    return f'<span class="ob-title">{escape(label.title)}</span>'


def _code(code: Code, view: Viewpoint) -> str:
    return escape(f"{view.url_of(code_uri(code.script))}#L-{code.line}")


def _is_rewritten(part: Part, body: str) -> bool:
    """Typed math is readable as it is, and so is left for other plugins to fill in."""
    if isinstance(part.content, Link):  # Only a whole link can be wrapped.
        return body[part.span.start] == "[" and body[part.span.end - 1] == ")"
    return not isinstance(part.content, Math)
