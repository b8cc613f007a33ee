"""The snapshots that a site should have, and those that it has on disk."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from ..document.model import Document
from ..errors import counted
from ..folders import rewrite
from .notation import read_snapshot, write_snapshot
from .records import Record, record_of

Snapshots = Mapping[str, str]
"""Each file's text, by its path within gen/snapshots."""


def fresh_snapshots(document: Document) -> Snapshots:
    modules: dict[str, dict[str, Record]] = defaultdict(dict)
    for use in document.uses:
        if not use.source.is_draft:
            modules[use.directive.call.module][str(use.directive)] = record_of(use)
    return {f"{module}.md": write_snapshot(module, records) for module, records in modules.items()}


def stored_snapshots(folder: Path) -> Snapshots:
    files = (file for file in folder.rglob("*.md") if file.is_file())
    return {file.relative_to(folder).as_posix(): decoded(file.read_bytes()) for file in files}


def decoded(content: bytes) -> str:
    """What a Windows checkout or editor adds is no change."""
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def records_in(snapshots: Snapshots) -> dict[str, Record]:
    return {
        directive: record
        for name, text in snapshots.items()
        for directive, record in read_snapshot(f"gen/snapshots/{name}", text).items()
    }


def outdated(stored: Snapshots, fresh: Snapshots) -> dict[str, str]:
    """What is wrong with each file that is not current."""
    return {
        name: "missing" if name not in stored else "changed" if name in fresh else "orphaned"
        for name in sorted({*stored, *fresh})
        if stored.get(name) != fresh.get(name)
    }


def update(folder: Path, fresh: Snapshots) -> dict[str, str]:
    """Make the folder current, and say what was wrong with each file that it touched."""
    stored = stored_snapshots(folder)
    records_in(stored)  # Refuses to write over a newer format.
    faults = outdated(stored, fresh)
    rewrite(folder, {name: fresh[name].encode() if name in fresh else None for name in faults})
    return faults


def outdated_notice(document: Document) -> str:
    """A line for the build's log; nothing if snapshots are current, or the site keeps none."""
    if not document.site.snapshots.is_dir():
        return ""
    try:
        faults = outdated(stored_snapshots(document.site.snapshots), fresh_snapshots(document))
    except OSError as error:
        return f"cannot read the snapshots: {error}"
    if not faults:
        return ""
    return (
        f"{counted(len(faults), 'snapshot')} outdated ({', '.join(faults)}); run `oddsbook update`"
    )
