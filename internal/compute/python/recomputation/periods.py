"""Dividing days into periods, and judging how far the data covers them. STEPS lists the ways."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from .text import Json


class Step(NamedTuple):
    key: Callable[[date], str]
    cycle: int = 0  # the number of periods, if they recur


STEPS = {
    "day": Step(date.isoformat),
    "week": Step(lambda day: "{:04}-W{:02}".format(*day.isocalendar())),
    "month": Step(lambda day: f"{day.year:04}-{day.month:02}"),
    "quarter": Step(lambda day: f"{day.year:04}-Q{(day.month + 2) // 3}"),
    "year": Step(lambda day: f"{day.year:04}"),
    "month_of_year": Step(lambda day: str(day.month), 12),
    "weekday": Step(lambda day: str(day.isoweekday()), 7),
}
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def step_of(settings: Json) -> Step:
    """Return a group's step, whose weeks may start on any day, and whose years and quarters in any month."""
    if "week_start" in settings:
        first = WEEKDAYS.index(settings["week_start"])
        return Step(lambda day: (day - timedelta((day.weekday() - first) % 7)).isoformat())
    step = STEPS[settings["step"]]
    if "year_start" not in settings:
        return step

    def key(day: date) -> str:
        year, month = divmod(12 * day.year + day.month - settings["year_start"], 12)
        return step.key(date(year, month + 1, 1))

    return Step(key)


class Periods(NamedTuple):
    step: Step
    covered: range  # of days
    days: list[int | None]  # of each row that counts

    def key(self, day: int) -> str:
        return self.step.key(date.fromordinal(day))

    def keys(self) -> list[str]:
        if self.step.cycle:
            return [str(number + 1) for number in range(self.step.cycle)]
        return list(dict.fromkeys(map(self.key, self.covered)))

    def reach(self) -> range:
        """Extend the covered days to the ends of the periods that they cut."""
        first, last = self.covered[0], self.covered[-1]
        while first > 1 and self.key(first - 1) == self.key(first):
            first -= 1
        while last < date.max.toordinal() and self.key(last + 1) == self.key(last):
            last += 1
        return range(first, last + 1)


class Coverage(IntEnum):
    """How many of a cell's days the data covers."""

    NONE = 0
    SOME = 1
    ALL = 2


def cover(*groups: Periods) -> dict[tuple[str, ...], Coverage]:
    """Judge the days that one period of each group have in common, by their keys. Those that are absent have NONE."""
    reaches = [periods.reach() for periods in groups]
    covered: set[tuple[str, ...]] = set()
    uncovered: set[tuple[str, ...]] = set()
    for day in range(min(reach.start for reach in reaches), max(reach.stop for reach in reaches)):
        found = covered if all(day in periods.covered for periods in groups) else uncovered
        found.add(tuple(periods.key(day) for periods in groups))
    return {keys: Coverage.SOME if keys in uncovered else Coverage.ALL for keys in covered}


def coverage(groups: list[Periods | None]) -> Callable[[list[str]], Coverage]:
    """Return the function that judges a cell by its keys in some groups. One that is not of periods is None.

    Groups over the same dates are judged by the days that they share, as years and months are.
    """
    dated = {place: periods for place, periods in enumerate(groups) if periods}
    alike = {tuple(place for place in dated if dated[place].days == periods.days) for periods in dated.values()}
    covers = {places: cover(*(dated[place] for place in places)) for places in alike}
    return lambda keys: min(
        (covers[places].get(tuple(keys[place] for place in places), Coverage.NONE) for places in covers),
        default=Coverage.ALL,
    )
