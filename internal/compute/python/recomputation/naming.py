"""Which values a group of values names, and which it gathers into one last member."""

from __future__ import annotations

from collections import Counter
from itertools import compress
from typing import NamedTuple

from .dataset import Dataset
from .membership import Values
from .text import Json, fold

DEFAULT_OTHER = "other"  # the member for the values that min_count keeps unnamed, unless the group sets "other"


class Names(NamedTuple):
    """The members of a group of values."""

    keys: list[str]  # without other
    other: str = ""  # the last member, which takes every other value; empty if there is none


def distinct_values(dataset: Dataset, bases: list[tuple[Values, list[bool]]]) -> list[str]:
    """List the answers in some bases by code point, each in its commonest spelling."""
    counts: Counter[str] = Counter()
    for values, base in bases:
        for answers, weight in compress(zip(values.answers, dataset.weights), base):
            for answer in answers or []:
                counts[answer] += weight
    spellings: dict[str, str] = {}
    for cell in sorted(counts, key=lambda cell: (-counts[cell], cell)):
        spellings.setdefault(fold(cell), cell)
    return sorted(spellings.values())


def rows_with(dataset: Dataset, layers: list[Values]) -> Counter[str]:
    """Count the dataset's rows that have each folded value. Over a group of columns, take the highest count."""
    most: Counter[str] = Counter()
    for values in layers:
        rows: Counter[str] = Counter()
        for answers, weight in compress(zip(values.answers, dataset.weights), dataset.counted):
            for answer in answers or []:
                rows[fold(answer)] += weight
        most |= rows
    return most


def name_values(name: str, settings: Json, dataset: Dataset, bases: list[tuple[Values, list[bool]]]) -> Names:
    """Find the members that some bases give a group. They sort as numbers if all are.

    A value needs "min_rows" rows of the dataset to be named. If the group's name is given, as it is for members that a
    figure shows, the value also needs min_count rows, unless it is public anyway.
    """
    values, other = distinct_values(dataset, bases), settings.get("other", "")
    least = dataset.min_count if name and not bases[0][0].is_public else 0
    rare = set()
    if other or least:
        public = dataset.public_values(name) if least else set()
        public |= {fold(part["key"]) for part in settings.get("standard", [])}
        for key, rows in rows_with(dataset, [values for values, _ in bases]).items():
            if rows < settings.get("min_rows", 0) or (rows < least and key not in public):
                rare.add(key)
    if rare and not other:
        other = DEFAULT_OTHER
        dataset.merged.add(name)
    keys, number = [key for key in values if fold(key) not in rare and fold(key) != fold(other)], bases[0][0].number
    if all(number(key) is not None for key in keys):
        keys.sort(key=lambda key: number(key) or 0)
    return Names(keys, other if len(keys) < len(values) else "")
