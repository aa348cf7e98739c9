"""A lesson's Markdown and LaTeX as HTML that needs no script, for the handout and for phones."""

import html
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def markdown_html(text: str) -> str:
    """HTML in the text stays text, as on the page."""
    reader = MarkdownIt("js-default").use(
        dollarmath_plugin, renderer=maths_html, double_inline=True
    )
    return str(reader.render(text))


def maths_html(latex: str, options: dict[str, Any]) -> str:
    """MathML, which browsers set by themselves. LaTeX that cannot be read is shown as written."""
    try:
        maths = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors have no common base
        return f"<code>{html.escape(latex)}</code>"
    for element in maths.iter():
        element.text = html.unescape(element.text or "")  # it writes symbols as entities
    return tostring(maths, encoding="unicode")
