"""Making a new site: the starter, or a copy of the book."""

import json
import shutil
from importlib.metadata import distribution, version
from pathlib import Path

from .engine.errors import AuthorError

PACKAGE = Path(__file__).parent
STARTER = PACKAGE / "starter"
BOOK = ("mkdocs.yml", "docs", "overrides", "gen/chapters", "gen/snapshots")
FRAME = (".github", ".gitignore", "gen/hooks.py")
# Another version of one of these can order terms, round or draw differently.
DECISIVE = ("matplotlib", "mpmath", "numpy", "sympy", "z3-solver")
# What one sets up before making a site, and a site leaves alone.
HARMLESS = {".git", ".venv", ".DS_Store"}


def create_site(folder: Path, book: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise AuthorError(f"{folder} is a file, and Oddsbook will not overwrite it")
    if folder.is_dir() and (found := sorted({file.name for file in folder.iterdir()} - HARMLESS)):
        raise AuthorError(
            f"{folder} is not empty (it has {found[0]}), and Oddsbook will not overwrite anything. "
            "Name a new folder."
        )
    content = _book() if book else STARTER
    for source, parts in ((STARTER, FRAME), (content, BOOK)):
        for part in parts:
            for file in [source / part, *(source / part).rglob("*")]:
                if file.is_file() and "__pycache__" not in file.parts:
                    target = folder / file.relative_to(source)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, target)
    (folder / "requirements.txt").write_text(_requirements(), encoding="utf-8")


def _book() -> Path:
    """A wheel carries a copy of the book; an editable install lies within it."""
    return PACKAGE / "book" if (PACKAGE / "book").is_dir() else PACKAGE.parents[1]


def _requirements() -> str:
    """This very Oddsbook, by where it came from: the bare name could install another package."""
    origin = json.loads(distribution("oddsbook").read_text("direct_url.json") or "{}")
    url = origin.get("url", "")
    if control := origin.get("vcs_info"):
        url = f"{control['vcs']}+{url}@{control['commit_id']}"
    lines = ["# What the GitHub workflows install. Add the libraries that your scripts import."]
    if not url or "file:" in url:
        lines.append("# Before you push, name a source that GitHub can reach: oddsbook @ git+URL")
    lines += [f"oddsbook @ {url}" if url else "", ""]
    lines.append(
        "# These versions decide the snapshots. After changing one, run `oddsbook update`."
    )
    return "\n".join([*lines, *(f"{name}=={version(name)}" for name in DECISIVE), ""])
