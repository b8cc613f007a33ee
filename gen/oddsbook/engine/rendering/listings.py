"""The code behind the results, as pages of the site. No repository host is needed."""

from collections import defaultdict
from collections.abc import Iterable
from importlib.util import decode_source
from pathlib import Path
from posixpath import dirname, relpath
from urllib.parse import quote

from ..running.cache import Cache, Entry
from ..running.inputs import Probe, digest
from ..running.outcomes import Outcome, Product
from ..site import Site
from .markup import FOLDER, address, escape

PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="robots" content="noindex">
<title>{name}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{stylesheet}">
</head>
<body>
<main>
<h1>{name}</h1>
{imports}<pre>{code}</pre>
</main>
</body>
</html>
"""


class Listings:
    """A page for each generator's script, and for each module under gen/ that it imported."""

    def __init__(self, site: Site, outcomes: Iterable[Outcome], cache: Cache) -> None:
        self._gen = site.root / "gen"
        self.keys: set[str] = set()
        self.files: dict[str, str] = {}
        if site.publish_code:
            imports = self._imports(outcomes)
            for script in set(imports).union(*imports.values()):
                others = sorted(imports.get(script, set()) - {script})
                self.files[_uri(script)] = _page(script, others, self._code(script, cache))

    def link(self, product: Product) -> str:
        """The address of a generator's first line; nothing if its code is not published."""
        if product.origin and _uri(script := self._script(product.origin[0])) in self.files:
            return address(_uri(script), f"L-{product.origin[1]}")
        return ""

    def _script(self, file: str) -> str:
        path = Path(file)
        is_listed = path.is_relative_to(self._gen) and ".." not in path.parts
        return path.relative_to(self._gen).as_posix() if is_listed else ""

    def _imports(self, outcomes: Iterable[Outcome]) -> dict[str, set[str]]:
        files: dict[str, set[str]] = defaultdict(set)
        for outcome in outcomes:
            if outcome.product and outcome.product.origin:
                files[outcome.product.origin[0]].update(
                    probe.name
                    for probe in outcome.inputs
                    if probe.kind == "module" and not probe.name.endswith("__init__.py")
                )
        return {
            script: set(filter(None, map(self._script, modules)))
            for file, modules in files.items()
            if (script := self._script(file))
        }

    def _code(self, script: str, cache: Cache) -> str:
        key, file = digest(f"listing of {script}".encode()), self._gen / script
        self.keys.add(key)
        if not (entry := cache.load(key)):
            try:
                source = file.read_bytes()
            except OSError:  # Removed since it ran.
                return ""
            entry = Entry(_highlighted(source).encode(), {Probe("file", str(file)): digest(source)})
            cache.store(key, entry)
        return entry.payload.decode()


def _uri(script: str) -> str:
    return f"{FOLDER}/code/{script}.html"


def _page(script: str, imports: list[str], code: str) -> str:
    here = dirname(_uri(script))
    links = ", ".join(
        f'<a href="{quote(relpath(_uri(other), here))}">{escape(other)}</a>' for other in imports
    )
    return PAGE.format(
        name=escape(f"gen/{script}"),
        stylesheet=relpath(f"{FOLDER}/code.css", here),
        imports=f"<p>Its generators also use {links}.</p>\n" if links else "",
        code=code,
    )


def _highlighted(source: bytes) -> str:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    try:
        text = decode_source(source)
    except (SyntaxError, UnicodeError):
        text = source.decode(errors="replace")
    html = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    lines = enumerate(html.removesuffix("\n").split("\n"), 1)
    return "".join(f'<span id="L-{number}">{line}\n</span>' for number, line in lines)
