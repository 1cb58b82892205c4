"""Brings wording that a user wrote for format 1 (release 0.1.0) up to today's chapter.

`templates/format-1.json` lists what that release had: each phrase's placeholders and digests, each
skeleton's digest, and the names of the parts and of what could be cited. Whatever is listed there
and is no longer built in has gone. The user's files are never changed.
"""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from reportgen.resources import TEMPLATES

RENAMED_PHRASES = {
    "tree.cut_is_optimistic": "results.chose_the_count",
    "data.unused_columns": "data.unused_columns.all",
    "summary.conclusion.local": "summary.much_noise",
}
RENAMED_PLACEHOLDERS = {
    "format.cluster": {"label": "number"},
    "format.named_cluster": {"label": "number"},
    "tree.merges.last": {"shown": "last"},
}
RENAMED_PARTS = {"text.uniformity": "text.separation"}
# The sections that ended the report are now inside these.
ENCLOSING_SECTIONS = {"caveats": "conclusion", "reproducibility": "appendix"}
# Their old text told how the clusters are numbered, so an edited copy may now be wrong.
TO_CHECK = ("tree.method.cut", "dbscan.shared.some")
NOTHING = "format.nothing"  # the key of an empty phrase

_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


@cache
def released() -> Mapping[str, Any]:
    """The contents of `format-1.json`."""
    return json.loads((TEMPLATES / "format-1.json").read_text(encoding="utf-8"))


def digest(source: str) -> str:
    """Tells one text from another, whatever an editor did to the spaces and line ends."""
    return hashlib.sha256("".join(source.split()).encode()).hexdigest()[:10]


def is_unedited_phrase(key: str, source: str) -> bool:
    return digest(source) in released()["digests"].get(key, "").split()


def is_unedited_skeleton(name: str, source: str) -> bool:
    return digest(source) in released()["digests"].get(name, "").split()


def had_phrase(key: str) -> bool:
    return key in released()["digests"]


def placeholders_used(key: str, source: str) -> set[str]:
    """Those in `source` that the phrase had in format 1, besides the live values."""
    words = re.findall(r"\w+", " ".join(_TAG.findall(source)))
    return set(released()["placeholders"].get(key, "").split()).intersection(words)


def migrated_phrase(key: str, source: str) -> tuple[str, str]:
    """The phrase under today's key, with today's names for its placeholders."""
    for old, new in RENAMED_PLACEHOLDERS.get(key, {}).items():
        source = _in_tags(source, rf"\b{old}\b", new)
    return RENAMED_PHRASES.get(key, key), source


def migrated_skeleton(
    name: str, source: str, parts: Collection[str], phrases: Collection[str]
) -> tuple[str, list[str]]:
    """The skeleton for today's `parts` and `phrases`, and the names in it that have gone."""
    if name == "sections/report.qmd" and "conclusion" not in source:
        for old, new in ENCLOSING_SECTIONS.items():
            source = _in_tags(source, rf"""section\(\s*["']{old}["']\s*\)""", f'section("{new}")')
    gone = []
    tags = " ".join(_TAG.findall(source))
    for part in dict.fromkeys(re.findall(r"\b(?:text|table|figure)\.\w+", tags)):
        if part in released()["parts"] and part not in parts:
            source = _in_tags(source, rf"\b{part}\b", RENAMED_PARTS.get(part, '""'))
            if part not in RENAMED_PARTS:
                gone.append(part)
    for key in dict.fromkeys(re.findall(r"""["']([\w.-]+)["']""", tags)):
        if had_phrase(key) and key not in phrases:
            new = RENAMED_PHRASES.get(key, NOTHING)
            source = _in_tags(source, rf"""["']{re.escape(key)}["']""", f'"{new}"')
            if new == NOTHING:
                gone.append(key)
    return source, gone


def _in_tags(source: str, pattern: str, replacement: str) -> str:
    return _TAG.sub(lambda tag: re.sub(pattern, replacement, tag[0]), source)
