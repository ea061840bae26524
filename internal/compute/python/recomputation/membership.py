"""Which rows are in which members of a group.

A group is stored as a Place for each row, not as a set of rows for each member, and equal places are one object.
So a group with thousands of members that do not overlap costs no more than a group with two.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

from .decimals import Number
from .periods import Periods
from .text import Json
from .values import Truth, convert

Combination = tuple[int, ...]  # one member of each of some groups, by position


class Place(NamedTuple):
    """The members of a group that hold a row, and those to which it is unknown, by position."""

    inside: frozenset[int]
    unknown: frozenset[int]


NO_MEMBER = -1
OUTSIDE = Place(frozenset(), frozenset())


class Values(NamedTuple):
    """The answers that a group of values is made from."""

    answers: list[list[str] | None]  # of each row; None if it is unknown
    number: Callable[[str], Number | None]  # reads a key, for the order of the members
    is_public: bool  # they are joined from a table that is published whole
    nets: list[Json]


@dataclass
class Group:
    keys: list[str]  # one for each member
    places: list[Place]  # one for each row
    # What metrics.json says of the group besides its settings, such as "members".
    findings: Json = field(default_factory=dict)
    # Set for a group of values without an order, whose members depend on a figure's base.
    values: Values | None = None
    periods: Periods | None = None
    strays: list[int] = field(default_factory=list)  # rows that the members leave out, and no figure's base may hold
    nets: int = 0  # how many of the last members hold the rows of others

    def without_nets(self) -> Group:
        if not self.nets:
            return self
        kept = frozenset(range(len(self.keys) - self.nets))
        places = convert(self.places, lambda place: Place(place.inside & kept, place.unknown & kept))
        return replace(self, keys=self.keys[: len(kept)], places=places, nets=0)

    def in_member(self, member: int) -> list[Truth]:
        """Tell for each row whether it is in one member."""
        return [None if member in place.unknown else member in place.inside for place in self.places]

    def in_at_least(self, needed: int) -> list[Truth]:
        """Tell for each row whether it is in so many members, or more."""

        def enough(place: Place) -> Truth:
            if len(place.inside) >= needed:
                return True
            return None if len(place.inside) + len(place.unknown) >= needed else False

        return convert(self.places, enough)


class Standard(NamedTuple):
    """A group whose members do not overlap, each with its share of a standard population."""

    group: Group
    shares: list[Fraction]
    lacking: bool  # the group lacks a member of the standard

    def divide(self, rows: Iterable[int]) -> list[tuple[Fraction, list[int]]]:
        """Return each member's share, with those of some rows that it holds."""
        parts: list[list[int]] = [[] for _ in self.shares]
        for row in rows:
            [member] = self.group.places[row].inside
            parts[member].append(row)
        return list(zip(self.shares, parts))


def overlapping(conditions: Iterable[list[Truth]]) -> list[Place]:
    """Place the rows, given a condition for each member."""

    @cache
    def place(truths: tuple[Truth, ...]) -> Place:
        return Place(
            frozenset(i for i, truth in enumerate(truths) if truth),
            frozenset(i for i, truth in enumerate(truths) if truth is None),
        )

    return [place(truths) for truths in zip(*conditions)]


def disjoint(size: int, members: list[int | None]) -> list[Place]:
    """Place the rows in a group of size members, given each row's: a position, NO_MEMBER, or None if unknown."""

    def place(member: int | None) -> Place:
        if member is None:
            return Place(frozenset(), frozenset(range(size)))
        return OUTSIDE if member == NO_MEMBER else Place(frozenset([member]), frozenset())

    return convert(members, place)


def chained(groups: list[Group]) -> list[Place]:
    """Place the rows in the members of several groups, one after another."""
    firsts = [0, *accumulate(len(group.keys) for group in groups)]

    @cache
    def place(places: tuple[Place, ...]) -> Place:
        return Place(
            frozenset(first + i for first, own in zip(firsts, places) for i in own.inside),
            frozenset(first + i for first, own in zip(firsts, places) for i in own.unknown),
        )

    return [place(places) for places in zip(*(group.places for group in groups))]


def choices(groups: list[Group]) -> Iterator[tuple[Combination, list[str]]]:
    """Yield each choice of one member from every group, with its keys."""
    for choice in product(*(range(len(group.keys)) for group in groups)):
        yield choice, [group.keys[i] for group, i in zip(groups, choice)]
