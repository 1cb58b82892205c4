"""The styles of the reference document: those it lacks are added, and the look is applied."""

from collections.abc import Collection, Iterator

from reportgen.document.look import Look
from reportgen.document.package import Package
from reportgen.document.sample import body_format
from reportgen.document.wordml import DOCUMENT, Element, W, insert, parse, put, value, w
from reportgen.resources import TEMPLATES

HEADINGS = tuple(f"heading {level}" for level in range(1, 7))
_FIRST_LINE = ("firstLine", "firstLineChars")
_LIKE_BODY = ("caption", "Author", "Table Text", "Table Note", "Equation", "Bibliography")
_FONT_SLOTS = {"ascii": "asciiTheme", "hAnsi": "hAnsiTheme", "eastAsia": "eastAsiaTheme"}


class Styles:
    """Styles by name. Their ids are no guide: Chinese Word calls "heading 1" `1`."""

    def __init__(self, package: Package) -> None:
        ours = (TEMPLATES / "document" / "docx" / "styles.xml").read_bytes()
        self._root = package.ensure("styles", f'<w:styles xmlns:w="{W}"/>'.encode())
        styles = self._root.findall(w("style"))
        self._by_name = {_name(style).casefold(): style for style in styles}
        self._by_id = {style.get(w("styleId"), ""): style for style in styles}
        self.ids: dict[str, str] = {}
        self.added: set[str] = set()
        body_id, sample_format = body_format(package.xml(DOCUMENT), self._by_id)
        if body_id is not None:
            self._by_name["body text"] = self._by_id[body_id]
        self._add_missing(parse(ours))
        for path, attributes in sample_format:
            _set_format(self["Body Text"], path, dict(attributes))

    @property
    def body_name(self) -> str:
        """The name of the style that stands for Body Text."""
        return _name(self["Body Text"])

    def __getitem__(self, name: str) -> Element:
        return self._by_name[name.casefold()]

    def inherited(self, name: str, path: str, attribute: str = "val") -> str | None:
        """A property of a style, or of the nearest style it is based on that has it."""
        found = (value(style, path, attribute) for style in self._ancestry(name))
        return next((setting for setting in found if setting is not None), None)

    def size(self, name: str) -> float:
        default = value(self._root, "w:docDefaults/w:rPrDefault/w:rPr/w:sz")
        return float(self.inherited(name, "w:rPr/w:sz") or default or 20) / 2

    def latin_font(self, name: str) -> str | None:
        default = value(self._root, "w:docDefaults/w:rPrDefault/w:rPr/w:rFonts", "ascii")
        return self.inherited(name, "w:rPr/w:rFonts", "ascii") or default

    def apply(self, look: Look, forced: Collection[str]) -> None:
        """Gives added styles the look, and the template's own only the `forced` parts of it."""

        def open_to(part: str, *names: str) -> list[Element]:
            return [self[name] for name in names if part in forced or name in self.added]

        if "Normal" not in self.added:
            self._follow_body_text(forced)
        for style in open_to("latin_font", "Normal"):
            _set_latin_font(style, look.latin_font)
        if "latin_font" in forced:
            for name in ("Body Text", "caption", *HEADINGS):
                _set_latin_font(self[name], look.latin_font)
        for style in open_to("body_font", "Normal"):
            _set_east_asian_font(style, look.body_font)
        for style in open_to("heading_font", *HEADINGS):
            _set_east_asian_font(style, look.heading_font)
        for style in open_to("body_size", "Normal"):
            _set_size(style, look.body_size)
        for name, size in zip(HEADINGS, look.heading_sizes, strict=False):
            for style in open_to("heading_sizes", name):
                _set_size(style, size)
            if name in self.added and look.bold_headings:
                put(self[name], "rPr/b")
        for style in open_to("caption_size", "caption"):
            _set_size(style, min(look.caption_size, self._limit("caption_size", forced)))
        table_size = min(look.table_size, self._limit("table_size", forced))
        for style in open_to("table_size", "Table Text"):
            _set_size(style, table_size)
        for style in open_to("table_size", "Table Note"):
            _set_size(style, min(table_size, max(table_size - 1.5, 9)))
        if "Bibliography" in self.added:
            _set_size(self["Bibliography"], min(self.size("Body Text"), 10.5))
        self._shape_body(look, forced)

    def _limit(self, part: str, forced: Collection[str]) -> float:
        """Unless the user says so, small print is no larger than the template's body text."""
        return float("inf") if part in forced else self.size("Body Text")

    def _follow_body_text(self, forced: Collection[str]) -> None:
        """Added styles take the body text's type, where the template leaves Normal bare."""
        for slot in _FONT_SLOTS:
            font = self.inherited("Body Text", "w:rPr/w:rFonts", slot)
            part = "body_font" if slot == "eastAsia" else "latin_font"
            if font and part not in forced:
                for name in self.added.intersection(_LIKE_BODY):
                    _set_format(self[name], "rPr/rFonts", {w(slot): font})
        if "body_size" not in forced:
            for name in self.added.intersection(("Author", "Equation")):
                _set_size(self[name], self.size("Body Text"))

    def _shape_body(self, look: Look, forced: Collection[str]) -> None:
        body = self["Body Text"]
        if "Normal" in self.added:
            defaults = put(self._root, "docDefaults/rPrDefault")
            _set_latin_font(defaults, look.latin_font)
            _set_east_asian_font(defaults, look.body_font)
            put(defaults, "rPr/lang", val="en-GB")
            put(self._root, "docDefaults/pPrDefault")
        if look.chinese:
            # Word takes its rules for breaking Chinese lines from this language.
            put(self._root, "docDefaults/rPrDefault/rPr/lang", eastAsia=look.tag)
            # Word's default. Unless it is spelt out, LibreOffice 7.4 clips a mark that ends a
            # line, or adds a blank line after it.
            put(self._root, "docDefaults/pPrDefault/pPr/overflowPunct", val=1)
        if "body_font" in forced:
            _set_east_asian_font(body, look.body_font)
        if "body_size" in forced:
            _set_size(body, look.body_size)
        if "line_spacing" in forced or "Normal" in self.added:
            # A fixed height would clip tall mathematics.
            put(body, "pPr/spacing", line=round(20 * look.line_spacing), lineRule="atLeast")
            put(body, "pPr/snapToGrid", val=0)
        elif self.inherited("Body Text", "w:pPr/w:spacing", "lineRule") == "exact":
            put(body, "pPr/snapToGrid", val=0)  # as in Word; LibreOffice would round it up
        if any(self.inherited("Body Text", "w:pPr/w:ind", kind) for kind in _FIRST_LINE):
            return
        if look.chinese:
            put(body, "pPr/ind", firstLineChars=200, firstLine=round(40 * self.size("Body Text")))
        elif "Body Text" in self.added:
            put(body, "pPr/spacing", after=120)

    def _ancestry(self, name: str) -> Iterator[Element]:
        style: Element | None = self[name]
        for _ in self._by_id:  # bounded, since a damaged file may base a style on itself
            if style is None:
                return
            yield style
            style = self._by_id.get(value(style, "w:basedOn") or "")

    def _add_missing(self, ours: Element) -> None:
        new_ids = {}
        for style in ours.findall(w("style")):
            name, usual_id = _name(style), style.get(w("styleId"), "")
            if name.casefold() not in self._by_name:
                free_id = usual_id
                while free_id in self._by_id:
                    free_id += "0"
                style.set(w("styleId"), free_id)
                self._by_name[name.casefold()] = self._by_id[free_id] = insert(self._root, style)
                self.added.add(name)
            self.ids[name] = new_ids[usual_id] = self[name].get(w("styleId"), "")
        for name in self.added:
            for link in self[name].iter(w("basedOn"), w("next")):
                link.set(w("val"), new_ids[link.get(w("val"), "")])


def _name(style: Element) -> str:
    return value(style, "w:name") or ""


def _set_format(style: Element, path: str, attributes: dict[str, str]) -> None:
    element = put(style, path)
    for slot, theme_slot in _FONT_SLOTS.items():
        if w(slot) in attributes:  # a theme's font would win over it
            element.attrib.pop(w(theme_slot), "")
    element.attrib.update(attributes)


def _set_latin_font(style: Element, font: str) -> None:
    put(style, "rPr/rFonts", ascii=font, hAnsi=font, cs=font)
    put(style, "rPr/rFonts", asciiTheme=None, hAnsiTheme=None, cstheme=None)


def _set_east_asian_font(style: Element, font: str) -> None:
    put(style, "rPr/rFonts", eastAsia=font, eastAsiaTheme=None)


def _set_size(style: Element, points: float) -> None:
    put(style, "rPr/sz", val=round(2 * points))
    put(style, "rPr/szCs", val=round(2 * points))
