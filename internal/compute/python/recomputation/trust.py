"""Saying what a run could not check."""

from __future__ import annotations

from collections.abc import Iterator

from .files import Files, all_datasets, published_as

# What an extract cannot show, by the setting that it is about.
ON_TRUST = {
    "where": 'how many rows "where" excluded',
    "survey": "how many clusters each stratum has",
    "require": 'that every row meets "require"',
    "key": 'that "key" tells all rows apart',
}


def taken_on_trust(files: Files) -> Iterator[str]:
    """Name each thing that was taken from metrics.json, though it depends on the data or on a language."""
    definitions = files.definitions
    extracts = published_as("used", definitions)
    for name in extracts:
        yield f"that the extract is what the figures use of {name}, and the size of that file"
    things = []
    for record in all_datasets(definitions).values():
        dataset = record["dataset"]
        own = ON_TRUST if dataset["publish"] == "used" else {"require": ON_TRUST["require"]} if extracts else {}
        things += [thing for setting, thing in own.items() if setting in dataset]
    yield from dict.fromkeys(things)
    for name in files.withheld():
        if files.held and files.salt(name) is None:
            yield f"that {name} is the very file that the report was made from, since {name}.salt is not beside it"
    entries = [entry for record in all_datasets(definitions).values() for entry in record["columns"].values()]
    for field, things_named in (("month_names", "months"), ("eras", "eras")):
        if any(field in entry for entry in entries):
            yield f"the names of {things_named}"
    for name in sorted({name for figure in definitions["figures"].values() for name in figure.get("member_order", {})}):
        yield f"the order of the members of {name}"
