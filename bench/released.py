"""The first release, for benchmarks to be measured against. It runs on the same libraries."""

import contextlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

RELEASE = "c3f464e"
REPOSITORY = Path(__file__).parents[1]
KATEX = "gen/oddsbook/engine/assets/katex"


@contextlib.contextmanager
def released() -> Iterator[Path]:
    """A copy of its checkout, from git's history. Put its gen/ on PYTHONPATH to run its engine."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=REPOSITORY)
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(scratch, filter="data")
        shutil.copytree(REPOSITORY / KATEX, Path(scratch, KATEX))
        yield Path(scratch)
