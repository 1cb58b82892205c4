"""The order in which a reader expects periods and categories."""

import re
from collections.abc import Iterable

from reportgen.data.numbers import number_in

DIGITS = re.compile(r"\d{1,18}")
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = re.compile(rf"\b({'|'.join(MONTHS)})[a-z]*", re.IGNORECASE)
NUMERAL = re.compile("(?<=第)[一二三四]|[一二三四](?=季)")


def natural_order(labels: Iterable[str]) -> list[str]:
    """The distinct labels, sorted by their numbers or dates, or else as they first come."""
    distinct = list(dict.fromkeys(labels))
    if all(number_in(label, ".") is not None for label in distinct):
        return sorted(distinct, key=lambda label: number_in(label, ".") or 0)
    in_digits = {label: _with_digits(label) for label in distinct}
    if len({DIGITS.sub("#", text) for text in in_digits.values()}) == 1:
        keys = {label: list(map(int, DIGITS.findall(text))) for label, text in in_digits.items()}
        if all(len(key) in (2, 3) and YEAR.fullmatch(str(key[-1])) for key in keys.values()):
            keys = _year_first(keys)
        return sorted(distinct, key=keys.__getitem__)
    if all(map(YEAR.search, distinct)):
        return sorted(distinct, key=lambda label: YEAR.findall(label)[0])
    return distinct


def _with_digits(label: str) -> str:
    """The label with digits for the name of a month, or for a Chinese numeral up to four."""
    label = MONTH.sub(lambda found: str(MONTHS.index(found[1].lower()) + 1), label)
    return NUMERAL.sub(lambda found: str("一二三四".index(found[0]) + 1), label)


def _year_first(keys: dict[str, list[int]]) -> dict[str, list[int]]:
    """Reorders the parts of dates that end in their year, such as 12/31/2020 or 31.12.2020."""
    if any(key[0] > 12 for key in keys.values()):
        return {label: key[::-1] for label, key in keys.items()}
    return {label: [key[-1], *key[:-1]] for label, key in keys.items()}
