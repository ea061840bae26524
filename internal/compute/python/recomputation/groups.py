"""A report's groups by name, each made once. group_forms.py says how."""

from __future__ import annotations

from copy import copy
from itertools import product

from .dataset import Dataset
from .expressions import Interpreter
from .group_forms import FORMS, keyed_by
from .membership import Group, chained, disjoint, overlapping
from .naming import Names
from .operators import negate
from .problem import Problem
from .text import Json, fold, quote
from .values import as_truths, in_every_row

CONDITION_KEYS = ["yes", "no"]  # the members of a defined condition that serves as a group


class Groups:
    """Groups are made of expressions and expressions refer to groups, so this also holds the interpreter."""

    def __init__(self, definitions: Json, dataset: Dataset, bound: dict[str, str]) -> None:
        self.definitions = definitions
        self.dataset = dataset
        self.interpreter = Interpreter(dataset.table, definitions, self.over_all_rows, bound)
        self.settings = {fold(name): settings for name, settings in definitions["groups"].items()}
        self.made: dict[str, Group] = {}
        self.keys: dict[str, Names] = {}  # of the groups of values in the figure that this is a layer of

    def layers(self, names: list[str]) -> list[Groups]:
        """Return the groups once for each choice of a column from those of some names that are groups of columns."""
        wide = [name for name in map(fold, names) if self.settings.get(name, {}).get("form") == "columns"]
        choices = product(*(self.over_all_rows(name).keys for name in wide))
        return [Groups(self.definitions, self.dataset, dict(zip(wide, c))) if c else self.layer() for c in choices]

    def layer(self) -> Groups:
        """Share the groups that are made, but not a figure's keys: a difference may ask for its rows much later."""
        layer = copy(self)
        layer.keys = {}
        return layer

    def is_definition(self, name: str) -> bool:
        return fold(name) in self.interpreter.define

    def over_all_rows(self, name: str) -> Group:
        """Return a group as expressions see it."""
        if fold(name) not in self.made:
            self.made[fold(name)] = self.make(name)
        return self.made[fold(name)]

    def over_base(self, name: str, base: list[bool]) -> Group:
        """Return a group as a figure's "by" or "split" sees it."""
        group = self.over_all_rows(name)
        if fold(name) in self.interpreter.bound:
            return Group([self.interpreter.bound[fold(name)]], disjoint(1, in_every_row(self.dataset.table, 0)))
        if within := self.settings.get(fold(name), {}).get("banner"):
            parts = [self.over_base(part, base) for part in within]
            keys = [f"{name}:{key}" for name, part in zip(within, parts) for key in part.keys]
            return Group([*group.keys, *keys], chained([group, *parts]))
        if group.values:
            group = keyed_by(group.values, self.keys[fold(name)])
        for row in group.strays:
            if base[row]:
                raise Problem(f"{self.dataset.table.place(row)}: {name} leaves the row out")
        return group

    def make(self, name: str) -> Group:
        if self.is_definition(name):
            yes = as_truths(self.interpreter.named(name))
            return Group(CONDITION_KEYS, overlapping([yes, negate(yes)]))
        if fold(name) not in self.settings:
            raise Problem(f"there is no group {quote(name)}")
        settings = self.settings[fold(name)]
        if settings["form"] not in FORMS:
            raise Problem(f"reports do not have the group form {quote(settings['form'])}")
        return FORMS[settings["form"]].make(settings, self.dataset, self.interpreter)
