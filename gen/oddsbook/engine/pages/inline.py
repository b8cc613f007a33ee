"""One line of Markdown, converted apart from any page."""

from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown


def bare_converter() -> Markdown:
    markdown = Markdown()
    markdown.ESCAPED_CHARS += "$|"
    return markdown


def inline_html(line: str, markdown: Markdown) -> str:
    """In a span. Nothing in it starts a block, such as a list."""
    root = Element("div")
    SubElement(root, "span").text = line
    for stage in ("inline", "unescape"):
        markdown.treeprocessors[stage].run(root)
    text: str = markdown.serializer(root[0])
    for postprocessor in markdown.postprocessors:
        text = postprocessor.run(text)
    return text
