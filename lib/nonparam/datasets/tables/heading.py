"""Find where the table starts: past a title, at its names, and below a row of units."""

import re
from collections import Counter

from nonparam.datasets.tables.number_names import look_like_names
from nonparam.datasets.tables.numerals import UNITS, is_gap, is_number
from nonparam.datasets.tables.separators import COMMENT
from nonparam.datasets.tables.text_file import Row
from nonparam.datasets.tables.words import plain

IS_UNIT = re.compile(rf"[(\[].*[)\]]|:?---+:?|µ?[a-z]+/[a-zA-Z]{{1,2}}\d?|µm|m?s|k?Pa|k?Hz|{UNITS}")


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
            # One word, such as "absent", is more likely a slip in the first row of data.
            different = {row.cells[j] for j in filled(row) if j in self.numeric}
            if len(different) < 2 and not _units(row):
                break
            start = row.next_line
        return start

    def might_be_data(self, header: Row) -> bool:
        words, numbers = self._words_and_numbers(header)
        return numbers > 0 or words == 0 or self._repeats_a_word(header)

    def _without_names(self, first: Row) -> tuple[Row | None, int]:
        above = [row for row in self.rows if row.line < first.line]
        if above and COMMENT.match(above[-1].cells[0]):
            # numpy's savetxt writes the names as a comment.
            cells = [re.sub("^# *(?! |of |$)", "", above[-1].cells[0]), *above[-1].cells[1:]]
            if len(cells) == self.width + 1 and cells[0] in ("#", "%"):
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
        return numbers > words or (words == numbers and self._repeats_a_word(row))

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
        places = [j for j in filled(row) if j in self.numeric and is_number(row.cells[j])]
        # pandas names its columns 0, 1, 2, and writes the rows' numbers before them.
        by_pandas = not row.cells[0] and any(other.cells[0] == "0" for other in self.rows[1:2])
        return look_like_names(
            [row.cells[j] for j in places],
            [self._column(j, without=row)[:30] for j in places[:20]],
            has_other_sign=by_pandas or self._words_and_numbers(row)[0] > 0,
        )


def filled(row: Row) -> list[int]:
    return [j for j, cell in enumerate(row.cells) if cell.strip()]


def _units(row: Row) -> bool:
    units = sum(bool(IS_UNIT.fullmatch(cell.strip())) for cell in row.cells)
    return units > 0 and 2 * units >= sum(not is_gap(cell) for cell in row.cells)
