"""Turn the reader's own table into features and labels, or say what stands in the way."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from nonparam.datasets.dataset import Dataset

# Chapter 14 keeps a third for testing and cuts the rest into five folds, with k up to 15.
FEWEST_IN_A_CLASS = 8
FEWEST_ROWS = 30
# How R, spreadsheets and databases write a missing number. As a label, each could be a class.
GAP_MARKS = r"(?i)^\s*(?:na|#?n/a|nan|null)\s*$"


def from_table(
    table: Any, label: str, leave_out: Sequence[str] = (), decimal: str = "."
) -> Dataset:
    """The numeric columns and the classes of a pandas DataFrame, ready for chapter 14.

    Rows with an empty cell are dropped, and a feature written NA, N/A, NaN or null is empty. Names
    and labels are matched without regard to letter case or surrounding spaces. It prints what it
    kept. Other text among the features raises a ``ValueError`` that names the column and the
    setting to change. Read the file with ``dtype=str`` and give the ``decimal`` mark here: with
    ``sep=None`` and ``decimal=","``, pandas itself would silently take the grouped number 3.750
    for 3.75.

    >>> import pandas as pd
    >>> from nonparam.datasets import PENGUINS_CSV
    >>> data = from_table(pd.read_csv(PENGUINS_CSV), "species", ["island", "sex", "year"])
    Kept 342 rows, and dropped 2 with empty cells. The most are in 'bill_length_mm', with 2.
    Features: bill_length_mm, bill_depth_mm, flipper_length_mm, body_mass_g
    Classes: Adelie (151), Chinstrap (68), Gentoo (123)
    """
    if decimal not in (".", ","):
        raise ValueError(f"decimal must be one of '.', ',', got {decimal!r}")
    # pandas turns surplus cells into an index, and shifts every column.
    if table.index.names[0] is None and table.index.dtype.kind != "i":
        raise ValueError(
            "the rows have more cells than the first line has names. If a title stands above the "
            "names, pass skiprows=1 to read_csv; if numbers like 3,5 are split, save with "
            "semicolons"
        )
    label = _column_named(table, label, "label")
    unwanted = [leave_out] if isinstance(leave_out, str) else leave_out
    skipped = {label, *(_column_named(table, name, "leave_out") for name in unwanted)}
    table = table.replace(r"^\s*$", np.nan, regex=True).dropna(how="all")
    if table.empty:
        raise ValueError(f"the table has the column names {list(table)}, but no rows below them")
    wanted = [name for name in table if name not in skipped]
    table = table.replace(dict.fromkeys(wanted, GAP_MARKS), np.nan, regex=True)
    features = [name for name in wanted if table[name].notna().any()]
    if not features:
        raise ValueError(f"no column is left as a feature; the table has {list(table)}")
    for name in features:
        table[name] = _numbers(name, table[name], decimal)

    complete = table.dropna(subset=[label, *features])
    labels = _tidy_labels(complete[label].tolist())
    counts = dict(sorted(Counter(labels).items()))
    classes = ", ".join(f"{name} ({count})" for name, count in list(counts.items())[:20])
    gaps = table[[label, *features]].isna().sum()
    kept = f"Kept {len(complete)} rows, and dropped {len(table) - len(complete)} with empty cells."
    if gaps.any():
        kept += f" The most are in {gaps.idxmax()!r}, with {gaps.max()}."
    if len(labels) < FEWEST_ROWS:
        advice = " Add a column with many gaps to leave_out." * bool(gaps.any())
        raise ValueError(
            f"a comparison needs {FEWEST_ROWS} rows, and has {len(labels)}. {kept}{advice}"
        )
    if len(counts) < 2 or min(counts.values()) < FEWEST_IN_A_CLASS:
        raise ValueError(
            f"a comparison needs two or more classes of {FEWEST_IN_A_CLASS} rows each, but "
            f"label={label!r} has: {classes}. Check label and the spellings, or remove the rows "
            f"of a class that is too small. {kept}"
        )
    print(kept)
    print(f"Features: {', '.join(str(name).strip() for name in features)}\nClasses: {classes}")
    return Dataset(complete[features].to_numpy(float), np.array(labels), tuple(features))


def _column_named(table: Any, name: str, setting: str) -> str:
    if name in table:
        return name
    matches = [column for column in table if _plain(column) == _plain(name)]
    if len(matches) != 1:
        raise ValueError(
            f"{setting} names the column {name!r}, but the table has {list(table)}. Change "
            f"{setting}; or, if those are not your columns, give read_csv sep= or skiprows="
        )
    return matches[0]


def _plain(text: Any) -> str:
    return str(text).strip().casefold()


def _numbers(name: str, column: Any, decimal: str) -> Any:
    if str(name).startswith("Unnamed: "):
        raise ValueError(
            f"a column has no name, and may be row numbers. Name it, or add {name!r} to leave_out"
        )
    if column.dtype.kind in "iufb":
        return column
    cells = column.str.strip().str.replace("−", "-")
    texts = cells[cells.notna() & ~cells.str.fullmatch(_number_pattern(decimal), na=False)]
    if texts.empty:
        return cells.str.replace(decimal, ".").astype(float)
    other = "." if decimal == "," else ","
    if texts.str.fullmatch(r"[+-]?[\d.,]*\d").all() and other in texts.iloc[0]:
        raise ValueError(
            f'column {name!r} holds {texts.iloc[0]!r}. If "{other}" is its decimal mark, set '
            f'decimal="{other}". If it groups thousands, save the file without the grouping'
        )
    words = texts[~texts.str.fullmatch(_number_pattern(other))]
    raise ValueError(
        f"column {name!r} holds {(texts if words.empty else words).iloc[0]!r}, which is not a "
        f"number. Add {name!r} to leave_out, or correct the cell; if it marks a gap, pass it to "
        "read_csv in na_values"
    )


def _number_pattern(mark: str) -> str:
    return rf"[+-]?(?:\d+[{mark}]?\d*|[{mark}]\d+)(?:[eE][+-]?\d+)?"


def _tidy_labels(labels: list[Any]) -> list[str]:
    """Labels as text, with every spelling of a class replaced by its commonest."""
    texts = [str(int(x) if isinstance(x, float) and x.is_integer() else x).strip() for x in labels]
    spellings: dict[str, str] = {}
    for text, _ in Counter(texts).most_common():
        spellings.setdefault(_plain(text), text)
    return [spellings[_plain(text)] for text in texts]
