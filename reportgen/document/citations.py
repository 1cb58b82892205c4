"""The works that a document cites, and the style in which it cites them."""

import re
from pathlib import Path

from lxml import etree

from reportgen.document.look import look_of
from reportgen.document.wordml import parse
from reportgen.errors import Refusal, reason
from reportgen.messages import Message
from reportgen.resources import TEMPLATES
from reportgen.settings import Writing

_CSL = {"c": "http://purl.org/net/xbiblio/csl"}
_CITED = re.compile(r"(?<!\\)@(\w+)", re.ASCII)
_ENTRY = re.compile(r"^@\w+\{(\w+),$.*?^\}\n", re.MULTILINE | re.DOTALL)


def cited_entries(body: str) -> list[str]:
    """The BibTeX entries of the known works that the Markdown cites."""
    keys = set(_CITED.findall(body))
    library = (TEMPLATES / "document" / "references.bib").read_text(encoding="utf-8")
    return [entry[0] for entry in _ENTRY.finditer(library) if entry[1] in keys]


def citation_style(settings: Writing) -> bytes:
    """The CSL style: the user's own, or the usual one for the language."""
    if settings.csl is not None:
        return _read_style(settings.csl)
    name = "author-year.csl"
    if look_of(settings).chinese:
        name = f"gb-t-7714-{settings.layout.gb_t_7714}.csl"
    return (TEMPLATES / "document" / name).read_bytes()


def _read_style(path: Path) -> bytes:
    try:
        data = path.read_bytes()
        style = parse(data)
    except OSError as error:
        raise Refusal(Message("document.csl.unreadable", path=path, reason=reason(error))) from None
    except etree.XMLSyntaxError as error:
        raise Refusal(Message("document.csl.not_xml", path=path, line=error.lineno)) from None
    parent = style.find("c:info/c:link[@rel='independent-parent']", _CSL)
    if parent is not None:
        raise Refusal(Message("document.csl.dependent", path=path, parent=parent.get("href", "")))
    if style.find("c:citation/c:layout", _CSL) is None:
        raise Refusal(Message("document.csl.no_layout", path=path))
    defined = {macro.get("name") for macro in style.iterfind("c:macro", _CSL)}
    for call in style.iterfind(".//*[@macro]"):
        if call.get("macro") not in defined:
            raise Refusal(
                Message("document.csl.undefined_macro", path=path, name=call.get("macro"))
            )
    # Zotero's bilingual styles hold a layout for each language, which pandoc cannot read.
    # Every work in the bibliography is English, so that layout is the one to keep.
    for part in style:
        layouts = part.findall("c:layout", _CSL)
        english = [layout for layout in layouts if layout.get("locale", "").startswith("en")]
        for layout in layouts:
            if layout is not (english or layouts)[-1]:
                part.remove(layout)
                data = etree.tostring(style, encoding="UTF-8")
    return data
