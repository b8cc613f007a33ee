"""Sites as the first release wrote them, from git's history, on today's engine."""

import os
import subprocess

import pytest

from bench.released import RELEASE, released
from tests.sites import SLOW, run


@pytest.fixture(scope="module")
def checkout():
    try:
        with released() as folder:
            yield folder
    except subprocess.CalledProcessError:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This needs commit {RELEASE}: run `git fetch --unshallow`")


def succeeds(*command, cwd):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stderr


def test_the_starter_builds_and_its_snapshots_are_current(checkout):
    starter = checkout / "gen/oddsbook/starter"
    succeeds("mkdocs", "build", "--strict", cwd=starter)
    assert "0 ran" in succeeds("oddsbook", "check", cwd=starter)


@SLOW
def test_the_book_builds_with_the_same_values_and_verdicts(checkout, tmp_path):
    book = tmp_path / "book"
    (book / "gen").mkdir(parents=True)
    for part in (
        "mkdocs.yml",
        "docs",
        "overrides",
        "gen/chapters",
        "gen/snapshots",
        "gen/hooks.py",
    ):
        (checkout / part).rename(book / part)

    def numbers():
        return {
            (file.name, line)
            for file in (book / "gen/snapshots").glob("*.md")
            for line in file.read_text(encoding="utf-8").splitlines()
            # SymPy's order of terms, and the wording of a finding, may differ.
            if line.startswith(("- Value:", "- Verdict:", "|")) and "$" not in line
        }

    before = numbers()
    log = succeeds("mkdocs", "build", "--strict", cwd=book)
    assert "plain function" not in log
    assert " 0 ran" in succeeds("oddsbook", "update", cwd=book)
    assert len(before) > 1000
    assert before - numbers() == set()
