"""The catalogue of whole sentences in one language, with the user's overrides laid over it."""

import re
import zlib
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from reportgen.config import read_config
from reportgen.errors import Refusal, closest
from reportgen.messages import Message
from reportgen.messages.catalogue import flattened
from reportgen.resources import TEMPLATES
from reportgen.wording import format_1, sandbox
from reportgen.wording.placing import cited_ids
from reportgen.wording.values import Anchors, Markdown, keyed


class Phrases:
    """The phrases of one language. `notices` names the overrides that could not be kept.

    With a `variant` such as `places`, the phrase `places.K` is said for `K`, where there is one.
    """

    def __init__(self, lang: str, overrides: Path | None = None, variant: str = "") -> None:
        self.variant = variant
        self._built_in = built_in(lang)
        self._overrides: dict[str, tuple[str, str]] = {}  # the text, and where it was found
        self.notices: list[Message] = []
        self.live: dict[str, Any] = {}  # values that any phrase may use
        for file in phrase_files(overrides, lang):
            gone = [key for key, source in _entries(file) if not self._take(key, source, file)]
            if gone:
                self.notices.append(Message("wording.gone.phrases", path=file, names=gone))

    def _take(self, key: str, source: str, file: Path) -> bool:
        """Takes up one of the user's phrases, unless its sentence has gone."""
        if format_1.is_unedited_phrase(key, source):
            return True
        new_key, source = format_1.migrated_phrase(key, source)
        if format_1.had_phrase(key) and not self._still_fits(key, new_key, source):
            return False
        self._overrides[new_key] = source, f"{file}: {key}"
        return True

    def _still_fits(self, old_key: str, key: str, source: str) -> bool:
        """Whether the phrase is still said, and all that the user's text refers to still exists."""
        if key not in self._built_in:
            return False
        lost = set(format_1.placeholders_of(old_key)) - sandbox.placeholders(self._built_in[key])
        in_tags = " ".join(re.findall(r"\{[{%].*?[%}]\}", source))
        if lost.intersection(re.findall(r"\w+", in_tags)):
            return False
        return not set(format_1.GONE_IDS).intersection(cited_ids(source))

    def problems(self, live_names: Collection[str]) -> list[Message]:
        """Misspelt keys and placeholders among the overrides."""
        found = []
        for key, (source, origin) in self._overrides.items():
            if key not in self._built_in:
                problem = Message("wording.no_phrase", origin=origin)
                found.append(problem.then(closest(key, self._built_in)))
            elif source != self._built_in[key]:
                names = {*sandbox.placeholders(self._built_in[key]), *live_names}
                found += sandbox.misspellings(source, dict.fromkeys(names, ()), origin)
        return found

    def plain(self, key: str, /, **values: Any) -> str:
        """A phrase as text, for a figure, a sheet or a file name."""
        return self._render(self._in_variant(key), values, str)

    def group(self, name: str) -> dict[str, str]:
        """The phrases under one name, such as `layout`, as text."""
        prefix = f"{name}."
        keys = [key for key in self._built_in if key.startswith(prefix)]
        return {key.removeprefix(prefix): self.plain(key) for key in keys}

    def sentence(
        self, slot: str, key: str, values: Mapping[str, Any], finding: str = ""
    ) -> Markdown:
        """A phrase as anchored Markdown.

        `slot` is its place, which stays from run to run. Its case changes with the wording, or
        with `finding` where the same wording can say different things.
        """
        key = self._in_variant(key)
        markup = [value for value in values.values() if isinstance(value, Markdown)]
        identity = "\n".join([key, self._source(key), finding, *markup])
        case = f"{zlib.crc32(identity.encode()):08x}"
        text = " ".join(self._render(key, values, Anchors()).split("\n")).strip()
        return Markdown(f'[{text}]{{.say key="{slot}" case="{case}"}}' if text else "")

    def _in_variant(self, key: str) -> str:
        own = f"{self.variant}.{key}"
        return own if own in self._built_in else key

    def _source(self, key: str) -> str:
        if key not in self._built_in:
            problem = Message("wording.no_phrase", origin=key)
            raise Refusal(problem.then(closest(key, self._built_in)))
        return self._overrides[key][0] if key in self._overrides else self._built_in[key]

    def _render(self, key: str, values: Mapping[str, Any], printer: sandbox.Printer) -> str:
        named = {**self.live, **{name: keyed(name, value) for name, value in values.items()}}
        if key in self._overrides:
            return sandbox.render_users(self._source(key), named, printer, self._overrides[key][1])
        return sandbox.render(self._source(key), named, printer)


@cache
def built_in(lang: str) -> Mapping[str, str]:
    """Every built-in phrase of a language, by its key."""
    return {key: source for file in phrase_files(TEMPLATES, lang) for key, source in _entries(file)}


def phrase_files(root: Path | None, lang: str) -> list[Path]:
    return sorted((root / "phrases" / lang).glob("*.toml")) if root else []


def _entries(file: Path) -> Iterator[tuple[str, str]]:
    for key, source in flattened(read_config(file)):
        if not isinstance(source, str):
            raise Refusal(Message("wording.not_text", path=file, name=key))
        yield key, source
