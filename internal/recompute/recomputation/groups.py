"""A report's groups by name, each made once. group_forms.py says how."""

from __future__ import annotations

from itertools import compress

from .dataset import Dataset
from .expressions import Interpreter
from .group_forms import FORMS
from .membership import OUTSIDE, Group, overlapping
from .operators import negate
from .problem import Problem
from .text import Json, fold, quote
from .values import as_truths

CONDITION_KEYS = ["yes", "no"]  # the members of a defined condition that serves as a group


class Groups:
    """Groups are made of expressions and expressions refer to groups, so this also holds the interpreter."""

    def __init__(self, definitions: Json, dataset: Dataset) -> None:
        self.dataset = dataset
        self.interpreter = Interpreter(dataset.table, definitions["define"], self.over_all_rows)
        self.settings = {fold(name): settings for name, settings in definitions["groups"].items()}
        self.made: dict[str, Group] = {}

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
        if group.for_base:
            group = group.for_base(base)
        if group.must_cover_base:
            for row, place in compress(enumerate(group.places), base):
                if place == OUTSIDE:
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
