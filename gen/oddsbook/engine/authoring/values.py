"""Text and files, as a generator builds them, and what all of its values are asked."""

import json
import re
from functools import lru_cache
from typing import Any

from ..errors import AuthorError


class Markdown(str):
    """Text to be read as Markdown, where a plain string would be shown as typed."""


class DataFile:
    """A file to publish with the site. `content` is bytes, or is written as JSON."""

    def __init__(self, name: str, content: Any) -> None:
        if not re.fullmatch(r"\w[\w.-]{0,99}", require_text(name, "a file's name"), re.ASCII):
            raise AuthorError(f"a DataFile needs a plain file name such as odds.json, not {name!r}")
        self.name = name
        if not isinstance(content, bytes):
            content = json.dumps(content, separators=(",", ":"), allow_nan=False).encode()
        self.content: bytes = content


def is_from(value: object, library: str) -> bool:
    """Whether a library defines the value's type, asked without importing that library."""
    kind: type = type(value)
    return library in _lineage(kind)


def is_a(value: object, library: str, *names: str) -> bool:
    """Like `isinstance`, without importing the library."""
    kind: type = type(value)
    return not _lineage(kind).get(library, set()).isdisjoint(names)


@lru_cache(maxsize=256)
def _lineage(kind: type) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for base in kind.__mro__:
        # A class made at run time, such as SymPy's Function("P"), may have None for its module.
        names.setdefault(str(base.__module__).partition(".")[0], set()).add(base.__name__)
    return names


def require_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise AuthorError(f"{what} must be a string, not {type(value).__name__}")
    try:
        # The round trip also sheds any subclass, which only the worker could import.
        return value.encode().decode()
    except UnicodeError:
        raise AuthorError(f"{what} is not valid Unicode: {value[:60]!a}") from None
