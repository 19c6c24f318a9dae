"""A large table of plain numbers, read by numpy: the columns of body.py, but sooner."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from nonparam.datasets.tables import ending
from nonparam.datasets.tables.columns import FIRST_CELLS, Column
from nonparam.datasets.tables.heading import Heading
from nonparam.formulas.arrays import row_blocks

MOST_TEXT_COLUMNS = 3
CLEAR_DECIMAL_POINT = re.compile(r"-?\d*\.(?:\d\d?|\d{4,})(?:[eE].*)?")


@dataclass
class PlainColumn(Column):
    """Its ``text`` has the first cells only. The rest are cut from the rows if they are needed."""

    rows: list[str] = field(default_factory=list)
    delimiter: str | None = None
    position: int = 0
    is_last: bool = False

    @property
    def cells(self) -> list[str]:
        if self.is_last:
            return [row.rsplit(self.delimiter, 1)[-1].lstrip(" ") for row in self.rows]
        j = self.position
        return [row.split(self.delimiter, j + 1)[j].lstrip(" ") for row in self.rows]


def plain_columns(
    text: list[str], first: int, separator: str, heading: Heading
) -> tuple[list[Column], list[int]] | None:
    """The columns and the line of each row, or None if the table needs more care."""
    rows, width = text[first - 1 :], heading.width
    while rows and not rows[-1]:
        rows.pop()
    with_words = set(range(width)) - heading.numeric
    if len(rows) * width <= ending.MOST_CELLS_TO_ADD_UP or len(with_words) > MOST_TEXT_COLUMNS:
        return None
    if not _are_plain(rows, separator, heading):
        return None
    delimiter = separator.strip(" ") or None
    values = np.empty((width, len(rows)))
    # Any function from a word to a number would do.
    ignored: dict[int | str, Callable[[str], int]] = dict.fromkeys(with_words, len)
    try:
        for block in row_blocks(len(rows), width):
            part = np.loadtxt(rows[block], delimiter=delimiter, converters=ignored, ndmin=2)
            if part.shape[1] != width or np.isinf(part).any():
                return None
            values[:, block] = part.T
    except ValueError:  # a gap, a word among the numbers, or an uneven row
        return None
    columns: list[Column] = []
    top = zip(*(row.split(delimiter) for row in rows[:FIRST_CELLS]), strict=True)
    for j, cells in enumerate(top):
        column = PlainColumn("", "\n".join(map(str.strip, cells)), values[j], rows=rows)
        column.delimiter, column.position, column.is_last = delimiter, j, j == width - 1
        columns.append(Column("", "\n".join(column.cells)) if j in with_words else column)
    return columns, list(range(first, first + len(rows)))


def _are_plain(rows: list[str], separator: str, heading: Heading) -> bool:
    """No quotation marks, blank lines, comments or totals, and no doubt about 1.250."""
    if not heading.numeric or any('"' in row or "#" in row or not row.strip() for row in rows):
        return False
    if any(re.search("(?i)tot|sum|somma", row) for row in rows[-ending.LAST_ROWS :]):
        return False
    if separator == ",":
        return True
    sample = (row.cells[j] for row in heading.sample for j in heading.numeric if j < len(row.cells))
    return any(map(CLEAR_DECIMAL_POINT.fullmatch, sample)) or not any("." in row for row in rows)
