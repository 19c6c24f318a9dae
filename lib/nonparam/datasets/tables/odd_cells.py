"""Cells that do not fit among a column's numbers. Only the reader knows what they mean."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from nonparam.datasets.tables import numerals
from nonparam.datasets.tables.account import Account, quoted
from nonparam.datasets.tables.columns import Column
from nonparam.formulas.arrays import Array

OFTEN_GAPS = {-99, -200, -999, -9999, -99999, 999, 9999, 99999}


def stray_cells(column: Column, gaps: Collection[str], lines: list[int]) -> str | None:
    """What stops a column of numbers from being read, or None if it is a column of words."""
    cells = [cell.strip() for cell in column.cells]
    counts = Counter(cell for cell in cells if not numerals.is_gap(cell) and cell not in gaps)
    strays = [cell for cell in counts if not numerals.is_number(cell)]
    numbers = len(counts) - len(strays)
    are_common = sum(counts[cell] for cell in strays) > 0.1 * counts.total()
    if not numbers or (are_common and len(strays) > min(10, numbers)):
        return None
    if strays and len(counts) <= 10 and all(cell[-1] == "+" or "more" in cell for cell in strays):
        return None  # categories such as 1, 2, 3+
    name = column.name
    otherwise = f"categories={[name]} or leave_out={[name]}"
    if strays:
        return (
            f"column {name!r} holds numbers, but also {quoted(strays, 5)}, first on line "
            f"{lines[cells.index(strays[0])]}. Write numbers in those cells. To treat them as "
            f"missing values, pass gaps={[*sorted(gaps), *strays[:5]]}. Or pass {otherwise}"
        )
    one_of_each = {numerals.style(cell): cell for cell in reversed(counts)}
    places = sorted(map(cells.index, one_of_each.values()))[:4]
    examples = ", ".join(f"{cells[i]!r} on line {lines[i]}" for i in places)
    return (
        f"the numbers in column {name!r} cannot be read with one unit and one decimal mark: "
        f"{examples}. Write them in one way, or pass the right decimal=, {otherwise}"
    )


def look_for_a_gap_value(numbers: Array, account: Account) -> None:
    """Some instruments and surveys write an impossible number where the value is missing."""
    for value in {np.fmin.reduce(numbers), np.fmax.reduce(numbers)} & OFTEN_GAPS:
        others = numbers[(numbers != value) & ~np.isnan(numbers)]
        if len(others) and (abs(value) > 3 * np.abs(others).max() or value < 0 <= others.min()):
            note = f"The value {value:.0f} is far from the others. If it marks a gap, pass "
            note += f"gaps=[{value:.0f}]."
            if note not in account.notes:
                account.notes.append(note)
