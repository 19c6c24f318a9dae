"""Find where the table starts: past a title, at its names, and below a row of units."""

import re
from collections import Counter

import numpy as np

from nonparam.datasets.tables.numerals import UNITS, is_gap, is_number, rough_value
from nonparam.datasets.tables.separators import COMMENT
from nonparam.datasets.tables.text_file import Row
from nonparam.datasets.tables.words import plain

IS_UNIT = re.compile(rf"[(\[].*[)\]]|{UNITS}")


class Heading:
    """The first rows of a file. The lower ones show what a row of data looks like."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.plain_rows = [row for row in self.rows if not COMMENT.match(row.cells[0])]
        if len(self.plain_rows) < 2:
            self.plain_rows = self.rows
        # A title or a footnote fills one cell, however wide the table is.
        full = [row for row in self.plain_rows if len(filled(row)) > 1]
        if 4 * len(full) < len(self.plain_rows):
            full = self.plain_rows
        self.sample = full[len(full) // 2 :] if len(full) < 20 else full[10:]
        self.width = Counter(len(row.cells) for row in self.sample[::-1]).most_common(1)[0][0]
        self.used = {j for row in self.sample for j in filled(row) if j < self.width}
        self.numeric = {j for j in self.used if self._holds_numbers(j)}

    def find(self, label: object) -> tuple[Row | None, int]:
        """The row of names, if there is one, and the line on which the data starts."""
        wide = [row for row in self.plain_rows if self._is_wide(row)] or self.plain_rows
        first = next((row for row in wide if self._is_data(row)), None)
        above = [row for row in wide if first is None or row.line < first.line]
        if first is None or not self.numeric:
            above = above[:1]  # Among words alone, a rare value would pass for a name.
        named = [row for row in [*above, first] if row and self._names(row, label)]
        if named:
            header = named[0]
        elif above:
            header = max(self._last_block(above), key=self._promise_as_names)
        elif first and self._has_numbers_as_names(first):
            header = first
        else:
            return self._without_names(wide[0])
        return header, self.start_below(header)

    def start_below(self, header: Row) -> int:
        """The first line of data. Up to two rows of units or descriptions may come before it."""
        start = header.next_line
        for row in [row for row in self.plain_rows if row.line > header.line][:2]:
            words, numbers = self._words_and_numbers(row)
            if numbers or not words or self._repeats_a_word(row) or row == self.rows[-1]:
                break
            if len(self.used) == 1 and not _units(row):
                break
            start = row.next_line
        return start

    def might_be_data(self, header: Row) -> bool:
        words, numbers = self._words_and_numbers(header)
        return numbers > 0 or words == 0

    def _without_names(self, first: Row) -> tuple[Row | None, int]:
        above = [row for row in self.rows if row.line < first.line]
        if above and COMMENT.match(above[-1].cells[0]):
            # numpy's savetxt writes the names as a comment.
            cells = [above[-1].cells[0].lstrip("#% "), *above[-1].cells[1:]]
            if len(cells) == self.width + 1 and not cells[0]:
                cells = cells[1:]
            if len(cells) == self.width:
                return Row(above[-1].line, cells), first.line
        # A first row with many gaps is still a row.
        while above and len(above[-1].cells) == self.width and self._is_data(above[-1]):
            first = above.pop()
        return None, first.line

    def _column(self, j: int, without: Row | None = None) -> list[str]:
        cells = [row.cells[j] for row in self.sample if j < len(row.cells) and row is not without]
        return [cell for cell in cells if not is_gap(cell)]

    def _holds_numbers(self, j: int) -> bool:
        cells = self._column(j)[:15]
        return bool(cells) and sum(map(is_number, cells)) >= 0.5 * len(cells)

    def _is_wide(self, row: Row) -> bool:
        count = len(filled(row))
        # pandas and R give no name to the column of row numbers.
        lacks_first = len(row.cells) == self.width and filled(row) == sorted(self.used)[1:]
        return 2 * count > len(self.used) or lacks_first or self._is_r_header(row)

    def _is_r_header(self, row: Row) -> bool:
        below = [other.cells[0] for other in self.rows if other.line > row.line][:3]
        return len(row.cells) == self.width - 1 and below == ["1", "2", "3"]

    def _words_and_numbers(self, row: Row) -> tuple[int, int]:
        """How many of each the row has in the columns of numbers."""
        cells = [row.cells[j] for j in self.numeric if j < len(row.cells)]
        numbers = sum(map(is_number, cells))
        return sum(not is_gap(cell) for cell in cells) - numbers, numbers

    def _repeats_a_word(self, row: Row) -> bool:
        """Whether one of the row's words comes again further down, as a class does."""
        below = [other.cells for other in self.plain_rows if other.line > row.line]
        if self.numeric:
            below = [cells for cells in below if cells != row.cells]
        words = [j for j in filled(row) if j not in self.numeric and not is_gap(row.cells[j])]
        again = sum(any(cells[j : j + 1] == [row.cells[j]] for cells in below) for j in words)
        return again > 0 and 3 * again >= len(words)

    def _is_data(self, row: Row) -> bool:
        words, numbers = self._words_and_numbers(row)
        return numbers > words or (words <= max(1, numbers) and self._repeats_a_word(row))

    def _names(self, row: Row, label: object) -> bool:
        return isinstance(label, str) and any(
            plain(cell) == plain(label) and cell not in self._column(j, without=row)
            for j, cell in enumerate(row.cells)
        )

    def _last_block(self, rows: list[Row]) -> list[Row]:
        """The rows after the last blank line, unless they are only the units."""
        start = len(rows) - 1
        while start > 0 and (rows[start - 1].next_line == rows[start].line or _units(rows[start])):
            start -= 1
        return rows[start:]

    def _promise_as_names(self, row: Row) -> tuple[bool, int, int]:
        names = {row.cells[j] for j in filled(row) if not is_gap(row.cells[j])}
        is_sentence = len(row.cells[0].split()) > 3 or row.cells[0].endswith(":")
        return not _units(row), -abs(len(names) - len(self.used)), not is_sentence

    def _has_numbers_as_names(self, row: Row) -> bool:
        """Years, wavelengths or pixel numbers: they rise, and are unlike the cells below them."""
        places = [j for j in filled(row) if j in self.numeric and is_number(row.cells[j])]
        names = np.array([rough_value(row.cells[j]) for j in places])
        steps = np.diff(names)
        if not places or not ((steps > 0).all() or (are_years(names) and (steps < 0).all())):
            return False
        below = [[rough_value(cell) for cell in self._column(j, row)[:30]] for j in places[:20]]
        columns = [np.array(values)[np.isfinite(values)] for values in below]
        if not all(map(len, columns)):
            return False
        pairs = zip(names, columns, strict=False)
        far = all(abs(x - np.median(c)) > 3 * np.ptp(c) + abs(x) / 4 for x, c in pairs)
        has_word = self._words_and_numbers(row)[0] > 0 or not row.cells[0]
        counts = names[0] in (0, 1) and bool((steps == 1).all())
        if are_years(names):
            return far or (len(names) > 2 and not are_years(np.concatenate(columns)))
        if counts and len(names) > 1:
            decimals = all((c % 1 != 0).mean() > 0.7 for c in columns)
            return has_word or decimals or far or len(names) > 5
        return (counts and not row.cells[0]) or (len(names) > 2 and far)


def filled(row: Row) -> list[int]:
    return [j for j, cell in enumerate(row.cells) if cell.strip()]


def are_years(values: np.ndarray) -> bool:
    return bool(((values >= 1700) & (values <= 2100) & (values % 1 == 0)).all())


def _units(row: Row) -> bool:
    units = sum(bool(IS_UNIT.fullmatch(cell.strip())) for cell in row.cells)
    return 2 * units >= len(filled(row))
