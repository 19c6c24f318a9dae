"""Tell a header of numbers, such as years, wavelengths or pixels, from a first row of data."""

import numpy as np

from nonparam.datasets.tables.numerals import are_years, rough_value
from nonparam.formulas.arrays import Array


def look_like_names(cells: list[str], below: list[list[str]], has_other_sign: bool) -> bool:
    """Names are in order, and unlike the cells ``below`` the first few of them."""
    names, columns = _values(cells), [_values(column) for column in below]
    if not len(names) or not all(map(len, columns)):
        return False
    steps = np.diff(names)
    are_far = all(
        abs(name - np.median(column)) > 3 * np.ptp(column) + abs(name) / 4
        for name, column in zip(names, columns, strict=False)
    )
    if are_years(names) and ((steps > 0).all() or (steps < 0).all()):
        return are_far or (len(names) > 2 and not are_years(np.concatenate(columns)))
    if names[0] in (0, 1) and (steps == 1).all():
        have_decimals = any((column % 1 != 0).mean() > 0.7 for column in columns)
        return has_other_sign or len(names) > 5 or (len(names) > 1 and (have_decimals or are_far))
    return len(names) > 2 and are_far and bool((steps > 0).all())


def _values(cells: list[str]) -> Array:
    values = np.array([rough_value(cell) for cell in cells])
    return values[np.isfinite(values)]
