"""Side tables: the CSV files beside the dataset, whose rows become members of groups or are joined to it."""

from __future__ import annotations

from collections.abc import Iterator

from .csv_file import Table
from .expressions import Interpreter, SideRow
from .membership import Group
from .problem import Problem
from .text import Json, quote


def refuse_group(name: str) -> Group:
    raise Problem(f"the group {quote(name)} cannot choose a column, or rows of a side table")


class SideTables:
    def __init__(self, tables: dict[str, Table], definitions: Json, groups: Json) -> None:
        self.tables = tables  # by file name
        self.keyed = [tables[group["each"]] for group in groups.values() if "each" in group]
        # Evaluates what must not depend on the dataset, over a stand-in with one row and no columns.
        self.constants = Interpreter(Table("only", {}, lines=[1]), definitions, refuse_group, {})

    def rows(self, settings: Json) -> Iterator[SideRow]:
        """Yield the rows of the table that a group names in "each", if they meet its "only"."""
        table = self.tables[settings["each"]]
        for row in range(len(table.lines)):
            each = SideRow(table, row)
            [keep] = self.constants.condition(settings.get("only", "True"), each)
            if keep is None:
                raise Problem(f"{table.place(row)}: an empty cell leaves only unknown")
            if keep:
                yield each
