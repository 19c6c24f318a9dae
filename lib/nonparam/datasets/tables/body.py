"""Collect the rows of data into named columns, without comments, footnotes or totals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from nonparam.datasets.tables.account import Account, counted, on_lines
from nonparam.datasets.tables.ending import rows_after_the_table
from nonparam.datasets.tables.heading import Heading, filled
from nonparam.datasets.tables.separators import COMMENT
from nonparam.datasets.tables.text_file import MOST_CELLS, MOST_COLUMNS, Row, check_size, split_rows
from nonparam.datasets.tables.words import tidy


@dataclass
class Table:
    """Each column is one text, with a line for each cell: separate strings need far more memory."""

    names: list[str]  # "" where the header has no name
    texts: list[str]
    lines: list[int]  # where each row is in the file
    has_header: bool


def find_table(
    lines: list[str],
    separator: str,
    label: object,
    header: bool | int | None,
    span: tuple[int, int] | None,
    account: Account,
) -> Table:
    widest = max(line.count(separator or "\0") for line in lines[:100])
    top = list(islice(split_rows(lines, separator), 200 if widest < 200 else 50))
    if all(row.cells[0].lower().startswith("sep=") for row in top):
        raise ValueError("the file is empty")
    check_size(max(len(row.cells) for row in top), MOST_COLUMNS, "columns")
    heading = Heading(top)
    check_size(heading.width * (len(lines) - lines.count("")), MOST_CELLS, "cells")
    names_row, start = heading.find(label)
    if header is False:
        names_row, start = None, names_row.line if names_row else start
    elif header is not None:
        line = (names_row.line if names_row else start) if header is True else header
        names_row = next((row for row in split_rows(lines, separator) if row.line == line), None)
        if names_row is None:
            raise ValueError(f"header={header}, but that line is empty, or past the file's end")
        start = heading.start_below(names_row)
    first, last = span or (start, len(lines))
    names = [tidy(cell) for cell in names_row.cells] if names_row else []
    width = max(heading.width, len(names))

    skipped = [row.line for row in heading.rows if row.line < first]
    skipped = [line for line in skipped if not names_row or line != names_row.line]
    rows = (row for row in split_rows(lines, separator) if first <= row.line <= last)
    if names_row:
        rows = (row for row in rows if row.line != names_row.line)
    if span is None:
        rows = _without_comments(rows, heading.width, names_row, skipped)
    texts, numbers, uneven = _as_columns(rows, width, heading.width)
    if not numbers:
        raise ValueError(f"the table has the column names {names}, but no rows below them")
    if span is None and (extra := rows_after_the_table(texts, numbers, uneven)):
        skipped += numbers[-extra:]
        texts, numbers = [text.rsplit("\n", extra)[0] for text in texts], numbers[:-extra]
    _tell_uneven([row for row in uneven if row.line <= numbers[-1]], width, separator, account)
    if span is None and skipped:
        account.notes.append(
            f"Skipped {on_lines(sorted(skipped))}, as a title, units, comments or totals. To "
            f"choose the lines of data yourself, change lines=({numbers[0]}, {numbers[-1]})."
        )
    if header is None and not names_row:
        account.notes.append(
            f"Line {numbers[0]} looks like data, so the columns are named by position. "
            "If it holds their names, pass header=True."
        )
    elif header is None and names_row and heading.might_be_data(names_row):
        account.notes.append(
            f"Took line {names_row.line} as the columns' names. If it is data, pass header=False."
        )
    return _named(names, texts, numbers, account)


def _without_comments(
    rows: Iterable[Row], width: int, header: Row | None, skipped: list[int]
) -> Iterator[Row]:
    """Two files joined into one also repeat their header, which is skipped too."""
    names = header.cells if header and not re.match(r"\d", header.cells[-1]) else None
    for row in rows:
        first = row.cells[0]
        is_comment = COMMENT.match(first) and (len(row.cells) != width or first[:2] == "# ")
        if is_comment or row.cells == names or (width == 1 and re.match(r"#[^A-Z]", first)):
            skipped.append(row.line)
        else:
            yield row


def _as_columns(
    rows: Iterator[Row], width: int, usual: int
) -> tuple[list[str], list[int], list[Row]]:
    """The text of each column, the line of each row, and the rows that are too short or long."""
    pieces: list[list[str]] = [[] for _ in range(width)]
    numbers, uneven = [], []
    while block := list(islice(rows, 200)):
        even = []
        for row in block:
            cells = row.cells
            if len(cells) != width:
                if len(cells) < usual or filled(row)[-1] >= width:
                    uneven.append(row)
                cells = list(islice(chain(cells, [""] * width), width))
            even.append(cells)
            numbers.append(row.line)
        for piece, column in zip(pieces, zip(*even, strict=True), strict=True):
            text = "\n".join(column)
            if text.count("\n") >= len(column):  # a quoted cell has a line break
                text = "\n".join(cell.replace("\n", " ") for cell in column)
            piece.append(text)
    return ["\n".join(piece) for piece in pieces], numbers, uneven


def _tell_uneven(rows: list[Row], width: int, separator: str, account: Account) -> None:
    if long := [row.line for row in rows if len(row.cells) > width]:
        account.problems.append(
            f"there are more cells than the table's {counted(width, 'column')} on "
            f"{on_lines(long)}. Put quotation marks around a cell that contains {separator!r}, "
            "or give the right separator="
        )
    if short := [row.line for row in rows if len(row.cells) < width]:
        if separator == " ":
            account.problems.append(
                f"cells are missing on {on_lines(short)}, and spaces do not show which. "
                "Write NA in each gap"
            )
        else:
            account.notes.append(f"The last cells are missing on {on_lines(short)}: they are gaps.")


def _named(names: list[str], texts: list[str], lines: list[int], account: Account) -> Table:
    has_header = bool(names)
    while len(texts) > len(names) and len(texts) > 1 and not texts[-1].strip():
        texts = texts[:-1]
    if has_header and len(names) < len(texts):
        first = Counter(texts[0].split("\n"))
        if len(names) == len(texts) - 1 and len(first) == len(lines):
            names = ["", *names]  # R writes no name above its row names.
        else:
            account.problems.append(
                f"the rows have {len(texts)} cells, but the header has "
                f"{counted(len(names), 'name')}. Give each column a name. If numbers such as 3,5 "
                "were split in two, save the file with semicolons"
            )
    names = names + [""] * (len(texts) - len(names))
    # A spreadsheet also saves the empty columns around the table.
    used = [j for j, text in enumerate(texts) if names[j] or text.strip()]
    return Table([names[j] for j in used], [texts[j] for j in used], lines, has_header)
