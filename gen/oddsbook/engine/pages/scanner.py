"""Where a page has math, directives and links by name, and where it only shows them as code."""

import re
from collections.abc import Iterator

from ..errors import shortened
from . import lookalikes
from .citations import parse_citation
from .fences import fence
from .lookalikes import Reading
from .spans import Span, line_at
from .syntax import Syntax
from .tokens import CONTAINER_MARKS, FENCE, LIST_MARK, TO_NEXT_EDGE, TOKEN, TRIGGER

Token = re.Match[str]

NUMBERED = {"align", "alignat", "equation", "gather"}
ENVIRONMENTS = re.compile(
    r"(?:fl|xx?)?align(?:ed)?(?:at)?|equation|gather(?:ed)?|eqnarray|multline|split|displaymath"
    r"|d?array|[dr]*cases|(?:small|[pbBvV])?matrix|CD"
)
ITEM = re.compile(rf"^[ \t>]*{LIST_MARK}", re.MULTILINE)
MARGIN = re.compile(CONTAINER_MARKS)
HEADING_OR_ROW = re.compile(r"[ \t>]*[#|]")
CELL_BORDER = re.compile(r"[\d.,]+\w* ?\|[^|\\]*|\|[^|\\]*|[^|\\]*\|")
TABLE_RULE = re.compile(r"^[ \t>]*\|?[ :]*-[ :-]*\|[ :|-]*$", re.MULTILINE)
PLAIN_LINK_TEXT = re.compile(r"\[[^\[\]\\$`<>{\n]*\Z")
NEARLY_DIRECTIVE = re.compile(r"(?i)\s*gen\s*[:;]?\s*\w+(\.\w+)+\s*\(")
FAULTS = {
    "stray": r"\gen{…} works only in math; in prose write `gen: …`",
    "mixed": r"`gen: …` works only in prose; in math write \gen{…}",
}
UNCLOSED = (
    "it is not closed before the next blank line or backtick, which only a math fence may hold"
)
DIRECTIVE = "a directive is written `gen: script.function()`"
PLAIN = Syntax()


def scan(text: str, syntax: Syntax = PLAIN) -> Iterator[Span]:
    """Spans in order. Those in indented code are among them: see `IndentedCode`."""
    return Scanner(text, syntax).spans()


