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
from reportgen.wording import sandbox
from reportgen.wording.values import Anchors, Markdown, keyed

# Phrases of earlier releases that no report says any more. Overrides may still hold them.
RETIRED = {"tree.method.program.fastcluster"}


class Phrases:
    def __init__(self, lang: str, overrides: Path | None = None) -> None:
        self._built_in = built_in(lang)
        self._overrides = {
            key: (source, f"{file}: {key}")
            for file in phrase_files(overrides, lang)
            for key, source in _entries(file)
            if key not in RETIRED
        }
        self.live: Mapping[str, Any] = {}  # values that any phrase may use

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
        return self._render(key, values, str)

    def group(self, name: str) -> dict[str, str]:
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
        markup = [value for value in values.values() if isinstance(value, Markdown)]
        identity = "\n".join([key, self._source(key), finding, *markup])
        case = f"{zlib.crc32(identity.encode()):08x}"
        text = " ".join(self._render(key, values, Anchors()).split("\n")).strip()
        return Markdown(f'[{text}]{{.say key="{slot}" case="{case}"}}' if text else "")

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
    return {key: source for file in phrase_files(TEMPLATES, lang) for key, source in _entries(file)}


def phrase_files(root: Path | None, lang: str) -> list[Path]:
    return sorted((root / "phrases" / lang).glob("*.toml")) if root else []


def _entries(file: Path) -> Iterator[tuple[str, str]]:
    for key, source in flattened(read_config(file)):
        if not isinstance(source, str):
            raise Refusal(Message("wording.not_text", path=file, name=key))
        yield key, source
