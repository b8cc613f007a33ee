"""A typeset formula as one line of plain text, read from KaTeX's MathML."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

MATHML = re.compile(r"<semantics>(.*?)<annotation", re.DOTALL)
INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))
SCRIPTS = {
    "msub": "_",
    "munder": "_",
    "msup": "^",
    "mover": "^",
    "msubsup": "_^",
    "munderover": "_^",
}
ONE_TERM = re.compile(r"[\d.]+|.|\([^()]*\)")


def plain_text(katex_html: str) -> str:
    found = MATHML.search(katex_html)
    try:
        text = _read(fromstring(f"<mrow>{found[1]}</mrow>")) if found else ""
    except ParseError:  # A control character, which XML forbids.
        text = re.sub("<[^>]*>", "", found[1] if found else "")
    return " ".join(text.translate(INVISIBLE).split())


def _read(node: Element) -> str:
    parts = [_read(child) for child in node]
    match node.tag:
        case "mfrac" if node.get("linethickness") == "0px":
            return " choose ".join(parts)
        case "mfrac":
            return "/".join(map(_grouped, parts))
        case "msqrt":
            return f"√{_grouped(''.join(parts))}"
        case "mroot":
            return f"{_grouped(parts[0])}^(1/{parts[1]})"
        case "mover" | "munder" if "true" in (node.get("accent"), node.get("accentunder")):
            return parts[0]
        case tag if tag in SCRIPTS:
            scripts = zip(SCRIPTS[tag], parts[1:], strict=False)
            return (
                parts[0]
                + "".join(mark + _grouped(script) for mark, script in scripts if script.strip())
                + _gap(node)
            )
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return " ".join(parts)
    return " " if node.tag in ("mspace", "mphantom") else (node.text or "") + "".join(parts)


def _gap(node: Element) -> str:
    """A space after the limits of a sum, lest they run into its term."""
    return " " if node[0].tag == "mo" and node[0].text not in (")", "]") else ""


def _grouped(text: str) -> str:
    return text if ONE_TERM.fullmatch(text) else f"({text})"
