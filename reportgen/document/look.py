"""Each language's usual fonts, sizes and margins, and the user's changes to them."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from reportgen.settings import Writing


@dataclass(frozen=True)
class Look:
    """A `Layout` with every choice made. Sizes are in points and margins in centimetres."""

    tag: str  # the language, as HTML and Word name it
    chinese: bool
    bold_headings: bool
    body_font: str
    heading_font: str
    latin_font: str = "Times New Roman"
    body_size: float = 12
    caption_size: float = 11
    table_size: float = 10.5
    heading_sizes: tuple[float, ...] = (16, 14, 13, 12, 12, 12)
    line_spacing: float = 20
    margins: tuple[float, ...] = (3, 3, 3, 3)


# In English the two East Asian fonts serve only for Chinese in the user's data.
_USUAL = {
    "zh-CN": Look("zh-CN", True, False, "宋体", "黑体"),
    "zh-TW": Look("zh-TW", True, True, "標楷體", "標楷體"),
    "en": Look("en", False, True, "SimSun", "SimHei", line_spacing=18),
}

A4 = (21.0, 29.7)
POINTS_PER_CM = 72 / 2.54


def chosen(settings: Writing) -> dict[str, Any]:
    """The parts of the look that the user set."""
    return {
        name: value
        for name, value in asdict(settings.layout).items()
        if value is not None and name in Look.__dataclass_fields__
    }


def look_of(settings: Writing) -> Look:
    usual = _USUAL[settings.lang]
    look = replace(usual, **chosen(settings))
    sizes = tuple(look.heading_sizes)
    lower = tuple(min((size, *sizes[-1:])) for size in usual.heading_sizes[len(sizes) :])
    return replace(look, heading_sizes=sizes + lower)
