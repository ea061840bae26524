"""Writes rows.csv, and the same rows as openpyxl saves them, for import_test.go."""

import csv
import datetime
import random

import openpyxl
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HEADER = ["id", "day", "place", "amount", "share", "ringed", "code"]
FORMATS = {"B": "dd/mm/yy", "D": "#,##0", "E": "0%"}


def save(name, rows, epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    for row in [HEADER, *rows]:
        book.active.append(row)
    for column, code in FORMATS.items():
        for cell in book.active[column][1:]:
            cell.number_format = code
    book.create_sheet("Empty")
    book.save(name)


rng = random.Random(1)
days = [
    datetime.date(1900, 3, 1),
    datetime.date(1903, 12, 31),
    datetime.date(1850, 6, 1),
]
days += [
    datetime.date(2023, 12, 1) + datetime.timedelta(rng.randrange(120))
    for _ in range(197)
]
places = ["東京", "Zürich", "القاهرة", 'The "Old", Wood', "two\nlines"]
rows = [
    [
        n + 1,
        day,
        rng.choice(places),
        rng.choice([None, rng.randrange(10**7) / 1000]),
        rng.randrange(1000) / 1000,
        rng.random() < 0.3,
        f"{rng.randrange(20):03}",
    ]
    for n, day in enumerate(days)
]
with open("rows.csv", "w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows(
        [HEADER, *([*row[:5], str(row[5]).upper(), row[6]] for row in rows)]
    )
save("openpyxl.xlsx", rows)
save("1904.xlsx", rows, CALENDAR_MAC_1904)
save("formulas.xlsx", [["=ROW()-1", *row[1:]] for row in rows])
