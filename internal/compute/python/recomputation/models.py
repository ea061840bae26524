"""The measures that test groups: an association and the three models. They find the rows and the numbers.

association.py and regression.py do the arithmetic.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from .association import associate
from .counts import Basis, Count, Disguises
from .decimals import Number
from .grid import Cell
from .groups import CONDITION_KEYS
from .kinds import INTERCEPT
from .measuring import OF_ROWS, Inputs, Measure, Measured
from .membership import choices
from .problem import Problem
from .regression import Column, Estimate, Regression
from .tally import Tally, events_of
from .text import Json, fold, quote
from .values import Truths, as_numbers, convert


class Term(NamedTuple):
    """A number in each row or, for a group, the place of its member. It is None where the row has neither."""

    name: str
    values: Sequence[Number | None]
    keys: list[str] | None = None  # of a group

    def members(self, rows: list[int]) -> list[list[int]]:
        """Divide some rows among a group's members."""
        members: list[list[int]] = [[] for _ in self.keys or []]
        for row in rows if self.keys else []:
            members[int(self.values[row] or 0)].append(row)
        return members


def term_named(name: str, inputs: Inputs, base: list[bool]) -> Term:
    groups = inputs.groups
    is_group = fold(name) in groups.settings and fold(name) not in groups.interpreter.bound
    if not is_group and not isinstance(value := groups.interpreter.named(name), Truths):
        return Term(name, as_numbers(groups.dataset.table, value))
    group = groups.over_base(name, base).without_nets()
    if any(len(place.inside) > 1 and is_inside for place, is_inside in zip(group.places, base)):
        raise Problem(f"the members of {name} overlap")
    return Term(name, convert(group.places, lambda place: min(place.inside, default=None)), group.keys)


class Bases:
    """The bases of a figure, of which only the rows that have all of some terms are used."""

    def __init__(self, inputs: Inputs, tally: Tally, terms: list[Term]) -> None:
        self.inputs, self.tally = inputs, tally
        self.lacks = [None in values for values in zip(*(term.values for term in terms))]

    def __iter__(self) -> Iterator[tuple[list[str], list[int], Basis]]:
        """Yield the keys of each, the rows that are used, and its counts."""
        count = partial(Count.of_rows, self.inputs.groups.dataset)
        for (_, keys), rows in zip(choices(self.tally.by), self.tally.rows()):
            used = [row for row in sorted(rows) if not self.lacks[row]]
            yield keys, used, Basis(count(used), count(rows), [])

    def measured(self, cells: list[Cell]) -> Measured:
        blanks = self.tally.unknown_rows(self.lacks.__getitem__)
        measured = Measured(cells, sum(self.tally.weights[row] for row in blanks))
        if self.inputs.groups.dataset.min_count:
            self.inputs.protect(measured, [cell.basis for cell in cells if cell.basis], blanks)
        return measured


def association(definition: Json, inputs: Inputs) -> Measured:
    tally, dataset, cells = inputs.tally(definition), inputs.groups.dataset, []
    lines, columns = (term_named(name, inputs, tally.base) for name in definition["association"])
    bases = Bases(inputs, tally, [lines, columns])
    for keys, rows, basis in bases:
        table = [columns.members(line) for line in lines.members(rows)]
        basis.tells.extend(Count.of_rows(dataset, cell) for line in table for cell in line)
        cell = Cell(keys, None, basis.n.size, basis.of.size, basis=basis, untested=True)
        if test := associate(table, tally.design, inputs.sample.weighted):
            cell.value, cell.p, cell.degrees, cell.untested = *test, False
        cells.append(cell)
    return bases.measured(cells)


ASSOCIATION = Measure(("association", *OF_ROWS, "weighted"), association)


