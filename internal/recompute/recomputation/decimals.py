"""Exact numbers: reading them from text, and rounding them for display. Nothing is a float."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Union

Number = Union[int, Fraction]

NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?0*[0-9]{1,3})?")


def parse_number(text: str, decimal: str = ".", thousands: str = "") -> Number | None:
    """Read an exact number, or return None if the text is not one."""
    whole, mark, fraction = text.partition(decimal)
    if thousands:
        separator = "[ \u00a0\u202f]" if thousands == " " else re.escape(thousands)
        if re.fullmatch(f"[+-]?[0-9]{{1,3}}({separator}[0-9]{{3}})+", whole):
            whole = re.sub(separator, "", whole)
    plain = f"{whole}.{fraction}" if mark else whole
    if "." in whole or not NUMBER.fullmatch(plain):
        return None
    number = Fraction(plain)
    return number.numerator if number.denominator == 1 else number


def show(number: Number, places: int | None) -> str:
    """Round half away from zero. Without places, write the number in full."""
    if places is None:
        enough = range(number.denominator.bit_length())
        places = next((p for p in enough if 10**p % number.denominator == 0), 20)
    units = math.floor(abs(number) * 10**places + Fraction(1, 2))
    whole, fraction = divmod(units, 10**places)
    sign = "-" if number < 0 and units else ""
    return f"{sign}{whole}.{fraction:0{places}}" if places else f"{sign}{whole}"
