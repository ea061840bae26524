"""A report's datasets by name. Each has its own rows, and reads the shared definitions and groups against them."""

from __future__ import annotations

from functools import cached_property, partial

from .csv_file import Table
from .dataset import Dataset
from .design import simple_design, survey_design
from .files import Files, all_datasets, file_names
from .groups import Groups
from .joins import entries_for
from .naming import rows_with
from .problem import Problem
from .side_tables import SideTables
from .stack import stack
from .tally import Sample
from .text import Json, fold
from .uses import ReportUses, columns_in_use, view_of


class Source:
    """One dataset, read."""

    def __init__(self, files: Files, name: str, groups: Json) -> None:
        """Read the side tables, and then the dataset, since they can name the columns that are needed from it."""
        self.name = name
        self.definitions = view = view_of(files.definitions, name)
        sides = SideTables(read_side_tables(files, view), view, groups)
        keep = {fold(column) for column in columns_in_use(view, groups, sides)}
        settings, entries = view["dataset"], entries_for(view, None)
        records = {file: view["tables"][file] if "files" in settings else settings for file in file_names(settings)}
        missing = settings.get("missing", [])
        self.parts = {file: files.read(file, record, entries, missing, keep) for file, record in records.items()}
        table = next(iter(self.parts.values()))
        if "files" in settings or "file_column" in settings:
            table = stack(list(self.parts.values()), settings.get("file_column"))
        self.dataset = Dataset(table, view, sides)
        # "where" has groups of its own, since those of the figures must be made from the rows that it keeps.
        self.dataset.apply_where(Groups(view, self.dataset, {}).interpreter)
        self.groups = Groups(view, self.dataset, {})

    @cached_property
    def unweighted(self) -> Sample:
        return Sample(self.dataset.counted, simple_design(self.dataset), weighted=False)

    @cached_property
    def weighted(self) -> Sample:
        """A row of weight 0 is in the base of no weighted figure."""
        design = survey_design(self.dataset, self.groups.interpreter)
        return Sample([weight > 0 for weight in design.weights], design, weighted=True)


def read_side_tables(files: Files, view: Json) -> dict[str, Table]:
    """Read the tables that a dataset joins, and those that groups are made from, which all datasets read alike."""
    shared = {group["each"] for group in view["groups"].values() if "each" in group}
    tables = {}
    for name, file in view["tables"].items():
        if (name in shared or name in view["joins"]) and files.can_read(name):
            readers = all_datasets(files.definitions).values() if name in shared else [view]
            entries = {key: entry for reader in readers for key, entry in entries_for(reader, name).items()}
            tables[name] = files.read(name, file, entries, [])
    return tables


def read_sources(files: Files, groups: Json, uses: ReportUses) -> dict[str, Source]:
    sources = {name: Source(files, name, groups) for name in all_datasets(files.definitions)}
    for source in sources.values():
        source.dataset.public_values = partial(public_values, sources, uses)
    return sources


def public_values(sources: dict[str, Source], uses: ReportUses, group: str) -> set[str]:
    """Return the folded values that a group has in the datasets whose rows are published."""
    values: set[str] = set()
    for name, source in sources.items():
        choice = source.dataset.settings["publish"]
        if choice == "file" or (choice == "used" and group in uses.read_in(name) | uses.asked_of(name)):
            try:
                own = source.groups.over_all_rows(group).values
            except Problem:  # the group does not fit this dataset
                continue
            values.update(rows_with(source.dataset, [own] if own else []))
    return values
