"""Markdown with $formulas$ as HTML with MathML, which a browser sets with no script or font.

Each symbol of the glossary is marked with `data-term`, and so is a word written [like this](#term).
The player colours them, and explains them on request.
"""

import html
import re
from functools import partial
from typing import Any
from xml.etree import ElementTree

from perceptron_app.text.glossary import GLOSSARY
from perceptron_core import InputError

_BY_SYMBOL = {term.symbol: key for key, term in GLOSSARY.items() if term.symbol and key != "dot"}
_BY_SYMBOL |= {"x^": "x-hat", "w^": "w-hat", "w^opt": "w-opt", "·": "dot", "‖": "length"}
_TERM_LINK = re.compile(r'<a href="#([\w-]+)">(.*?)</a>')
_FORMULA_AND_STOP = re.compile(
    r'<span class="math inline">(?:(?!</math>).)*</math></span>[.,;:?!)，。；：？！、）]+'
)


def _formula(latex: str, options: dict[str, Any], explained: bool) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        tree = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has an error class for each slip
        raise InputError("The formula “{formula}” cannot be read.", formula=latex) from None
    for element in tree.iter():
        element.text = html.unescape(element.text or "")  # its own writer escapes nothing
        element.attrib.pop("href", None)
        if element.text in ("‖", "|"):  # in TeX, only \left and \right make them grow
            element.attrib.setdefault("stretchy", "false")
    if explained:
        _mark_terms(tree, whole=True)
    return ElementTree.tostring(tree, encoding="unicode", short_empty_elements=False)


def _mark_terms(element: ElementTree.Element, whole: bool = False) -> None:
    """Marks the largest parts that are symbols. ±1 names a class only if it stands alone."""
    key = _BY_SYMBOL.get("".join(element.itertext()))
    if key and (whole or key not in ("positive", "negative")):
        element.set("data-term", key)
    else:
        for part in element:
            _mark_terms(part)


def _term(link: re.Match[str]) -> str:
    if link[1] not in GLOSSARY:
        raise InputError("The glossary has no term “{name}”.", name=link[1])
    return f'<span data-term="{link[1]}">{link[2]}</span>'


def typeset(markdown: str, explained: bool = True) -> str:
    """`explained` is False under another book's symbols, where α may mean something else."""
    from markdown_it import MarkdownIt  # the static site fetches these when they are first needed
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default")  # tables, and raw HTML stays text
    parser.use(
        dollarmath_plugin, double_inline=True, renderer=partial(_formula, explained=explained)
    )
    page = _TERM_LINK.sub(_term, parser.render(markdown))
    return _FORMULA_AND_STOP.sub(r'<span class="pl-together">\g<0></span>', page)
