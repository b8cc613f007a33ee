"""The code behind the results, as pages of the site. No repository host is needed."""

from collections.abc import Mapping
from posixpath import dirname, relpath
from urllib.parse import quote

from ..document.listings import Listing
from .markup import FOLDER, escape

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


def code_pages(listings: Mapping[str, Listing]) -> dict[str, bytes]:
    return {code_uri(script): _page(script, *each).encode() for script, each in listings.items()}


def code_uri(script: str) -> str:
    return f"{FOLDER}/code/{script}.html"


def _page(script: str, imports: list[str], code: str) -> str:
    here = dirname(code_uri(script))
    links = ", ".join(
        f'<a href="{quote(relpath(code_uri(other), here))}">{escape(other)}</a>'
        for other in imports
    )
    return PAGE.format(
        name=escape(f"gen/{script}"),
        stylesheet=relpath(f"{FOLDER}/code.css", here),
        imports=f"<p>Its generators also use {links}.</p>\n" if links else "",
        code=code,
    )
