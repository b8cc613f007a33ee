import errno
import itertools
import os
from pathlib import Path

import pytest

from oddsbook.engine.folders import rewrite
from tests.sites import files_in

OLD = {"kept.md": b"kept", "changed.md": b"old", "orphan.md": b"orphan"}
CHANGES = {"orphan.md": None, "changed.md": b"new", "charts/new.svg": b"new"}


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_failure_at_any_point_changes_nothing(tmp_path, monkeypatch, error):
    def failing(function):
        def attempt(*arguments, **options):
            if next(operations) == fatal:
                raise error
            return function(*arguments, **options)

        return attempt

    rewrite(tmp_path, OLD)
    for owner, name in ((Path, "write_bytes"), (os, "replace"), (os, "mkdir")):
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))
    for fatal in itertools.count():  # noqa: B007
        operations = itertools.count()
        try:
            rewrite(tmp_path, CHANGES)
            break
        except type(error):
            assert (files_in(tmp_path), sorted(os.listdir(tmp_path))) == (OLD, sorted(OLD))
    assert fatal == 8
    assert files_in(tmp_path) == {
        "kept.md": b"kept",
        "changed.md": b"new",
        "charts/new.svg": b"new",
    }