class Model:
    """What the bases of one figure share."""

    def __init__(self, family: str, definition: Json, inputs: Inputs) -> None:
        self.family, self.definition, self.inputs, self.tally = family, definition, inputs, inputs.tally(definition)
        self.outcome = Term(definition["expression"], events_of(definition, inputs.groups)[0])
        self.exposure = Term("", inputs.groups.interpreter.quantity(definition.get("exposure", "1")))
        self.terms = [term_named(name, inputs, self.tally.base) for name in definition["terms"]]
        self.references = {term.name: self.reference(term.name, term.keys) for term in self.terms if term.keys}

    def reference(self, name: str, keys: list[str]) -> str:
        chosen = {fold(group): key for group, key in self.definition.get("reference", {}).items()}
        wanted = chosen.get(fold(name), CONDITION_KEYS[1] if self.inputs.groups.is_definition(name) else keys[0])
        for key in keys:
            if fold(key) == fold(wanted):
                return key
        raise Problem(f"{name} has no member {quote(wanted)}")

    def measure(self) -> Measured:
        bases, cells = Bases(self.inputs, self.tally, [self.outcome, self.exposure, *self.terms]), list[Cell]()
        for keys, rows, basis in bases:
            columns = dict(self.columns(rows))
            is_fitted = basis.of.size >= self.definition.get("min_base", 0) and (basis.of.size > 0 or not keys)
            if is_fitted and self.inputs.groups.dataset.min_count:
                basis = self.with_counts(basis, rows)
            own = {
                key: Cell([*keys, key], None, basis.n.size, basis.of.size, basis=basis) for key in [INTERCEPT, *columns]
            }
            cells += own.values()
            if not is_fitted:
                continue
            columns = {key: column for key, column in columns.items() if not column.is_member or any(column.values)}
            for key, estimate in zip([INTERCEPT, *columns], self.fit(rows, [*columns.values()])):
                own[key].value, own[key].interval, own[key].p = estimate
        measured = bases.measured(cells)
        measured.references = dict(sorted(self.references.items()))
        return measured

    def columns(self, rows: list[int]) -> Iterator[tuple[str, Column]]:
        """Yield the key and the numbers of each coefficient."""
        for term in self.terms:
            values = floats(term, rows)
            if term.keys is None:
                yield term.name, Column(values)
            for place, key in enumerate(term.keys or []):
                if key != self.references[term.name]:
                    yield f"{term.name}:{key}", Column([1.0 if value == place else 0.0 for value in values], True)

    def fit(self, rows: list[int], columns: list[Column]) -> Iterator[Estimate]:
        sample = self.inputs.sample
        regression = Regression(self.family, sample.design, sample.weighted, rows, floats(self.outcome, rows))
        for column in columns:
            regression.add(column)
        return regression.fit(floats(self.exposure, rows) if "exposure" in self.definition else None)

    def with_counts(self, basis: Basis, rows: list[int]) -> Basis:
        """Add what the estimates follow from: the rows of each member, alone and with each outcome, and the totals.

        The two values of a number such as 0 and 1 are members too. With a term for the interaction of two members, the
        rows that they share would follow, so those are guarded.
        """
        dataset, figures = self.inputs.groups.dataset, self.inputs.groups.definitions["figures"]

        def disguises(term: Term, powers: int) -> Disguises:
            return Disguises(dataset, figures, {term.name: term.values}, 0 if self.inputs.sample.weighted else powers)

        def rows_of(counts: list[Count]) -> list[list[int]]:
            return [[*count.rows] for count in counts if not count.terms]

        outcome = disguises(self.outcome, 2)
        tells, guards = [*outcome.within(rows)], list[Count]()
        outcomes, earlier = rows_of(tells), list[set[int]]()
        for term in self.terms:
            members = [*filter(None, term.members(rows))]
            if not term.keys:
                number = disguises(term, 1)
                # In how many rows the number is not 0 matters only if those are few.
                told = [[c for c in number.within(part) if not c.events or c.is_small()] for part in [rows, *outcomes]]
                members = rows_of(told[0])
                tells += chain(*told)
            for member in members:
                tells += [*outcome.within(member), Count.of_rows(dataset, member)]
                parts = [{*member}.intersection(part) for part in [rows, *outcomes]]
                guards += filter(Count.is_small, (Count.of_rows(dataset, a & b) for a in parts for b in earlier))
            earlier += map(set, members)
        return basis._replace(tells=tells, guards=guards)


def floats(term: Term, rows: list[int]) -> list[float]:
    return convert([term.values[row] for row in rows], lambda value: float(value or 0))


def model(family: str, *settings: str) -> Measure:
    def compute(definition: Json, inputs: Inputs) -> Measured:
        return Model(family, definition, inputs).measure()

    return Measure(("expression", "terms", "reference", *OF_ROWS, "interval", "weighted", *settings), compute)
