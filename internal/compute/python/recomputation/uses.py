"""What a report's expressions refer to: the columns to read, and the definitions and groups behind each figure."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .addresses import parse_address
from .calc import figures_in
from .design import SURVEY_SETTINGS
from .expressions import Each, Interpreter
from .files import MAIN, all_datasets, published_as
from .group_forms import FORMS
from .measures import is_weighted
from .side_tables import SideTables
from .syntax import name_of, parse
from .text import Json, fold


def view_of(definitions: Json, name: str) -> Json:
    """Return the definitions as they would be if the named dataset were the report's only one."""
    record = all_datasets(definitions)[name]
    own = {field: record[field] for field in ("dataset", "columns", "joins")}
    define = definitions["define"] | record["dataset"].get("define", {})
    own |= {"further_name": None if name == MAIN else name, "has_extracts": bool(published_as("used", definitions))}
    return definitions | own | {"define": define}


def denominator_of(definition: Json, groups: Json) -> Json:
    """Define the figure that counts the population of an incidence. Each member of a group of columns has all of it."""
    by = [name for name in definition.get("by", []) if groups.get(name, {}).get("form") != "columns"]
    shared: Json = {setting: definition[setting] for setting in ("among", "standardize") if setting in definition}
    return {"expression": "True", "by": by, **shared}


def figure_expressions(definition: Json) -> list[str]:
    single = [definition[setting] for setting in ("expression", "among", "exposure") if setting in definition]
    return [*single, *definition.get("expressions", [])]


def figure_operands(definition: Json) -> list[str]:
    """Return the names of the figures that one is made from."""
    cells = [parse_address(address)[0] for address in definition.get("cells", [])]
    return [*cells, *figures_in(parse(definition.get("calc", "0")))]


def figure_groups(definition: Json) -> list[str]:
    measured = [definition[setting] for setting in ("group", "standardize") if setting in definition]
    return [
        *(name for field in ("by", "split", "association", "terms") for name in definition.get(field, [])),
        *measured,
    ]


def survey_names(dataset: Json) -> list[str]:
    return [name for setting, name in dataset.get("survey", {}).items() if setting in SURVEY_SETTINGS]


def columns_in_use(definitions: Json, groups: Json, sides: SideTables) -> Iterator[str]:
    """Yield every name that may be a column of the dataset, so that only those columns are kept in memory."""
    dataset = definitions["dataset"]
    for setting in (dataset.get("key", []), dataset.get("weight", [])):
        yield from [setting] if isinstance(setting, str) else setting
    yield from survey_names(dataset)
    for join in definitions["joins"].values():
        yield from join["join"]
    sources = [*definitions["define"].values(), *dataset.get("require", []), dataset.get("where", "True")]
    for figure in definitions["figures"].values():
        sources += figure_expressions(figure["definition"])
        yield from figure["definition"].get("terms", [])
    for source in sources:
        yield from columns_in(source, sides.constants, None)
    for settings in groups.values():
        if settings["form"] not in FORMS:
            continue  # reported when the group is made
        form = FORMS[settings["form"]]
        yield from form.columns(settings)
        # With column(each.name), every row of the side table can name another column.
        for each in sides.rows(settings) if "each" in settings else [None]:
            for source in form.expressions(settings):
                yield from columns_in(source, sides.constants, each)


def columns_in(source: str, constants: Interpreter, each: Each) -> Iterator[str]:
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Call) and name_of(node.func) == "column":
            yield from (constants.text(argument, each) for argument in node.args)


def names_in(node: ast.AST) -> Iterator[str]:
    """Yield the names of columns, definitions and groups in an expression.

    Like Imprint, this leaves out a definition that only spells a name or a key, as in column(name) or group[key].
    """
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, (ast.Attribute, ast.Subscript)):
        if name_of(node.value) != "each":
            yield name_of(node.value)
    elif isinstance(node, ast.Call):
        if name_of(node.func) != "column":
            for argument in node.args:
                yield from names_in(argument)
    else:
        for child in ast.iter_child_nodes(node):
            yield from names_in(child)


class Uses:
    """Finds the definitions and groups that a figure depends on in one dataset, directly or not."""

    def __init__(self, definitions: Json) -> None:
        self.definitions = definitions
        self.spelling = {fold(name): name for name in [*definitions["define"], *definitions["groups"]]}
        self.where = definitions["dataset"].get("where", "True")
        self.names = {fold(name): [*names_in(parse(source))] for name, source in definitions["define"].items()}
        for name, settings in definitions["groups"].items():
            if settings["form"] in FORMS:
                form = FORMS[settings["form"]]
                named = (name for source in form.expressions(settings) for name in names_in(parse(source)))
                self.names[fold(name)] = [*named, *form.names(settings)]

    def of_figures(self, figures: list[Json]) -> set[str]:
        groups, sources = [], [self.where] if figures else []
        for figure in figures:
            groups += figure_groups(figure["definition"])
            sources += figure_expressions(figure["definition"])
            if is_weighted(figure, self.definitions):
                groups += survey_names(self.definitions["dataset"])
        return self.follow(groups, sources)

    def follow(self, groups: list[str], sources: list[str]) -> set[str]:
        """Return the groups, and all that they and the expressions lead to, spelled as where each is defined."""
        reached: set[str] = set()
        pending = groups + [name for source in sources for name in names_in(parse(source))]
        while pending:
            key = fold(pending.pop())
            if key in self.names and key not in reached:
                reached.add(key)
                pending += self.names[key]
        return {self.spelling[key] for key in reached}


class ReportUses:
    """Finds what a figure depends on in all datasets: its "uses" in metrics.json."""

    def __init__(self, definitions: Json) -> None:
        self.definitions = definitions
        self.figures = {fold(name): figure for name, figure in definitions["figures"].items()}
        self.within = {name: Uses(view_of(definitions, name)) for name in all_datasets(definitions)}

    def behind(self, name: str) -> list[Json]:
        """Return a figure and all that it is made from, directly or not."""
        reached, pending = {}, [name]
        while pending:
            key = fold(pending.pop())
            if key not in reached:
                reached[key] = self.figures[key]
                pending += figure_operands(self.figures[key]["definition"])
        return list(reached.values())

    def read_in(self, dataset: str, figures: list[Json] | None = None) -> set[str]:
        """Return what some figures, or all, use of their own rows if those are a dataset's."""
        figures = list(self.figures.values()) if figures is None else figures
        return self.within[dataset].of_figures([f for f in figures if f["definition"].get("dataset", MAIN) == dataset])

    def asked_of(self, dataset: str, figures: list[Json] | None = None) -> set[str]:
        """Return what some figures, or all, use of a dataset as their population."""
        definitions = (figure["definition"] for figure in (self.figures.values() if figures is None else figures))
        own = (denominator_of(d, self.definitions["groups"]) for d in definitions if d.get("population") == dataset)
        return self.within[dataset].of_figures([{"measure": "incidence", "definition": d} for d in own])

    def of_figures(self, figures: list[Json] | None = None) -> set[str]:
        return {name for d in self.within for name in self.read_in(d, figures) | self.asked_of(d, figures)}
