"""Under `mkdocs serve`, from saving the starter's chart to the rebuilt page."""

import contextlib
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from .builds import bare_environment, medians
from .measure import Comparison
from .released import RELEASE, REPOSITORY, released


def comparisons() -> Iterator[Comparison]:
    with released() as old, _serving(REPOSITORY, old) as ours, _serving(old, old) as theirs:
        now, before = medians(ours, theirs, repeats=9)
    yield Comparison("A chart's script saved, under serve", RELEASE, now, before, target=2)


@contextlib.contextmanager
def _serving(engine: Path, content: Path) -> Iterator[Callable[[], float]]:
    with tempfile.TemporaryDirectory() as scratch:
        site = shutil.copytree(content / "gen/oddsbook/starter", Path(scratch, "site"))
        script = site / "gen/chapters/dice.py"
        with socket.create_server(("127.0.0.1", 0)) as spare:
            address = f"127.0.0.1:{spare.getsockname()[1]}"
        server = subprocess.Popen(
            [sys.executable, "-m", "mkdocs", "serve", "-a", address],
            cwd=site,
            env=bare_environment(Path(scratch), engine),
            stderr=subprocess.PIPE,
            text=True,
        )

        def wait_for(words: str) -> None:
            assert any(words in line for line in server.stderr)

        def edit() -> float:
            time.sleep(2 + random.random())  # At any phase of MkDocs' polling.
            start = time.perf_counter()
            script.write_text(script.read_text().replace('xlabel="', 'xlabel="x'))
            wait_for("Reloading browsers")
            return time.perf_counter() - start

        with server:
            try:
                wait_for("Serving on")
                yield edit
            finally:
                server.terminate()
