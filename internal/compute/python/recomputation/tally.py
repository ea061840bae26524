"""Counting a figure's rows into its cells, in one pass over the dataset.

The base of a figure is the rows that meet "among". "by" divides it: each choice of one member from every group in
"by" has a base of its own. Every count here is a sum of the rows' frequencies or, where that is asked for, of a survey's
weights.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import compress, product
from typing import Any, NamedTuple

from .design import Design
from .groups import Groups
from .membership import Combination, Group, Place, choices
from .problem import Problem
from .text import Json
from .values import A, Truth


class Count(NamedTuple):
    """Of so many rows, n match."""

    by_keys: list[str]
    split_keys: list[str]
    n: int
    of: int


class Sample(NamedTuple):
    """The rows that may be in a figure's base, and how they were drawn."""

    counted: list[bool]
    design: Design
    weighted: bool


def base_of(definition: Json, groups: Groups, sample: Sample) -> tuple[list[Truth], list[bool]]:
    """Return a figure's "among" in each row, and whether the row is in its base."""
    among = groups.interpreter.condition(definition.get("among", "True"))
    return among, [bool(truth and counted) for truth, counted in zip(among, sample.counted)]


class Tally:
    """The base of one figure."""

    def __init__(self, definition: Json, groups: Groups, sample: Sample) -> None:
        self.design = sample.design
        self.weights = groups.dataset.weights
        self.blanks = definition.get("blanks")
        among, self.base = base_of(definition, groups, sample)
        self.by = [groups.over_base(name, self.base) for name in definition.get("by", [])]
        self.unknown_to_among = sum(
            weight for weight, truth in compress(zip(self.weights, among), sample.counted) if truth is None
        )

    def weighted(self) -> Tally:
        """Return the tally that adds up the design's weights."""
        tally = copy(self)
        tally.weights = self.design.weights
        return tally

    def rows(self) -> list[list[int]]:
        """Return the rows of each choice from "by"."""
        bases, _ = self.collect(range(len(self.base)), lambda _: False)
        return [list(base) for _, base in bases]

    def collect(
        self, values: Iterable[A], is_unknown: Callable[[A], bool]
    ) -> tuple[list[tuple[list[str], Counter[A]]], int]:
        """Count how often each value occurs, given one for each row of the dataset.

        Return the keys and the counts for each choice from "by", and the figure's number of unknown rows.
        """
        alike: Counter[tuple[Any, ...]] = Counter()  # rows with the same value and places are handled together
        rows = zip(values, *(group.places for group in self.by))
        for row, weight in compress(zip(rows, self.weights), self.base):
            alike[row] += weight
        bases: dict[Combination, Counter[A]] = defaultdict(Counter)
        unknown = self.unknown_to_among
        for (value, *places), weight in alike.items():
            inside = list(product(*(place.inside for place in places)))
            for choice in inside:
                bases[choice][value] += weight
            if any(place.unknown for place in places) or (inside and is_unknown(value)):
                unknown += weight
        return [(keys, bases[choice]) for choice, keys in choices(self.by)], unknown

    def count(self, split: list[Group]) -> tuple[list[Count], int]:
        """Count the rows in each choice from "by" and from split. Also return the number of unknown rows."""
        members = list(choices(split))
        rows = zip(*(group.places for group in split))
        bases, unknown = self.collect(rows, lambda places: bool(members) and any(place.unknown for place in places))
        counts = []
        for by_keys, base in bases:
            matching: Counter[Combination] = Counter()
            for places, weight in base.items():
                for member in product(*(place.inside for place in places)):
                    matching[member] += weight
            size = sum(base.values())
            for (member, split_keys), known in zip(members, count_known(split, base)):
                if known < size and not self.blanks:
                    raise Problem("it is unknown for some rows, and blanks is not set")
                counts.append(Count(by_keys, split_keys, matching[member], known if self.blanks == "exclude" else size))
        return counts, unknown


def count_known(split: list[Group], base: Counter[tuple[Place, ...]]) -> Iterator[int]:
    """Yield, for each of choices(split), how many rows of a base are unknown to none of its members.

    To avoid visiting every cell for every row, this goes by inclusion and exclusion. With two groups, it takes all
    rows, less those unknown to the first member, less those unknown to the second, plus those unknown to both.
    """
    terms: Counter[tuple[int | None, ...]] = Counter()  # by a member of each group, or None to pass over that group
    for places, weight in base.items():
        if any(len(place.unknown) == len(group.keys) for place, group in zip(places, split)):
            continue  # unknown to a whole group, so known in no cell
        for term in product(*([None, *place.unknown] for place in places)):
            terms[term] += weight * (-1) ** (len(term) - term.count(None))
    for choice, _ in choices(split):
        yield sum(terms[term] for term in product(*((None, member) for member in choice)))
