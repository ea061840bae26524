"""The entries of [columns]: how the cells of one column are written."""

from __future__ import annotations

from .text import BLANK, Json, fold

SETTINGS = ("missing", "date", "strip", "separator", "position")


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
            merged.setdefault(fold(column), {}).update(entries[key])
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


def answers_in(cell: str, separator: str) -> list[str]:
    """List the different answers in a cell. Without a separator, it is one answer unless it is empty."""
    answers: dict[str, str] = {}
    for answer in cell.split(separator) if separator else [cell]:
        if fold(answer):
            answers.setdefault(fold(answer), answer.strip(BLANK))
    return list(answers.values())
