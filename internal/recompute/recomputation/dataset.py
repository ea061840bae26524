"""The report's main table: how often each row counts, and the rules that the rows must meet."""

from __future__ import annotations

from collections.abc import Iterator

from .csv_file import Table
from .expressions import Interpreter
from .problem import Problem
from .side_tables import SideTables
from .text import Json, quote
from .values import Column, as_numbers, in_every_row

ROWS_NAMED = 5  # for each condition of "require"; any more that fail it are only counted


class Dataset:
    def __init__(self, table: Table, settings: Json, sides: SideTables) -> None:
        self.table = table
        self.settings = settings
        self.sides = sides
        self.weights = read_weights(table, settings["weight"]) if "weight" in settings else in_every_row(table, 1)
        self.counted = [weight > 0 for weight in self.weights]  # a row of weight 0 is in no base

    def check_rows(self, interpreter: Interpreter) -> Iterator[str]:
        """Name the rows with an empty or repeated key, and those that fail "require"."""
        try:
            for table in self.sides.tables.values():
                yield from table.check_key(table.header[0])
            if "key" in self.settings:
                yield from self.table.check_key(self.settings["key"])
            for source in self.settings.get("require", []):
                failed = [row for row, truth in enumerate(interpreter.condition(source)) if not truth]
                for row in failed[:ROWS_NAMED]:
                    yield f"{self.table.place(row)}: the row fails require {quote(source)}"
                if len(failed) > ROWS_NAMED:
                    yield f"{len(failed) - ROWS_NAMED} more rows fail require {quote(source)}"
        except Problem as problem:
            yield f"require: cannot be recomputed: {problem}"


def read_weights(table: Table, column: str) -> list[int]:
    weights = []
    for row, weight in enumerate(as_numbers(table, Column(column))):
        if not isinstance(weight, int) or weight < 0:
            raise Problem(f"{table.place(row)}: the weight is not a whole number from 0")
        weights.append(weight)
    return weights
