"""English helpers that `revise` still uses."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def few(items: Sequence[Item], word: Callable[[Item], str], most: int = 5) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(word, items[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
