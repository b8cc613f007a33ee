"""The released book from an empty cache, on this engine and on its own."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from oddsbook.scaffold import BOOK

from .builds import Cost, build
from .measure import Comparison
from .released import RELEASE, REPOSITORY, released


def comparisons() -> Iterator[Comparison]:
    with released() as old:
        # Apart, since watching memory takes time, and more of it for more processes.
        times = [_cost(engine, old, False).seconds for engine in (REPOSITORY, old)]
        sizes = [_cost(engine, old, True).megabytes for engine in (REPOSITORY, old)]
    yield Comparison("The book from an empty cache", RELEASE, *times, target=1)
    yield Comparison("Its peak memory", RELEASE, *sizes, target=1, unit="MB")


def _cost(engine: Path, content: Path, watch_memory: bool) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        for part in (*BOOK, "gen/hooks.py"):
            copy = shutil.copytree if (content / part).is_dir() else shutil.copyfile
            copy(content / part, Path(scratch, part))
        return build(Path(scratch), watch_memory=watch_memory, engine=engine)
