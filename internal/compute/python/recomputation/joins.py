"""Side tables that lend their columns to the rows of the dataset."""

from __future__ import annotations

from .csv_file import Table
from .problem import Problem
from .text import Json, fold


def entries_for(record: Json, file: str | None) -> dict[str, Json]:
    """Return a dataset's entries of [columns] that are about one joined table or, given None, about its own files.

    They are keyed by the file's own names for the columns.
    """
    files = {fold(join["as"]): name for name, join in record["joins"].items()}
    entries = {}
    for key, entry in record["columns"].items():
        owner, dot, own = key.partition(".")
        home, name = (files[fold(owner)], own) if dot and fold(owner) in files else (None, key)
        if home == file:
            entries[name] = entry
    return entries


def join(table: Table, side: Table, settings: Json) -> list[int]:
    """Match each row with the side table's row of the same key. Return the rows whose filled key it lacks."""
    partners: dict[tuple[str, ...] | None, int] = {}
    forms = [table.compared_by(name) for name in settings["join"]]
    for row, key in enumerate(side.keys(list(settings["join"].values()), forms)):
        if key and partners.setdefault(key, row) != row:
            raise Problem(f"{side.place(row)}: the key of the join is repeated")
    keys = list(table.keys(list(settings["join"]), forms))
    table.joined[fold(settings["as"])] = side, [partners.get(key) for key in keys]
    return [row for row, key in enumerate(keys) if key and key not in partners]
