"""Finds the thesis's counterpart of a style in the new report."""

from copy import deepcopy
from functools import cached_property

from reportgen.document.package import Package
from reportgen.refresh.ooxml import VAL, Element, W, remove

_STYLE_ID = f"{W}styleId"
_USES = tuple(W + tag for tag in ("pStyle", "rStyle", "tblStyle", "basedOn", "next", "link"))


class Styles:
    """Styles match by name, since Word and LibreOffice change their IDs. The thesis's own are
    never altered; one that it lacks is added."""

    def __init__(self, thesis: Package, fresh: Package) -> None:
        self._thesis, self._fresh = thesis, fresh
        self._part = thesis.related(thesis.main, "styles")

    def translate(self, copy: Element) -> None:
        for use in list(copy.iter(*_USES)):
            if style_id := self._counterpart(use.get(VAL, "")):
                use.set(VAL, style_id)
            else:
                remove(use)

    @cached_property
    def _ours(self) -> dict[str, Element]:
        return {style.get(_STYLE_ID, ""): style for style in _styles(self._fresh)}

    @cached_property
    def _theirs(self) -> dict[str, str]:
        return {_name(style): style.get(_STYLE_ID, "") for style in _styles(self._thesis)}

    def _counterpart(self, style_id: str) -> str | None:
        style = self._ours.get(style_id)
        if style is None or self._part is None:
            return None
        if _name(style) not in self._theirs:
            while style_id in self._theirs.values():
                style_id += "0"
            self._theirs[_name(style)] = style_id
            added = deepcopy(style)
            added.set(_STYLE_ID, style_id)
            added.attrib.pop(f"{W}default", "")
            for listed in list(added.iter(f"{W}numPr")):
                remove(listed)
            self.translate(added)
            self._thesis.xml(self._part).append(added)
        return self._theirs[_name(style)]


def _styles(package: Package) -> list[Element]:
    part = package.related(package.main, "styles")
    return package.xml(part).findall(f"{W}style") if part else []


def _name(style: Element) -> str:
    name = style.find(f"{W}name")
    return (style.get(_STYLE_ID, "") if name is None else name.get(VAL, "")).casefold()
