"""Dividing days into periods, and judging how far the data covers them. STEPS lists the ways."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import NamedTuple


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


def coverage(groups: list[Periods | None]) -> Callable[[list[str]], bool | None]:
    """Return a test of a cell's keys in some groups: True if the data covers all its days, None if some, else False.

    Two groups over the same dates are judged by the days that they share, as years and months are.
    """
    dated = [(position, periods) for position, periods in enumerate(groups) if periods]
    together = [dated] if len(dated) == 2 and dated[0][1].days == dated[1][1].days else [[one] for one in dated]
    seen: list[dict[tuple[str, ...], set[bool]]] = []
    for some in together:
        reaches = [periods.reach() for _, periods in some]
        seen.append({})
        for day in range(min(reach.start for reach in reaches), max(reach.stop for reach in reaches)):
            keys = tuple(periods.key(day) for _, periods in some)
            seen[-1].setdefault(keys, set()).add(all(day in periods.covered for _, periods in some))

    def covers(keys: list[str]) -> bool | None:
        found = [days.get(tuple(keys[position] for position, _ in some), {False}) for some, days in zip(together, seen)]
        return False if {False} in found else None if {True, False} in found else True

    return covers
