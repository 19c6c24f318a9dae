"""Numbers as people write them: 3.5, 3,5, 1.250,75, 12%, € 40, and the marks for a gap."""

import math
import re
from collections.abc import Collection

import numpy as np

from nonparam.formulas.arrays import Array

# Among numbers these can only mean "no value". Italian spreadsheets write #N/D and #VALORE!.
GAPS = {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "nd", "n/d", "n.d."}
GAPS |= {"?", "-", "--", "–", "—", ".", "..", "...", "…", "/", "\\n", "#n/a", "#n/d", "#div/0!"}
GAPS |= {"#value!", "#valore!", "#num!", "#ref!", "#rif!", "#null!", "#nullo!"}
MONEY = r"[€$£¥]|EUR|USD|[Ee]uro"
UNITS = rf"{MONEY}|%|°[CF]?|[kcm]?m|[Kkm]?g|m[l²2q]|min|sec|anni|years"
UNIT = re.compile(rf"^([-+(]?) *({MONEY}) *|(?<=\d) *({UNITS})$")
NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,' ]\d{3})*(?:[.,]\d+|\.)?|[.,]\d+)(?:[eE][-+]?\d+)?")
# Any word after a number is a unit, if the whole column has the same one.
OTHER_UNIT = re.compile(r"(\S+) ([^\d\s]{1,8}\d?)")
NOT_IN_A_NUMBER = re.compile(r"[^0-9.,eE+\-\n]")
PLAIN_SIGNS = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAPS


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or NUMBER.fullmatch(without_unit(cell)[0]))


def without_unit(cell: str) -> tuple[str, str]:
    """The digits of a cell such as "12 kg" or "€ 40", and its unit."""
    cell, unit = cell.translate(PLAIN_SIGNS).strip().removeprefix("'"), ""
    if found := UNIT.search(cell):
        unit = found[2] or found[3]
        cell = cell[: found.start()] + (found[1] or "") + cell[found.end() :]
    if cell.startswith("(") and cell.endswith(")"):  # how accountants write a negative amount
        cell = "-" + cell[1:-1]
    return cell, unit


def rough_value(cell: str) -> float:
    """A cell's value before the decimal mark is known, or NaN. Good enough to find the table."""
    found = readings(without_unit(cell)[0]) if is_number(cell) else {}
    return next((float(values[0]) for values in found.values()), math.nan)


def digits_of(text: str, gaps: Collection[str]) -> tuple[str, str] | None:
    """A column's text without its gap marks and its unit, and that unit. None if it has words."""
    if not gaps and not NOT_IN_A_NUMBER.search(text) and not re.search(r"[-.](?!\d)", text):
        return text, ""
    cells = text.split("\n")
    if gaps:
        cells = ["" if cell.strip() in gaps else cell for cell in cells]
    units = set()
    for i, cell in enumerate(cells):
        if NUMBER.fullmatch(cell):
            continue
        if is_gap(cell):
            cells[i] = ""
            continue
        cell, unit = without_unit(cell)
        if other := OTHER_UNIT.fullmatch(cell):
            cell, unit = other.groups()
        if not NUMBER.fullmatch(cell):
            return None
        cells[i] = cell
        units.add(unit)
    units.discard("")
    return ("\n".join(cells), "".join(units)) if len(units) <= 1 else None


def readings(digits: str, marks: str = ".,") -> dict[str, Array]:
    """The column's values for each decimal mark that fits all its cells, which may be both.

    Whole numbers need no mark, and their one reading has the key "".
    """
    if "." not in digits and "," not in digits:
        values = _values(digits, ".")
        return {} if values is None else {"": values}
    return {mark: values for mark in marks if (values := _values(digits, mark)) is not None}


def _values(digits: str, decimal: str) -> Array | None:
    for mark in ".,' ".replace(decimal, ""):
        if mark in digits:
            # Any other mark must stand between groups of three digits, as in 1,250,000.
            grouped = rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[{decimal}]\d*)?"
            if re.search(rf"(?m)^(?!{grouped}$).*[{mark}]", digits):
                return None
            digits = digits.replace(mark, "")
    cells = digits.replace(decimal, ".").split("\n")
    if "" in cells:
        cells = [cell or "nan" for cell in cells]
    try:
        values = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def style(cell: str) -> tuple[str, ...]:
    """A number's unit, and the decimal marks that fit it."""
    digits, unit = without_unit(cell)
    return unit, *readings(digits)


def are_years(values: Array) -> bool:
    return bool(((values >= 1700) & (values <= 2100) & (values % 1 == 0)).all())
