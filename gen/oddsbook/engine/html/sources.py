"""The HTML of citations, and of a page's list of sources."""

import re
from collections.abc import Sequence

from ..document.bibliography import Source
from ..document.model import Citation
from .markup import escape


def anchor(source: Source) -> str:
    return "source-" + re.sub(r"[^\w.:-]", lambda odd: f"_{ord(odd[0]):x}", source.key)


def citation_html(citation: Citation, page_url: str, may_link: bool) -> str:
    def linked(source: Source, name: str) -> str:
        href = f"{page_url}#{anchor(source)}" if citation.page else source.url
        title = escape(source.title)
        link = f'<a class="ob-cite" href="{escape(href)}" title="{title}">{name}</a>'
        return link if href and may_link else name

    return citation.worded(escape, linked)


def sources_html(sources: Sequence[Source]) -> str:
    def entry(source: Source) -> str:
        opening, title, details = map(escape, source.sentences)
        url = escape(source.url)
        link = f'<a href="{url}">{url}</a>' if url else ""
        parts = filter(None, [opening, title and f"<cite>{title}</cite>", details, link])
        return f'<li id="{anchor(source)}">{" ".join(parts)}</li>'

    entries = "\n".join(map(entry, sources))
    return f'<ul class="ob-sources">\n{entries}\n</ul>'
