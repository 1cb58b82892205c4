"""The catalogue of whole sentences in one language, with the user's overrides laid over it."""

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

    def _take(self, old_key: str, source: str, file: Path) -> bool:
        """Takes up one of the user's phrases, unless its sentence or a value in it has gone."""
        if format_1.is_unedited_phrase(old_key, source):
            return True
        key, source = format_1.migrated_phrase(old_key, source)
        if format_1.had_phrase(old_key):
            if key not in self._built_in:
                return False
            offered = sandbox.placeholders(self._built_in[key])
            if not format_1.placeholders_used(old_key, source) <= offered:
                return False
        self._overrides[key] = source, f"{file}: {old_key}"
        if key in format_1.TO_CHECK and source != self._built_in[key]:
            self.notices.append(Message("wording.check_numbering", path=file, name=key))
        return True

    def drop_overrides_citing(self, ids: Collection[str]) -> list[Message]:
        """Goes back to the built-in phrase for those, and gives a notice for each."""
        notices = []
        for key, (source, origin) in list(self._overrides.items()):
            lacking = [name for name in cited_ids(source) if name in ids]
            if lacking:
                del self._overrides[key]
                notices.append(Message("wording.gone.citing", origin=origin, name=lacking[0]))
        return notices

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
