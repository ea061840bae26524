"""Side tables that lend their columns to the rows of the dataset."""

from __future__ import annotations

from .csv_file import Table
from .problem import Problem
from .text import Json, fold


def entries_for(definitions: Json, file: str) -> dict[str, Json]:
    """Return the entries of [columns] that are about one CSV file, by the file's own names for the columns."""
    files = {fold(join["as"]): name for name, join in definitions.get("joins", {}).items()}
    entries = {}
    for key, entry in definitions.get("columns", {}).items():
        owner, dot, own = key.partition(".")
        home, name = (
            (files[fold(owner)], own) if dot and fold(owner) in files else (definitions["dataset"]["file"], key)
        )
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
