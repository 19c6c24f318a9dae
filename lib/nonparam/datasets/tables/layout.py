"""From the lines of a file to named columns, with an account of the lines that were skipped."""

import re
from itertools import islice

from nonparam.datasets.tables.account import Account, counted, on_lines
from nonparam.datasets.tables.body import collect_columns
from nonparam.datasets.tables.columns import Column, unique_names
from nonparam.datasets.tables.heading import Heading
from nonparam.datasets.tables.shortcut import plain_columns
from nonparam.datasets.tables.text_file import MOST_CELLS, MOST_COLUMNS, Row, check_size, split_rows
from nonparam.datasets.tables.words import tidy


def find_table(
    text: list[str],
    separator: str,
    label: object,
    header: bool | int | None,
    span: tuple[int, int] | None,
    decimal: str | None,
    account: Account,
) -> tuple[list[Column], list[int]]:
    """The table's columns, and the line of each row. ``span`` is its first and its last line."""
    heading = _heading(text, separator)
    names_row, start = _header_and_start(heading, label, header, text, separator)
    names = [re.sub("^'(.*)'$", r"\1", tidy(cell)) for cell in names_row.cells] if names_row else []
    header_line = names_row.line if names_row else 0
    first, last = span or (start, len(text))
    skipped = [row.line for row in heading.rows if row.line < first and row.line != header_line]

    found = None
    if span is None and decimal != "," and len(names) in (0, heading.width):
        found = plain_columns(text, first, separator, heading)
    if found is None:
        rows = split_rows(text, separator, first, last)
        if first <= header_line:
            rows = (row for row in rows if row.line != header_line)
        to_skip = None if span else skipped
        found = collect_columns(rows, separator, heading.width, names_row, to_skip, account)
    columns, lines = found
    if not lines and span:
        raise ValueError(f"lines={span} holds no rows. The file has {counted(len(text), 'line')}")
    if not lines:
        raise ValueError(f"the table has the column names {names}, but no rows below them")

    if any(names[heading.width :]):
        # With spaces between the cells, a name of two words would shift all the names after it.
        (account.problems if separator == " " else account.notes).append(
            f"Line {header_line} has more names than the rows have cells. Check that each name "
            f"is above its column. If it is a title, pass header=False, lines=({first}, {last})."
        )
    if skipped and span is None:
        account.notes.append(
            f"Skipped {on_lines(sorted(skipped))}, as a title, units, comments or totals. To "
            f"choose the lines of data yourself, change lines=({lines[0]}, {lines[-1]})."
        )
    if header is None and not names_row:
        account.notes.append(
            f"Line {lines[0]} looks like data, so the columns are named by position. "
            "If it holds their names, pass header=True."
        )
    elif header is None and names_row and heading.might_be_data(names_row):
        account.notes.append(
            f"Took line {header_line} as the columns' names. If it is data, pass header=False."
        )
    return _named(columns, names, account), lines


def _heading(text: list[str], separator: str) -> Heading:
    widest = max(line.count(separator or "\0") for line in text[:100])
    top = list(islice(split_rows(text, separator), 200 if widest < 200 else 30))
    top = [row for row in top if not re.fullmatch(r"(?i)sep=.?", row.cells[0])]
    if not top:
        raise ValueError("the file is empty")
    check_size(max(len(row.cells) for row in top), MOST_COLUMNS, "columns")
    heading = Heading(top)
    check_size(heading.width * (len(text) - text.count("")), MOST_CELLS, "cells")
    return heading


def _header_and_start(
    heading: Heading, label: object, header: bool | int | None, text: list[str], separator: str
) -> tuple[Row | None, int]:
    found, start = heading.find(label)
    if header is None:
        return found, start
    top = found.line if found else start
    if header is False:
        return None, start if found and found not in heading.rows else top
    line = top if header is True else header
    row = found if line == top and found else next(split_rows(text, separator, line, line), None)
    if row is None:
        raise ValueError(f"header={header}, but that line is empty, or past the file's end")
    return row, heading.start_below(row)


def _named(columns: list[Column], names: list[str], account: Account) -> list[Column]:
    has_header = bool(names)
    while len(columns) > max(1, len(names)) and not columns[-1].text.strip():
        columns = columns[:-1]
    if has_header and len(names) < len(columns):
        first = columns[0].cells
        if len(names) == len(columns) - 1 and len(set(first)) == len(first):
            names = ["", *names]  # R writes no name above its row names.
        else:
            account.problems.append(
                f"the rows have {len(columns)} cells, but the header has "
                f"{counted(len(names), 'name')}. Give each column a name. If numbers such as 3,5 "
                "were split in two, save the file with semicolons"
            )
    for column, name in zip(columns, names, strict=False):
        column.name = name
    # A spreadsheet also saves the empty columns around the table.
    columns = [column for column in columns if column.name or column.text.strip()]
    for column in columns[1:] if has_header else []:
        column.is_aside = not column.name and 2 * column.cells.count("") > len(column.cells)
    columns[0].is_first = True
    columns[0].is_unnamed = has_header and columns[0].name in ("", "Unnamed: 0")
    for column, name in zip(columns, unique_names([c.name for c in columns]), strict=True):
        column.name = name
    return columns
