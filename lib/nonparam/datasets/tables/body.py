"""Collect the rows of data into columns, without comments, footnotes or totals."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nonparam.datasets.tables.account import Account, counted, on_lines
from nonparam.datasets.tables.columns import Column
from nonparam.datasets.tables.ending import rows_after_the_table
from nonparam.datasets.tables.heading import filled
from nonparam.datasets.tables.separators import COMMENT
from nonparam.datasets.tables.text_file import Row


def collect_columns(
    rows: Iterator[Row],
    separator: str,
    usual_width: int,
    header: Row | None,
    skipped: list[int] | None,
    account: Account,
) -> tuple[list[Column], list[int]]:
    """The columns, still without names, and the line of each row.

    The lines that are not data are added to ``skipped``. If it is None, every row is data.
    """
    width = max(usual_width, len(header.cells) if header else 0)
    if skipped is not None:
        rows = _without_comments(rows, usual_width, header, skipped)
    texts, lines, uneven = _as_texts(rows, width, usual_width)
    if skipped is not None and (extra := rows_after_the_table(texts, lines, uneven)):
        skipped += lines[-extra:]
        texts, lines = [text.rsplit("\n", extra)[0] for text in texts], lines[:-extra]
    _tell_uneven([row for row in uneven if row.line <= lines[-1]], width, separator, account)
    return [Column("", text) for text in texts], lines


def _without_comments(
    rows: Iterable[Row], width: int, header: Row | None, skipped: list[int]
) -> Iterator[Row]:
    """Two files joined into one also repeat their header, which is skipped too."""
    names = header.cells if header and not re.match(r"\d", header.cells[-1]) else None
    for row in rows:
        first = row.cells[0]
        # A full row may start with # too, as a colour does.
        may_be_comment = len(row.cells) != width or width == 1 or first[:2] == "# "
        if row.cells == names or (may_be_comment and COMMENT.match(first)):
            skipped.append(row.line)
        else:
            yield row


def _as_texts(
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
