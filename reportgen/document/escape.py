"""Turns users' text into Markdown that reads as exactly that text."""

import re
import string

_BREAKS = re.compile("[ \t\n\v\f\r\x1c-\x1f\x85\u2028\u2029]+")
# Control characters, lone surrogates and the two non-characters that XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PUNCTUATION = {ord(mark): "\\" + mark for mark in string.punctuation}


def document_line(text: str) -> str:
    """The text on one line, with U+FFFD for each character that no document can show."""
    return _UNPRINTABLE.sub("\ufffd", _BREAKS.sub(" ", text))


def escape(text: str) -> str:
    """Literal inline Markdown, for a paragraph, span, cell, caption or heading."""
    return document_line(text).translate(_PUNCTUATION)
