"""Faults in a site, worded for its author."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches


class AuthorError(ValueError):
    """A cause that needs no traceback. Whoever catches it adds the place."""


@dataclass(frozen=True, order=True)
class Place:
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    cause: str
    root: str = ""
    """Set where one fault in a script can fail many directives, and the same for them all."""

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}".replace("\n", "\n    ")


class BuildError(Exception):
    """Every problem that one run found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        alike: dict[object, list[Problem]] = defaultdict(list)
        for problem in sorted(set(problems)):
            alike[problem.root or problem].append(problem)
        self.problems = [_merged(*group) for group in alike.values()]
        heading = f"Oddsbook found {counted(len(self.problems), 'error')}:"
        super().__init__("\n".join([heading, *map(str, self.problems)]))


def _merged(first: Problem, *others: Problem) -> Problem:
    if not others:
        return first
    places = listed(sorted({other.place for other in others}))
    also = f"It also fails {counted(len(others), 'other directive')}, at {places}."
    return Problem(first.place, f"{first.cause}\n{also}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[object], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more


def did_you_mean(name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name, sorted(known), n=1, cutoff=0.5)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def shortened(text: str, length: int = 100) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"
