"""Reading dates. A date is the number of its day, as date.toordinal() gives it."""

from __future__ import annotations

import re
from datetime import date
from functools import cache

from .text import BLANK, ascii_digits, fold, fold_case

ISO = "%Y-%m-%d"
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
# It may follow any date, and is ignored.
TIME_OF_DAY = (
    r"(?:(?:t|,? +)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?"
    r"(?:[ \u202f]?[ap]\.?m\.?)? ?[a-z]{0,5}(?:[+-][0-9:]{1,5})?)?"
)


@cache
def pattern_of(written: str) -> re.Pattern[str]:
    """Turn a format such as %d/%m/%Y into a regular expression."""
    parts = re.findall("%.?|[^%]+", written.strip(BLANK), re.DOTALL)
    pattern = ""
    for before, part, after in zip(["", *parts], parts, [*parts[1:], ""]):
        digits = "{2}" if {before, after} & {"%Y", "%m", "%d"} else "{1,2}"
        fields = {
            "%Y": "(?P<year>[0-9]{4})",
            "%m": f"(?P<month>[0-9]{digits})",
            "%d": f"(?P<day>[0-9]{digits})",
            "%b": "(?P<month>[a-z]{3,9})",
            "%B": "(?P<month>[a-z]{3,9})",
        }
        pattern += fields.get(part) or re.escape(fold_case(ascii_digits(part)))
    return re.compile(pattern + TIME_OF_DAY)


def parse_date(cell: str, written: str = ISO) -> int | None:
    """Read a date, or return None if the cell is not one. A format without a day, or a month, gives the first."""
    match = pattern_of(written).fullmatch(fold(ascii_digits(cell)))
    if not match:
        return None
    fields = {"month": "1", "day": "1", **match.groupdict()}
    named = [number for number, name in enumerate(MONTHS, 1) if name.startswith(fields["month"])]
    try:
        return date(int(fields["year"]), named[0] if named else int(fields["month"]), int(fields["day"])).toordinal()
    except ValueError:
        return None


def show_date(day: int) -> str:
    return date.fromordinal(day).isoformat()
