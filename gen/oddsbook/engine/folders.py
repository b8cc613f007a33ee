"""Changing several files, or none of them."""

import contextlib
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path


def rewrite(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """Write each file, or remove it where its content is None.

    All the writing is done elsewhere first. What follows is renaming, which can be taken back.
    """
    if not files:
        return
    with contextlib.ExitStack() as cleaning, contextlib.ExitStack() as undoing:
        _make_folder(folder, undoing)
        scratch = tempfile.TemporaryDirectory(prefix=".oddsbook-", dir=folder)
        undoing.callback(scratch.cleanup)
        cleaning.callback(scratch.cleanup)
        drafts = {}
        for number, (name, content) in enumerate(files.items()):
            if content is not None:
                drafts[name] = Path(scratch.name, f"new-{number}")
                drafts[name].write_bytes(content)
        # Every old file first: where case is ignored, a renamed file's two names are one.
        for number, name in enumerate(files):
            if (folder / name).is_file():
                _move(folder / name, Path(scratch.name, f"old-{number}"), undoing)
        for name, draft in drafts.items():
            _make_folder((folder / name).parent, undoing)
            _move(draft, folder / name, undoing)
        undoing.pop_all()


def _move(source: Path, target: Path, undoing: contextlib.ExitStack) -> None:
    os.replace(source, target)
    undoing.callback(os.replace, target, source)


def _make_folder(folder: Path, undoing: contextlib.ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undoing)
        folder.mkdir()
        undoing.callback(folder.rmdir)
