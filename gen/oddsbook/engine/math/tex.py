"""Reading just enough of TeX's structure."""

import re
from collections.abc import Iterator

TOKEN = re.compile(r"%[^\n]*|\\(?:[a-zA-Z@]+|.)|[{}&]", re.DOTALL)
ARGUMENT = re.compile(r"\s*(\\(?:[a-zA-Z@]+|.)|.)", re.DOTALL)
OPTION = re.compile(r"\s*\[([^\]]*)\]")


def tokens(tex: str, start: int = 0) -> Iterator[tuple[re.Match[str], int]]:
    """Commands, braces and ampersands outside comments, each with the braces open after it."""
    depth = 0
    for token in TOKEN.finditer(tex, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[0][0] != "%":
            yield token, depth


def argument(tex: str, start: int) -> tuple[str, int]:
    """A group's content or a single token, and where it ends. If unclosed, it is all the rest."""
    if not (first := ARGUMENT.match(tex, start)):
        return "", len(tex)
    if first[1] != "{":
        return first[1], first.end()
    end = next((token.end() for token, depth in tokens(tex, first.start(1)) if not depth), None)
    return (tex[first.end() : end - 1], end) if end else (tex[first.end() :], len(tex))


def option(tex: str, start: int) -> tuple[str | None, int]:
    found = OPTION.match(tex, start)
    return (found[1], found.end()) if found else (None, start)


def spliced(tex: str, edits: list[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        tex = tex[:start] + new + tex[end:]
    return tex
