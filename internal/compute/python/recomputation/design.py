"""How the rows were sampled: their weights, strata and clusters."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .dataset import Dataset
from .decimals import show
from .expressions import Interpreter
from .problem import Problem
from .text import Json
from .values import as_numbers, as_texts, convert, in_every_row

SURVEY_SETTINGS = ("weight", "strata", "cluster")


@dataclass
class Design:
    """Each list has an entry for each row."""

    weights: list[int]  # in units of 1/scale; 0 for a row that does not count
    scale: int
    strata: Sequence[Hashable]
    clusters: Sequence[Hashable]  # within their strata
    copies: list[int]  # how many equal rows one stands for, each of them a cluster
    sizes: Counter[Hashable]  # the number of clusters in each stratum

    @cached_property
    def floats(self) -> list[float]:
        """The weights, for floats.py."""
        return convert(self.weights, lambda weight: weight / self.scale)

    @cached_property
    def first_rows(self) -> list[int]:
        """The first sampled row of each sampled row's cluster."""
        firsts: dict[tuple[Hashable, Hashable], int] = {}
        rows = enumerate(zip(self.strata, self.clusters))
        return [firsts.setdefault(cluster, row) if self.weights[row] else row for row, cluster in rows]

    def drawn(self) -> list[int]:
        """List the rows that name their stratum and cluster."""
        return [row for row, labels in enumerate(zip(self.strata, self.clusters)) if None not in labels]


def simple_design(dataset: Dataset) -> Design:
    """Take the whole file as a simple random sample."""
    drawn = max(sum(dataset.weights), dataset.extract.get("drawn", 0))
    ones, sizes = in_every_row(dataset.table, 1), Counter[Hashable]({1: drawn})
    return Design(ones, 1, ones, range(len(ones)), dataset.weights, sizes)


def survey_design(dataset: Dataset, interpreter: Interpreter) -> Design:
    """Read the dataset's "survey". Each row that names its stratum and cluster was drawn, even if it does not count."""
    table, survey = dataset.table, dataset.settings["survey"]

    def labels(setting: str, default: Sequence[Hashable]) -> Sequence[Hashable]:
        return as_texts(table, interpreter.named(survey[setting])) if setting in survey else default

    strata, clusters = labels("strata", in_every_row(table, "")), labels("cluster", range(len(table.lines)))
    sizes = Counter(stratum for stratum, cluster in set(zip(strata, clusters)) if None not in (stratum, cluster))
    sizes |= Counter(dataset.extract.get("clusters", {}))  # which counts those outside "where" too
    weights = []
    for row, weight in enumerate(as_numbers(table, interpreter.named(survey["weight"]))):
        weight = weight if dataset.counted[row] else 0
        drawn = None not in (strata[row], clusters[row])
        if weight is None or weight < 0:
            raise Problem(f"{table.place(row)}: the survey's weight is not a number from 0")
        if weight and not drawn:
            raise Problem(f"{table.place(row)}: the row lacks its stratum or cluster")
        if dataset.counted[row] and drawn and sizes[strata[row]] == 1:
            raise Problem(f"{table.place(row)}: the row's stratum has only one cluster")
        weights.append(weight)
    scale = math.lcm(*{weight.denominator for weight in weights})
    return Design(convert(weights, lambda weight: int(weight * scale)), scale, strata, clusters, dataset.weights, sizes)


def survey_findings(design: Design, dataset: Dataset) -> Json:
    declared = dataset.settings["survey"]  # an extract may lack whole strata
    size = Fraction(sum(design.weights) ** 2, sum(weight * weight for weight in design.weights))  # Kish's
    return {
        "stratum_count": declared.get("stratum_count", len(design.sizes)),
        "cluster_count": declared.get("cluster_count", sum(design.sizes.values())),
        "zero_weight_rows": sum(counted and not weight for counted, weight in zip(dataset.counted, design.weights)),
        "effective_size": show(size, 0),
        "design_effect": show(sum(map(bool, design.weights)) / size, 2),
    }
