"""The sentences of each language.

| Placeholder        | Prints                                                          |
|--------------------|-----------------------------------------------------------------|
| `{name}`           | Text, a path, a number or another message; a list with commas   |
| `{name:q}`         | Users' text, shortened and in quotation marks; or a list of it  |
| `{names:or}`       | A list of alternatives                                          |
| `{count:,}`        | A number in any of Python's formats, such as `,` `.3f` or `.1%` |
| `{count:row|rows}` | The word that agrees with the count                             |
| `{mend}`           | The message's mend, as it is typed                              |
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from reportgen.resources import TEMPLATES


def sentence(key: str, lang: str) -> str:
    """The entry for a key, with its placeholders unfilled."""
    return entries(key.partition(".")[0], lang)[key]


@cache
def entries(area: str, lang: str) -> Mapping[str, str]:
    """One file's entries, by their full keys."""
    file = TEMPLATES / "messages" / lang / f"{area}.toml"
    return dict(flattened(tomllib.loads(file.read_text(encoding="utf-8")), f"{area}."))


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The values of nested tables, each with its dotted key."""
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
