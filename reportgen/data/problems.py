"""What is wrong with a table, and how it is put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from reportgen.settings import Reading

EXAMPLES = 5
LONGEST_VALUE = 40

Item = TypeVar("Item")
Option = tuple[str, str | int]  # a field of Reading, and its value


@dataclass(frozen=True)
class Problem:
    text: str
    mend: tuple[Option, ...] = ()  # empty where only the user can put it right


def mended(settings: Reading, options: Sequence[Option]) -> Reading:
    for name, value in options:
        change: dict[str, Any] = {name: (*settings.exclude, value) if name == "exclude" else value}
        settings = replace(settings, **change)
    return settings


def typed(*options: Option) -> str:
    """The options as they are typed, in a form that every shell reads alike."""
    return " ".join(
        f"--{name.replace('_', '-')} " + (text if text.replace("_", "").isalnum() else f'"{text}"')
        for name, text in ((name, str(value)) for name, value in options)
    )


def quoted(text: str) -> str:
    """Short, on one line, and with nothing in it that a terminal would obey."""
    short = text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short) + "'"


def few(items: Sequence[Item], word: Callable[[Item], str], most: int = EXAMPLES) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(word, items[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
