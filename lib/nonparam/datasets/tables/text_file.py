"""From a path to numbered rows of cells, and the limits on their size."""

import csv
import os
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from nonparam.datasets.tables.account import quoted

MOST_BYTES = 200_000_000
MOST_LINES = 2_000_000
MOST_COLUMNS = 50_000
MOST_CELLS = 60_000_000
SAVE_AS_CSV = (
    "Open it in its own program, and choose File, Save As, CSV UTF-8. Unpack an archive first"
)
NOT_TEXT = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".zip", ".gz", ".pdf", ".docx"}
NOT_TEXT |= {".json", ".ipynb", ".html", ".xml", ".rtf", ".parquet", ".sav", ".dta", ".rds"}


class Row(NamedTuple):
    line: int  # counted from 1, as an editor shows it
    cells: list[str]

    @property
    def next_line(self) -> int:
        """A quoted cell may hold line breaks."""
        return self.line + 1 + sum(cell.count("\n") for cell in self.cells)


def read_lines(source: str | os.PathLike[str]) -> list[str]:
    # Imported here, so that the shipped data loads in the page with numpy alone.
    from charset_normalizer import from_bytes

    path = _checked_path(source)
    # Its tests of whether the text looks like prose misjudge tables. These settings turn them off.
    decoded = from_bytes(
        path.read_bytes(),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100.0,
        preemptive_behaviour=False,
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise ValueError(f"{path.name!r} is not plain text in a usual encoding. {SAVE_AS_CSV}")
    text = str(decoded)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_size(text.count("\n"), MOST_LINES, "lines")
    lines = text.split("\n")
    # Judged before any line is split, since a huge line would take minutes.
    marks = max(line.count(mark) for line in lines[:30] for mark in ",;\t|")
    check_size(marks + 1, MOST_COLUMNS, "columns")
    check_size(max(map(len, lines)), 40 * MOST_COLUMNS, "characters on one line")
    return lines


def _checked_path(source: str | os.PathLike[str]) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            f"source must be a file's path, such as 'my-table.csv', got a {type(source).__name__}. "
            "For a pandas DataFrame, use from_table"
        )
    if "://" in str(source) or "\n" in str(source):
        raise ValueError("source must be a file's path. Save the table beside the notebook first")
    path = Path(source).expanduser()
    if path.is_dir():
        raise ValueError(f"{str(path)!r} is a folder. Give the path of a file.{_tables_in(path)}")
    if not path.is_file():
        folder = path.absolute().parent
        raise ValueError(
            f"there is no file {path.name!r} in {folder}.{_tables_in(folder, path.name)}"
        )
    if path.suffix.lower() in NOT_TEXT:
        raise ValueError(f"{path.name!r} is not a CSV file. {SAVE_AS_CSV}")
    if not os.access(path, os.R_OK):
        raise ValueError(f"you have no permission to read {path.name!r}. Try a copy of it")
    check_size(path.stat().st_size, MOST_BYTES, "bytes")
    return path


def _tables_in(folder: Path, wanted: str = "") -> str:
    endings = {".csv", ".tsv", ".txt", ".data", ".dat"}
    names = sorted(path.name for path in folder.glob("*") if path.suffix.lower() in endings)
    names.sort(key=lambda name: -SequenceMatcher(None, name.lower(), wanted.lower()).ratio())
    return f" That folder has {quoted(names)}" if names else ""


def check_size(size: int, limit: int, things: str) -> None:
    if size > limit:
        raise ValueError(
            f"the table is too large: it has {size:,} {things}, and the limit is {limit:,}. "
            "Use a part of its rows or of its columns"
        )


def split_rows(
    lines: list[str], separator: str, first: int = 1, last: int = MOST_LINES + 1
) -> Iterator[Row]:
    """The rows that are not blank. A ``separator`` of " " is any run of spaces, and "" is none."""
    texts: Iterator[str] = islice(lines, first - 1, None)
    if separator == " ":
        texts = (line.replace("\t", " ").strip() for line in texts)
    # A quotation mark that is never closed would swallow the blank line that we add at the end.
    ended = (text + "\n" for text in chain(texts, [""]))
    reader = csv.reader(ended, delimiter=separator or "\0", skipinitialspace=True)
    line = first
    try:
        for cells in reader:
            following = first + reader.line_num
            if any(map(str.strip, cells)):
                if following > len(lines) + 1:
                    raise csv.Error
                if following > line + 1 and _are_rows(
                    lines[line - 1 : following - 1], separator, len(cells)
                ):
                    raise csv.Error
                yield Row(line, cells)
            line = following
            if line > last:
                return
    except csv.Error:
        raise ValueError(
            f'line {line} opens a quotation mark (") that it does not close, or has a huge cell. '
            "Correct that line"
        ) from None


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether two stray quotation marks have joined whole rows into one cell."""
    are_full = all(line.count(separator) == width - 1 for line in lines)
    return bool(separator.strip()) and are_full and (width - 1) * len(lines) >= 4