class Scanner:
    def __init__(self, text: str, syntax: Syntax) -> None:
        self._text, self._syntax = text, syntax
        self._position = self._alt_end = 0
        self._unclosed: set[str] = set()

    def spans(self) -> Iterator[Span]:
        text = self._text
        while trigger := TRIGGER.search(text, self._position):
            start = trigger.start()
            self._position = start + 1
            span = None
            if text.startswith(("```", "~~~"), start) and (opening := self._fence_at(start)):
                self._position = opening.end()
                span = fence(text, opening, self._unclosed)
            elif token := TOKEN.match(text, start):
                self._position = token.end()
                span = self._read(token)
            if span:
                self._position = max(self._position, span.end)
                if start >= self._alt_end or span.kind == "inline":
                    yield span

    def _fence_at(self, start: int) -> Token | None:
        opening = FENCE.match(self._text, self._text.rfind("\n", 0, start) + 1)
        return opening if opening and opening.start("bar") == start else None

    def _read(self, token: Token) -> Span | None:
        match name := str(token.lastgroup):
            case "dollar" | "dollars" | "round" | "square" | "ticked":
                return self._math(token, name)
            case "environment":
                return self._environment(token)
            case "code":
                return self._code(token)
            case "link" | "definition":
                return self._link(token, token[f"in_{name}"])
            case "cite":
                return self._citation(token)
            case "verbatim":
                self._pass_verbatim(token)
            case "image":
                self._alt_end = token.end("alt")
        return self._oddity(token, name)

    def _math(self, token: Token, name: str) -> Span | None:
        start, end = token.span()
        content, reading = token[f"in_{name}"], self._reading(token, name)
        if reading == "prose":
            self._position = start + (1 if name in ("dollar", "ticked") else 2)
            return None
        if reading == "doubtful":
            fix = (
                "remove the spaces inside it" if name == "dollar" else "put it on a line of its own"
            )
            return _notice(token, f"{shortened(token[0], 40)} is shown as typed; for math, {fix}")
        tex = (self._unquoted(start, content) if "\n" in content else content).strip()
        tex += " " * (content != content.rstrip() and bool(re.search(r"(?<!\\)(\\\\)*\\\Z", tex)))
        if name in ("dollars", "square"):
            return Span("display", start, end, tex, "", reading == "likely")
        return Span("math", start, end, tex, "", reading == "likely")

    def _reading(self, token: Token, name: str) -> Reading:
        text, content, (start, end) = self._text, token[f"in_{name}"], token.span()
        if name in self._syntax.unused or content.isspace():
            return "prose"
        if name == "dollars":
            return lookalikes.between_double_dollars(content, self._stands_alone(start, end))
        if name == "square":
            return lookalikes.between_brackets(content, self._stands_alone(start, end))
        if self._leaves_its_block(start, content) or ("|" in content and self._leaves_cell(token)):
            return "prose"
        if name != "dollar":
            return "math"
        if self._syntax.allows_padding and content.strip() != content:
            return "math"
        return lookalikes.between_dollars(content, text[start - 1 : start], text[end : end + 30])

    def _environment(self, token: Token) -> Span | None:
        start, name, depth, end = token.start(), token["name"].removesuffix("*"), 1, token.end()
        while depth and (edge := TO_NEXT_EDGE.match(self._text, end)):
            depth, end = depth + (1 if edge["edge"] == "begin" else -1), edge.end()
        if "environment" in self._syntax.unused or not ENVIRONMENTS.fullmatch(name):
            return _notice(token, f"{token[0]} is shown as typed, since it is not math")
        if depth:
            return _notice(token, f"{token[0]} is shown as typed: {UNCLOSED}")
        tex = self._unquoted(start, self._text[start:end])
        return Span("display", start, end, tex, "", name not in NUMBERED and r"\gen" not in tex)

    def _code(self, token: Token) -> Span | None:
        start, end = token.span()
        code = token["in_code"] or ""
        if self._leaves_its_block(start, code):
            self._position = token.end("run")
        # Other sites have `gen: 5`, and prose about directives has a bare `gen:`.
        elif code.startswith("gen:") and re.search(r"\(|[^\W\d]\.[^\W\d]", code):
            return Span("inline", start, end, self._unquoted(start, code).removeprefix("gen:"))
        elif NEARLY_DIRECTIVE.match(code) or re.match(r"gen: *[^\W\d]", code):
            return _notice(token, f"{shortened(token[0], 50)} is shown as code; {DIRECTIVE}")
        elif self._syntax.is_mathjax and code.startswith("#!math "):
            return Span("math", start, end, code.removeprefix("#!math "))
        return None

    def _link(self, token: Token, target: str) -> Span | None:
        """The whole link if its text is plain. Else other spans may lie in that."""
        if not target.startswith("ref:"):
            return None
        start, end = token.span()
        opening = PLAIN_LINK_TEXT.search(self._text, max(0, start - 200), start)
        if opening and token["link"] and self._text.startswith(")", end):
            start, end = opening.start(), end + 1
        return Span("ref", start, end, target.removeprefix("ref:"))

    def _citation(self, token: Token) -> Span | None:
        content = self._unquoted(token.start(), token["in_cite"])
        # With a definition, [@name] is a link.
        if (
            self._syntax.has_citations
            and parse_citation(content)
            and (f"\n{token[0]}: " not in self._text)
        ):
            return Span("cite", *token.span(), content)
        self._position = token.start() + 1
        return None

    def _oddity(self, token: Token, name: str) -> Span | None:
        """What was meant as math or a directive, surely or perhaps."""
        if name == "eqref":
            return Span("eqref", *token.span(), token[0])
        if name in FAULTS:
            return Span("fault", *token.span(), FAULTS[name])
        if name == "raw":
            return _notice(token, f"{token[0]} is shown as typed; for math, put it between $ signs")
        if name == "unticked":
            return _notice(token, f"gen{token[0]}…) is shown as typed; {DIRECTIVE}")
        if name == "unclosed" and re.match(
            r"[ \t>]*\$\$\s*(?:$|\\)", line_at(self._text, token.start())
        ):
            return _notice(token, f"$$ is shown as typed: {UNCLOSED}")
        return None

    def _pass_verbatim(self, token: Token) -> None:
        """Go on after a comment, or an element such as <pre>."""
        text, closing = self._text, f"</{token['tag'].lower()}" if token["tag"] else "-->"
        found = closing not in self._unclosed and re.compile(f"(?i){closing}").search(
            text, token.end()
        )
        if not found:
            self._unclosed.add(closing)
            return
        # One that starts in indented code, or within a line, cannot outlast its block.
        is_block = token.start() - text.rfind("\n", 0, token.start()) <= 4
        if token["tag"] or is_block or not re.search(r"\n\n\S", text[token.end() : found.start()]):
            self._position = found.end()

    def _stands_alone(self, start: int, end: int) -> bool:
        text = self._text
        is_first = MARGIN.fullmatch(text, text.rfind("\n", 0, start) + 1, start)
        return bool(is_first) and not text[end : end + 80].partition("\n")[0].strip()

    def _leaves_its_block(self, start: int, content: str) -> bool:
        """Whether two marks that look like a pair lie in different list items or rows."""
        if "\n" not in content:
            return False
        if HEADING_OR_ROW.match(line_at(self._text, start)) or re.search(r"\n[ \t>]*#", content):
            return True
        # In a plain paragraph, a line that starts with a sign starts no list.
        block = self._text[self._text.rfind("\n\n", 0, start) + 1 : start]
        return bool(ITEM.search(content, 1) and ITEM.search(block))

    def _leaves_cell(self, token: Token) -> bool:
        if not token["dollar"] or not CELL_BORDER.fullmatch(token["in_dollar"]):
            return False
        text, start = self._text, token.start()
        block_end = text.find("\n\n", start)
        block = text[text.rfind("\n\n", 0, start) + 1 : block_end if block_end > 0 else None]
        return bool(TABLE_RULE.search(block) or line_at(text, start).lstrip().startswith("|"))

    def _unquoted(self, start: int, content: str) -> str:
        """Without the marks of the blockquote that it runs through."""
        line = line_at(self._text, start)
        depth = line[: len(line) - len(line.lstrip(" \t>-*+0123456789."))].count(">")
        return re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}", "\n", content) if depth else content


def _notice(token: Token, cause: str) -> Span:
    return Span("notice", *token.span(), cause)
