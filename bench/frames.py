"""A cold build of a 10,000-row frame, beside the same rows as a Table in the first release."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from .builds import ODDSBOOK, build, medians, write_site
from .measure import Comparison
from .released import released

ROWS = 10_000
SCRIPT = f"""
from oddsbook import Table
COLUMNS = ["game", "deck", "turns", "score", "share"]
ROWS = [(n, f"deck {{n % 7}}", n % 31, n * 37 % 1000 / 8, 1 / (n + 3)) for n in range({ROWS})]
"""
PANDAS = "import pandas\nFRAME = pandas.DataFrame(ROWS, columns=COLUMNS)\n"
TABLES = {
    "a Table of the frame's rows": (PANDAS, "Table(FRAME.columns, FRAME.itertuples(index=False))"),
    "the same Table without pandas": ("", "Table(COLUMNS, ROWS)"),
}


def comparisons() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as scratch, released() as checkout:
        frame = _site(Path(scratch, "frame"), PANDAS, "FRAME")
        tables = [_site(Path(scratch, str(n)), *code) for n, code in enumerate(TABLES.values())]
        now, *before = medians(
            lambda: build(frame, cold=True).seconds,
            *(lambda site=site: build(site, cold=True, engine=checkout).seconds for site in tables),
        )
    for beside, seconds in zip(TABLES, before, strict=True):
        yield Comparison(f"a {ROWS:,}-row pandas frame", f"{beside}, released", now, seconds, 1)


def _site(root: Path, setup: str, value: str) -> Path:
    files = {
        "gen/chapters/games.py": f"{SCRIPT}{setup}def log():\n    return {value}\n",
        "docs/index.md": "# Games\n\n```gen\ngames.log()\n```\n",
    }
    return write_site(root, ODDSBOOK | files)
