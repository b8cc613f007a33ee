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
        ours, theirs = (_cost(engine, old) for engine in (REPOSITORY, old))
    work = "The book from an empty cache"
    yield Comparison(work, RELEASE, ours.seconds, theirs.seconds, target=1)
    yield Comparison("Its peak memory", RELEASE, ours.megabytes, theirs.megabytes, 1, unit="MB")


def _cost(engine: Path, content: Path) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        for part in (*BOOK, "gen/hooks.py"):
            copy = shutil.copytree if (content / part).is_dir() else shutil.copyfile
            copy(content / part, Path(scratch, part))
        return build(Path(scratch), watch_memory=True, engine=engine)
