"""Exact numbers: reading them from text, and rounding them for display. Nothing is a float."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Union

from .text import ascii_digits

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


def parse_cell(cell: str, decimal: str, thousands: str) -> Number | None:
    """Read a number in any script's digits, with or without a digit before its decimal mark."""
    cell = ascii_digits(cell).replace("\u066b", decimal, 1)
    if "\u066c" in cell:  # Arabic's own marks mean the same in any file
        thousands = "\u066c"
    return parse_number(re.sub(f"^([+-]?)(?={re.escape(decimal)})", r"\g<1>0", cell), decimal, thousands)


def rounded(number: Number, places: int) -> Fraction:
    """Round half away from zero."""
    units = math.floor(abs(number) * 10**places + Fraction(1, 2))
    return Fraction(units if number > 0 else -units, 10**places)


def show(number: Number, places: int | None) -> str:
    """Round half away from zero. Without places, write the number in full."""
    if places is None:
        enough = range(number.denominator.bit_length())
        places = next((p for p in enough if 10**p % number.denominator == 0), 20)
    units = int(abs(rounded(number, places)) * 10**places)
    whole, fraction = divmod(units, 10**places)
    sign = "-" if number < 0 and units else ""
    return f"{sign}{whole}.{fraction:0{places}}" if places else f"{sign}{whole}"


def unrounded(number: Number) -> str:
    """Write a number as a decimal or, if none is exact, as a fraction."""
    ends = pow(10, number.denominator.bit_length(), number.denominator) == 0
    return show(number, None) if ends else str(number)
