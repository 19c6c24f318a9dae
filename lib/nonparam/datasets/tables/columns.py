"""Read each column as numbers or as words, with one decimal mark for the whole file."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from nonparam.datasets.tables.account import Account, quoted
from nonparam.datasets.tables.numerals import digits_of, readings
from nonparam.formulas.arrays import Array

FIRST_CELLS = 30  # enough to see how a column is written


@dataclass
class Column:
    name: str
    text: str  # a line for each cell: a list of cells would need far more memory
    numbers: Array | None = None  # None for a column of words
    unit: str = ""
    is_first: bool = False
    is_aside: bool = False  # no name in the header, and mostly empty: notes beside the table
    is_unnamed: bool = False  # first, and the header has a name for the others only

    @property
    def cells(self) -> list[str]:
        return self.text.split("\n")


def unique_names(names: list[str]) -> list[str]:
    """An empty name becomes "column 3", and a second "length" becomes "length (2)"."""
    taken, seen, unique = set(names), Counter[str](), []
    for position, name in enumerate(names):
        base = new = name or f"column {position}"
        seen[base] += 1
        if seen[base] > 1 or (not name and base in taken):
            while new in taken:
                new = f"{base} ({seen[base]})"
                seen[base] += new in taken
        taken.add(new)
        unique.append(new)
    return unique


def read_numbers(
    columns: list[Column],
    decimal: str | None,
    separator: str,
    gaps: Collection[str],
    account: Account,
) -> None:
    """Fill in ``numbers`` for each column that holds nothing else."""
    doubtful = []
    marks: set[str] = set()
    for column in columns:
        if column.numbers is not None:
            column.numbers = _without_gap_values(column.numbers, gaps)
            continue
        digits, unit = digits_of(column.text, gaps) or ("not numbers", "")
        found = readings(digits, decimal or ".,")
        if len(found) == 2:
            doubtful.append((column, digits, found))
        elif found:
            marks.update(found)
        for values in found.values():
            column.numbers, column.unit = _without_gap_values(values, gaps), unit
    marks.discard("")
    if not doubtful:
        return
    # 1.250 is 1250 or 1.25. The file's other numbers usually tell which.
    digits = "\n".join(digits for _, digits, _ in doubtful)
    if len(marks) == 1:
        mark = marks.pop()
        if grouped := [column.name for column, text, _ in doubtful if mark not in text]:
            other = "," if mark == "." else "."
            account.notes.append(
                f'Read "{other}" in {quoted(grouped)} as a mark between thousands, since "{mark}" '
                "is the decimal mark elsewhere. If that is wrong, use one mark in the whole file."
            )
    else:
        mark = _likely_mark([column for column, _, _ in doubtful], digits, separator, account)
    for column, _, found in doubtful:
        column.numbers = _without_gap_values(found[mark], gaps)


def _without_gap_values(values: Array, gaps: Collection[str]) -> Array:
    """With gaps=[-999], the cell -999.0 is a gap too."""
    for gap in gaps:
        if re.fullmatch(r"-?\d+(?:\.\d+)?", gap):
            values[values == float(gap)] = np.nan
    return values


def _likely_mark(columns: list[Column], digits: str, separator: str, account: Account) -> str:
    mark = "." if "." in digits else ","
    other = "," if mark == "." else "."
    if (mark, separator) == (".", ",") or any(column.unit in ("$", "£") for column in columns):
        return "."
    example = next(cell for cell in digits.split("\n") if mark in cell)
    # Grouping is likely in money, beside 980, or if the separator belongs with the other mark.
    is_open = (
        any(column.unit == "€" for column in columns)
        or re.search(r"(?m)^-?\d{3}$", digits)
        or (mark, separator) in ((".", ";"), (",", ","))
        or other in digits
    )
    advice = f'If "{mark}" groups thousands, pass decimal="{other}"'
    if is_open:
        account.problems.append(
            f"nothing in the file settles what {example} means, in "
            f'{quoted(column.name for column in columns)}. If "{mark}" is the decimal mark, '
            f'pass decimal="{mark}". {advice}'
        )
    else:
        account.notes.append(f"Read {example} as a number with three decimals. {advice}.")
    return mark
