"""The entries of [columns]: how the cells of one column are written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from .dates import DATE_SETTINGS
from .text import BLANK, Json, fold

SETTINGS = (
    *("missing", "date", "language", "first_year", "strip", "separator", "position", "fill_down", "match_case"),
    *("month_names", "eras"),
)


def expand(name: str, header: list[str]) -> list[str]:
    """List the columns that a name means. One that ends in * means all that start so, unless a column has that name."""
    key, columns = fold(name), {fold(column): column for column in reversed(header) if column}
    if key in columns or not key.endswith("*"):
        return [columns[key]] if key in columns else []
    return [columns[own] for own in dict.fromkeys(map(fold, header)) if own and own.startswith(key[:-1])]


def readings_of(entries: dict[str, Json], header: list[str]) -> dict[str, Json]:
    """Merge the entries that apply to each column, by its folded name. The more particular one wins."""
    names = {fold(column) for column in header}
    merged: dict[str, Json] = {}
    for key in sorted(entries, key=lambda key: (fold(key) in names, len(fold(key)))):
        for column in expand(key, header):
            wider = merged.get(fold(column), {})
            replaced = DATE_SETTINGS if "date" in entries[key] else ()
            merged[fold(column)] = {name: value for name, value in wider.items() if name not in replaced} | entries[key]
    return merged


def stripped(cell: str, texts: list[str]) -> str:
    """Take texts off both ends of a cell, the longest first. A sign may stand before them, as in -$5."""
    sign = cell[:1] if cell[:1] in "+-\u2212\uff0b\uff0d" else ""
    rest = cell[len(sign) :]
    while True:
        cuts = [cut for text in texts for cut in (rest.removeprefix(text), rest.removesuffix(text))]
        shortest = min([rest, *cuts], key=lambda cut: len(cut.encode("utf-8")))
        if shortest == rest:
            return sign + rest
        rest = shortest.strip(BLANK)


def answers_in(cell: str, separator: str, key: Callable[[str], str] = fold) -> list[str]:
    """List the different answers in a cell. Without a separator, it is one answer unless it is empty."""
    answers: dict[str, str] = {}
    for answer in split_answers(cell, separator) if separator else [cell]:
        if key(answer):
            answers.setdefault(key(answer), answer.strip(BLANK))
    return list(answers.values())


def split_answers(cell: str, separator: str) -> Iterator[str]:
    """Divide a cell at a separator, but not inside a pair of brackets or an answer that is in quotes."""
    closing, opened = {}, []
    for at, character in enumerate(cell):
        if character in "([（【":
            opened.append(at)
        elif character in ")]）】" and opened:
            closing[opened.pop()] = at
    ahead = f"(?={re.escape(separator)}|\\Z)"
    quoted = re.compile(f'[{BLANK}]*"((?:[^"]|"")*)"(?:{ahead}|[{BLANK}]*(?![{BLANK}]){ahead})')
    start = 0
    while start <= len(cell):
        end, match = start, quoted.match(cell, start)
        while not match and end < len(cell) and not cell.startswith(separator, end):
            end = closing.get(end, end) + 1
        yield match[1].replace('""', '"') if match else cell[start:end]
        start = (match.end() if match else end) + len(separator)
