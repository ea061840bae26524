"""Reading dates. A date is the number of its day, as date.toordinal() gives it."""

from __future__ import annotations

import calendar
import re
from datetime import date
from functools import cache

from .text import BLANK, Json, ascii_digits, fold, fold_case

ISO = "%Y-%m-%d"
DATE_SETTINGS = ("date", "language", "first_year", "month_names", "eras")  # of an entry of [columns]
ENGLISH = [name.lower() for name in calendar.month_name[1:]]  # for a version that declares no month_names

# A time of day may stand before or after any date, with a few words of any language. It is ignored.
CLOCK = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?"
TIME_BEFORE = "(?:" + CLOCK + "[^0-9]{0,12} )?"
TIME_AFTER = "(?:(?:t|[,\u060c]? +[^0-9]{0,12})" + CLOCK + "[^0-9]{0,16}(?:[+-][0-9:]{1,5})?)?"

# Every space is alike, and the invisible marks of direction are dropped.
PLAIN_SIGNS = str.maketrans(
    "\u00a0\u202f\u3000", "   ", "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def plain_signs(text: str) -> str:
    return ascii_digits(text).translate(PLAIN_SIGNS)


@cache
def pattern_of(written: str) -> re.Pattern[str]:
    """Turn a format such as %d/%m/%Y into a regular expression."""
    parts = re.findall("%.?|[^%]+", plain_signs(written).strip(BLANK), re.DOTALL)
    pattern = ""
    for before, part, after in zip(["", *parts], parts, [*parts[1:], ""]):
        digits = "{2}" if {before, after} & {"%Y", "%y", "%m", "%V", "%d"} else "{1,2}"
        fields = {
            "%Y": "(?P<year>[0-9]{4})",
            "%y": "(?P<short_year>[0-9]{2})",
            "%E": "(?P<era_year>[^0-9]{1,3}[0-9]{1,3}|[^0-9]{1,3}元)",
            "%m": f"(?P<month>[0-9]{digits})",
            "%b": "(?P<month_name>.+?)",
            "%B": "(?P<month_name>.+?)",
            "%V": f"(?P<week>[0-9]{digits})",
            "%d": f"(?P<day>[0-9]{digits})",
        }
        pattern += fields.get(part) or re.escape(fold_case(part))
    return re.compile(TIME_BEFORE + pattern + TIME_AFTER)


def parse_date(cell: str, reading: Json | None = None) -> int | None:
    """Read a date as an entry of [columns] says, or return None. A week, month or year gives its first day."""
    reading = reading or {}
    match = pattern_of(reading.get("date", ISO)).fullmatch(fold(plain_signs(cell)))
    if not match:
        return None
    fields = match.groupdict()
    year, month = year_in(fields, reading), int(fields.get("month", 1))
    if "month_name" in fields:
        month = month_named(fields["month_name"], tuple(reading.get("month_names", ENGLISH)))
    try:
        if "week" in fields:
            return date.fromisocalendar(year, int(fields["week"]), 1).toordinal()
        return date(year, month, int(fields.get("day", 1))).toordinal()
    except ValueError:
        return None


def year_in(fields: dict[str, str], reading: Json) -> int:
    """Return the Gregorian year, or 0. Without a first_year, two digits mean 1969 to 2039."""
    if "short_year" in fields:
        first: int = reading.get("first_year", 1969)
        year = first + (int(fields["short_year"]) - first) % 100
        return year if "first_year" in reading or year <= 2039 else 0
    if "era_year" in fields:
        for era in reading.get("eras", []):
            match = re.fullmatch(re.escape(era["name"]) + " *([0-9]+)", fields["era_year"].replace("元", "1"))
            if match and int(match[1]):
                return int(era["first_year"]) + int(match[1]) - 1
        return 0
    return int(fields["year"])


@cache
def month_named(text: str, months: tuple[str, ...]) -> int:
    """Return the one month that has this name or, failing that, a name that these three or more letters start, or 0."""
    text = text.removesuffix(".")
    names = [(name, number) for number, spellings in enumerate(months, 1) for name in spellings.split("|")]
    whole = {number for name, number in names if name == text}
    started = {number for name, number in names if len(text) >= 3 and name.startswith(text)}
    found = whole or started
    return found.pop() if len(found) == 1 else 0


def show_date(day: int) -> str:
    return date.fromordinal(day).isoformat()
