"""Checking that no hidden count follows from the shown ones, by adding and subtracting.

The rows fall into atoms, which no count tells apart. Some equations among the counts hold whatever the atoms' sizes
are, such as a total that is the sum of its parts. A count follows if those equations leave it only one value once the
shown counts are known. Numbers here are residues of a large prime, so they never grow.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from .counts import Count
from .files import file_names
from .hiding import Ledger
from .stack import Stack

PRIME = 2**61 - 1

Vector = dict[Count, int]  # a sum of multiples of counts
Atom = frozenset[Count]  # the counts that its rows are in


class Space:
    """All the solutions of some equations whose right sides are 0."""

    def __init__(self, unknowns: Iterable[Count]) -> None:
        self.values: dict[Count, Vector] = {unknown: {unknown: 1} for unknown in unknowns}  # in terms of the free ones
        self.users = {unknown: {unknown} for unknown in self.values}  # the values that hold each free unknown

    def require(self, equation: Vector) -> None:
        """Add an equation. A count that is not among the unknowns is known, and drops out of it."""
        total: Vector = defaultdict(int)
        for unknown, factor in equation.items():
            for free, own in self.values.get(unknown, {}).items():
                total[free] += factor * own
        total = {free: factor % PRIME for free, factor in total.items() if factor % PRIME}
        if not total:
            return
        pivot = min(total, key=lambda free: len(self.users[free]))
        inverse = pow(total[pivot], -1, PRIME)
        for user in list(self.users[pivot]):
            value = self.values[user]
            scale = value[pivot] * inverse
            for free, factor in total.items():
                value[free] = (value.get(free, 0) - scale * factor) % PRIME
                self.users[free].add(user)
                if not value[free]:
                    del value[free]
                    self.users[free].remove(user)


def row_names(count: Count) -> Iterator[tuple[str, int]]:
    """Name a count's rows by file and place, which are the same in every version that reads that file."""
    table, files = count.dataset.table, file_names(count.dataset.settings)
    sizes = [len(part.lines) for part in table.parts] if isinstance(table, Stack) else [len(table.lines)]
    for row in count.rows:
        part = 0
        while row >= sizes[part]:
            row, part = row - sizes[part], part + 1
        yield files[part], row


def find_atoms(counts: list[Count]) -> list[Atom]:
    """Those that share their first counts follow each other, which keeps the equations short."""
    places: dict[tuple[str, int], list[int]] = defaultdict(list)
    for number, count in enumerate(counts):
        for row in row_names(count):
            places[row].append(number)
    return [frozenset(counts[number] for number in atom) for atom in sorted({*map(tuple, places.values())})]


def find_relations(counts: list[Count], atoms: list[Atom]) -> list[Vector]:
    """Each gives the counts factors that add up to 0 in every atom."""
    factors = Space(count for count in counts if not count.terms)
    for atom in atoms:
        factors.require(dict.fromkeys(atom, 1))
    relations = [{user: factors.values[user][free] for user in users} for free, users in factors.users.items() if users]
    relations += [{count: -1, **dict(map(residue, count.terms))} for count in counts if count.terms]
    return sorted(relations, key=len)


def residue(term: tuple[Count, Fraction]) -> tuple[Count, int]:
    count, factor = term
    return count, factor.numerator * pow(factor.denominator, -1, PRIME)


def small_differences(counts: list[Count], atoms: list[Atom]) -> Iterator[tuple[Count, Count]]:
    """Yield each count that holds all the rows of another and only a few more, with that other.

    Rows that the smaller lacks for a blank cell are passed over, and so are those of a small count of their own.
    """
    atoms_of: dict[Count, set[Atom]] = {count: set() for count in counts}
    for atom in atoms:
        for count in atom & atoms_of.keys():
            atoms_of[count].add(atom)

    def is_explained(atom: Atom, rest: set[Atom], part: Count) -> bool:
        return any(c is part.blanks or (c.is_small() and atoms_of[c] <= rest) for c in atom if c in atoms_of)

    for part, own in atoms_of.items():
        for whole in next(iter(own), []) if not part.is_small() else []:
            is_near = 0 < whole.size - part.size < part.dataset.min_count and whole.events == part.events
            if is_near and whole in atoms_of and own <= atoms_of[whole]:
                rest = atoms_of[whole] - own
                if not all(is_explained(atom, rest, part) for atom in rest):
                    yield whole, part


def leaks(ledgers: list[Ledger]) -> Iterator[str]:
    """Name each secret that follows from what some versions show. Of several, only the small counts are secrets."""
    names = {count: name for ledger in ledgers for count, name in ledger.names.items() if count.size}
    stated = sorted(names, key=lambda count: -count.size)
    parts = {
        part: f"a part of {names[count]}"
        for count in stated
        for part, _ in count.terms
        if part.size and part not in names
    }
    names |= parts
    atoms = find_atoms([*stated, *parts])
    secrets = [count for count in names if count.is_small()]
    if len(ledgers) == 1:
        secrets += [count for count in ledgers[0].kept if count.size and not count.is_small()]
        for whole, part in small_differences(stated, atoms):
            secrets.append(whole.less(part))
            names[secrets[-1]] = f"the difference of {names[whole]} and {names[part]}"
    if not secrets:
        return
    counts, shown = [*names], {count for ledger in ledgers for count in ledger.shown}
    space = Space(count for count in counts if count not in shown)
    for relation in find_relations(counts, atoms):
        space.require(relation)
    known = [count for count in secrets if not space.values.get(count)]
    for name in dict.fromkeys(names[count] for count in known):
        yield f"{name}: a count that min_count hides follows from those that are shown"
    # A hidden count is at least 1. So the 1s are safe if all can be greater at once, by the same amount.
    ones = [count for count in secrets if count.size == 1]
    for other in ones[1:]:
        space.require({other: 1, ones[0]: -1})
    if ones and not known and not space.values[ones[0]]:
        yield "some hidden counts of 1 may give each other away, as two do under a shown sum of 2"
