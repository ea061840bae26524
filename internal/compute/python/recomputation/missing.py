"""The setting missing: spellings of an empty cell, and ranges of numbers such as 97..99, ..-1 or 900.."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from .decimals import Number, parse_cell, parse_number
from .text import BLANK, fold


def ranges_in(missing: list[str]) -> list[tuple[Number | None, Number | None]]:
    """List the ends of each range. An open end is None."""
    ranges = []
    for text in missing:
        low, dots, high = text.strip(BLANK).partition("..")
        if dots and (low or high) and all(not end or parse_number(end) is not None for end in (low, high)):
            ranges.append((parse_number(low), parse_number(high)))
    return ranges


def cleaner(missing: list[str], thousands: str) -> Callable[[str], str]:
    """Return the function that trims a cell, and empties it if missing lists it."""
    empty, ranges = {fold(text) for text in missing}, ranges_in(missing)

    def in_range(cell: str) -> bool:
        """Take a point or a comma for the decimal mark."""
        numbers = (parse_cell(cell, mark, thousands) for mark in ".," if mark != thousands)
        number = next((number for number in numbers if number is not None), None)
        return number is not None and any(
            (low is None or low <= number) and (high is None or number <= high) for low, high in ranges
        )

    @cache  # so equal cells share their memory
    def clean(cell: str) -> str:
        cell = cell.strip(BLANK)
        return "" if fold(cell) in empty or (ranges and in_range(cell)) else cell

    return clean
