"""What the program tells its user: refusals, notices, advice, summaries and help.

A `Message` is a key and its values. It becomes words only at the edge, in the terminal or the
page, from `templates/messages/<language>/<area>.toml`. The key `data.constant` is the entry
`constant` of `data.toml`. Entries are whole sentences, with the placeholders of `catalogue.py`.

Write each key as a literal, `Message("data.constant", column=name)`, so that the tests can
check it and its placeholders against the catalogues.
"""

from reportgen.messages.language import LANGUAGES, display_language
from reportgen.messages.message import (
    Few,
    Mend,
    Message,
    Typed,
    command_words,
    few,
    printable,
    text_width,
    typed,
)

__all__ = [
    "LANGUAGES",
    "Few",
    "Mend",
    "Message",
    "Typed",
    "command_words",
    "display_language",
    "few",
    "printable",
    "text_width",
    "typed",
]
