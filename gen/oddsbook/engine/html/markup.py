"""Small pieces of HTML that the writer's parts share."""

import html
import re

from ..numbers import with_minus_signs
from ..pages.tokens import CLOSE, OPEN
from ..results import Cell

FOLDER = "assets/oddsbook"
RESERVED = re.compile(f"[\0{OPEN}{CLOSE}]")


def escape(text: str) -> str:
    return RESERVED.sub("\N{REPLACEMENT CHARACTER}", html.escape(text))


def cell_html(cell: Cell) -> str:
    if cell.kind == "number":
        return escape(with_minus_signs(cell.text))
    return re.sub(r"\r\n|\r|\n", "<br>", escape(cell.text))
