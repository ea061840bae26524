"""Counting a figure's rows into its cells, in one pass over the dataset.

The base of a figure is the rows that meet "among". "by" divides it: each choice of one member from every group in
"by" has a base of its own. Every count here is a sum of the rows' frequencies or, where that is asked for, of a survey's
weights.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import compress, product
from typing import Any, NamedTuple

from .decimals import Number
from .design import Design
from .groups import Groups
from .membership import Combination, Group, Place, Standard, choices
from .problem import Problem
from .text import Json, fold
from .values import A, Truth, Truths, as_numbers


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
    base = [bool(truth and counted) for truth, counted in zip(among, sample.counted)]
    if "population" in definition:  # no other rows than the events need a population
        base = [inside and events != 0 for inside, events in zip(base, events_of(definition, groups)[0])]
    return among, base


def events_of(definition: Json, groups: Groups) -> tuple[Sequence[Number | None], bool]:
    """Return the events of an incidence in each row, and whether they are a number's and not a condition's."""
    value = groups.interpreter.value(definition["expression"])
    return (value.rows, False) if isinstance(value, Truths) else (as_numbers(groups.dataset.table, value), True)


def standard_of(name: str, groups: Groups, base: list[bool]) -> Standard:
    group = groups.over_base(name, base).without_nets()
    weights = {fold(part["key"]): Fraction(part["weight"]) for part in groups.settings[fold(name)]["standard"]}
    if any(fold(key) not in weights for key in group.keys):
        raise Problem(f"the standard of {name} misses a member")
    if any(len(place.inside) > 1 for place in compress(group.places, base)):
        raise Problem(f"the members of {name} overlap")
    shares = [weights[fold(key)] / sum(weights.values()) for key in group.keys]
    return Standard(group, shares, len(shares) < len(weights))


class Tally:
    """The base of one figure."""

    def __init__(self, definition: Json, groups: Groups, sample: Sample) -> None:
        self.design = sample.design
        self.weights = groups.dataset.weights
        self.blanks = definition.get("blanks")
        among, self.base = base_of(definition, groups, sample)
        self.by = [groups.over_base(name, self.base) for name in definition.get("by", [])]
        # The rows that are unknown, and outside the base.
        self.left_out = [row for row, truth in enumerate(among) if truth is None and sample.counted[row]]
        self.standard = None
        self.dividers = self.by  # the groups that a row of the base may be unknown to
        if "standardize" in definition:
            self.standard = standard_of(definition["standardize"], groups, self.base)
            places, self.dividers = self.standard.group.places, [*self.by, self.standard.group]
            self.left_out += [row for row, at in compress(enumerate(places), self.base) if at.unknown and not at.inside]
            self.base = [inside and bool(place.inside) for inside, place in zip(self.base, places)]
        self.unknown_outside = sum(self.weights[row] for row in self.left_out)

    def unknown_rows(self, is_unknown: Callable[[int], bool]) -> list[int]:
        """List the rows that make up the figure's number of unknown rows, given the test of one for its measure."""

        def is_counted(row: int) -> bool:
            is_in_cell = all(group.places[row].inside for group in self.by)
            return any(group.places[row].unknown for group in self.dividers) or (is_in_cell and is_unknown(row))

        return [*self.left_out, *filter(is_counted, compress(range(len(self.base)), self.base))]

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
        rows = zip(values, *(group.places for group in self.dividers))
        for row, weight in compress(zip(rows, self.weights), self.base):
            alike[row] += weight
        bases: dict[Combination, Counter[A]] = defaultdict(Counter)
        unknown = self.unknown_outside
        for (value, *places), weight in alike.items():
            inside = list(product(*(place.inside for place in places[: len(self.by)])))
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
