"""Where a page has math, directives and links by name, and where it only shows them as code."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .tokens import LIST_MARK, TOKEN


class Span(NamedTuple):
    kind: Literal["math", "display", "inline", "block", "ref", "code", "fault"]
    """Inline and display math, inline and block directives, a link by name, any other fence."""
    start: int
    end: int
    content: str = ""
    name: str = ""
    """What follows `gen` on a fence's first line."""

    @property
    def is_math(self) -> bool:
        return self.kind in ("math", "display")


MATH_GROUPS: dict[str, Literal["math", "display"]] = {
    "ticked": "math",
    "dollar": "math",
    "round": "math",
    "dollars": "display",
    "square": "display",
    "environment": "display",
}
ITEM = re.compile(rf"^[ \t>]*{LIST_MARK}", re.MULTILINE)
HEADING_OR_ROW = re.compile(r"[ \t>]*[#|]")
PLAIN_LINK_TEXT = re.compile(r"\[[^\[\]\\$`<>{\n]*\Z")
PRICE_IN_CELL = re.compile(r"[\d.,]+\w* \| ")


def scan(text: str) -> Iterator[Span]:
    """Spans in order. Those in indented code are among them: see `IndentedCode`."""
    position = alt_end = 0
    unclosed: set[str] = set()  # Closing marks that were sought in vain, to the end of the page.
    while token := TOKEN.search(text, position):
        position = token.end()
        span = None
        if token["fence"]:
            span = _fence(text, token, unclosed)
            position = span.end if span else position
        elif token["verbatim"]:
            position = _after_verbatim(text, token, unclosed)
        elif token["alt"] is not None:
            alt_end = token.end("alt")
        elif _leaves_its_block(text, token):
            position = token.start() + len(token["run"] or "$")
        else:
            span = _inline(text, token) or _fault(text, token)
        if span and not (span.start < alt_end and span.is_math):
            yield span


def _after_verbatim(text: str, token: re.Match[str], unclosed: set[str]) -> int:
    """Where scanning goes on after a comment, or an element such as <pre>."""
    closing = f"</{token['tag'].lower()}" if token["tag"] else "-->"
    found = closing not in unclosed and re.compile(f"(?i){closing}").search(text, token.end())
    if not found:
        unclosed.add(closing)
        return token.end()
    # One that starts in indented code, or within a line, cannot outlast its block.
    is_block = token.start() - text.rfind("\n", 0, token.start()) <= 4
    outlasts = not is_block and re.search(r"\n\n\S", text[token.end() : found.start()])
    return token.end() if outlasts and not token["tag"] else found.end()


def _leaves_its_block(text: str, token: re.Match[str]) -> bool:
    """Whether two marks that look like a pair lie in different list items, rows or cells."""
    content = token["code"] or token["dollar"] or token["round"] or token["ticked"] or ""
    if "\n" not in content and not (token["dollar"] and PRICE_IN_CELL.match(content)):
        return False
    if HEADING_OR_ROW.match(_line_at(text, token.start())) or re.search(r"\n[ \t>]*#", content):
        return True
    # In a plain paragraph, a line that starts with a sign starts no list.
    block = text[text.rfind("\n\n", 0, token.start()) + 1 : token.start()]
    return bool(ITEM.search(content, 1) and ITEM.search(block))


def _inline(text: str, token: re.Match[str]) -> Span | None:
    start, end = token.span()
    for group, kind in MATH_GROUPS.items():
        if token[group] and token[group].strip():
            return Span(kind, start, end, _unquoted(text, token, group).strip())
    if token["code"] and token["code"].startswith("gen:") and _holds_call(token["code"]):
        return Span("inline", start, end, _unquoted(text, token, "code").removeprefix("gen:"))
    target = token["destination"] or token["target"] or ""
    return _link(text, token, target.removeprefix("ref:")) if target.startswith("ref:") else None


def _link(text: str, token: re.Match[str], name: str) -> Span:
    """The whole link if its text is plain. Else other spans may lie in that, and it is left out."""
    start, end = token.span()
    opening = PLAIN_LINK_TEXT.search(text, max(0, start - 200), start)
    if opening and token["destination"] and text.startswith(")", end):
        return Span("ref", opening.start(), end + 1, name)
    return Span("ref", start, end, name)


def _fault(text: str, token: re.Match[str]) -> Span | None:
    """What was surely meant as math or a directive, and would be published as typed."""
    if token["stray"]:
        cause = r"\gen{…} works only in math; in prose write `gen: …`"
    elif token["mixed"]:
        cause = r"`gen: …` works only in prose; in math write \gen{…}"
    elif token["unclosed"] and re.match(r"[ \t>]*\$\$\s*(?:$|\\)", _line_at(text, token.start())):
        cause = "this $$ is not closed before the next blank line or backtick"
    else:
        return None
    return Span("fault", token.start(), token.end(), cause)


def _holds_call(code: str) -> bool:
    """A bare `gen:` is prose about directives."""
    return bool(code.removeprefix("gen:").strip())


def _line_at(text: str, index: int) -> str:
    end = text.find("\n", index)
    return text[text.rfind("\n", 0, index) + 1 : end if end >= 0 else len(text)]


def _unquoted(text: str, token: re.Match[str], group: str) -> str:
    """A group's text, without the marks of the blockquote that it runs through."""
    content = token[group]
    if "\n" not in content:
        return content
    line = _line_at(text, token.start())
    depth = line[: len(line) - len(line.lstrip(" \t>-*+0123456789."))].count(">")
    return re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}", "\n", content)


def _fence(text: str, opening: re.Match[str], unclosed: set[str]) -> Span | None:
    prefix, bar = opening["prefix"], opening["bar"]
    language, name = re.findall(r"(\S*)\s*(.*)", opening["info"].strip())[0]
    margin = re.compile(rf"[ \t>]{{0,{len(prefix)}}}")
    is_nested = len(prefix.expandtabs(4)) >= 4
    # Any other fence must close just as Markdown's own parser requires.
    closing = re.compile(rf"\s*{bar}+\s*" if language in ("gen", "math") else rf"{bar}\s*")
    start, position = opening.start("bar"), opening.end()
    lines: list[str] = []
    search = f"{prefix}{closing.pattern}"
    while position < len(text) and search not in unclosed:
        line = _line_at(text, position + 1)
        position += len(line) + 1
        content = margin.sub("", line, count=1)
        if is_nested and content.strip() and content == line:
            break  # The container has ended.
        if closing.fullmatch(content):
            body = "\n".join(lines).strip()
            if language == "gen":
                return Span("block", start, position, body, name)
            return Span("display" if language == "math" else "code", start, position, body)
        lines.append(content)
    else:
        unclosed.add(search)
    if language in ("gen", "math"):
        return Span("fault", start, opening.end(), f"this {language} fence is never closed")
    return None


def replace_spans(text: str, replacements: list[tuple[Span, str]]) -> str:
    pieces, position = [], 0
    for span, replacement in replacements:
        pieces += [text[position : span.start], replacement]
        position = span.end
    return "".join([*pieces, text[position:]])
