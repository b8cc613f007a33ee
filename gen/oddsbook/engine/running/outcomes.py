"""What a worker reports about one call."""

from dataclasses import dataclass, field

from ..pages.directives import Call
from ..results import Result
from .inputs import Inputs, digest

PACKAGE = "chapters"


@dataclass(frozen=True)
class Product:
    result: Result
    origin: tuple[str, int] | None
    """The file and line of the generator."""


@dataclass(frozen=True)
class Outcome:
    product: Product | None = None
    failure: str = ""
    inputs: Inputs = field(default_factory=dict)
    steps: frozenset[str] = frozenset()
    seconds: float | None = None
    """None if it came from the cache."""
    doubts: set[str] = field(default_factory=set)
    """Why it was not kept."""
    altered: set[str] = field(default_factory=set)

    @property
    def fault(self) -> str:
        """The failure's cause and the line that raised it, without the calls that led there."""
        cause, at, lines = self.failure.partition("\nat ")
        return at and cause + at + lines.partition("\n")[0]


def script_of(call: Call) -> str:
    return f"{PACKAGE}.{call.module}"


def cache_key(call: Call) -> str:
    return digest(call.text.encode())
