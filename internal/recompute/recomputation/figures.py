"""A report's figures by name, each measured once. measures.py says how."""

from __future__ import annotations

from .addresses import parse_address
from .groups import Groups
from .measures import MEASURES, Cell, Inputs, Measured
from .problem import Problem
from .text import Json, fold, quote


class Figures:
    def __init__(self, definitions: Json, groups: Groups) -> None:
        self.figures = {fold(name): figure for name, figure in definitions["figures"].items()}
        self.inputs = Inputs(groups, self.cell_at)
        self.measured: dict[str, Measured] = {}

    def measure(self, name: str) -> Measured:
        key = fold(name)
        if key not in self.measured:
            figure = self.figures[key]
            if figure["measure"] not in MEASURES:
                raise Problem(f"reports do not have the measure {quote(figure['measure'])}")
            self.measured[key] = MEASURES[figure["measure"]].compute(figure["definition"], self.inputs)
        return self.measured[key]

    def cell_at(self, address: str) -> tuple[Measured, Cell]:
        """Return the figure and the cell that an address names."""
        name, *keys = map(fold, parse_address(address))
        if name in self.figures:
            measured = self.measure(name)
            for cell in measured.cells:
                if [fold(key) for key in cell.key] == keys:
                    return measured, cell
        raise Problem(f"there is no cell {address}")
