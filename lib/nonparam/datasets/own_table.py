"""Turn the reader's own table into features and labels, or say what stands in the way."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from nonparam.datasets.dataset import Dataset
from nonparam.datasets.tables.account import Account, class_sizes
from nonparam.datasets.tables.classes import tell_merged
from nonparam.datasets.tables.columns import FIRST_CELLS, Column
from nonparam.datasets.tables.features import why_not_a_feature
from nonparam.datasets.tables.words import find_column, standard_spellings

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
    kept. Identifiers and copies of the class are left out. Other text among the features raises
    one ``ValueError`` that names each column and the setting to change. Read the file with
    ``dtype=str`` and give the ``decimal`` mark here: with ``sep=None`` and ``decimal=","``, pandas
    itself would silently take the grouped number 3.750 for 3.75. For a file, :func:`read_table`
    is simpler, and keeps text columns and rows with gaps.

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
    account = Account()
    target = _column_named(table, label, "label", account)
    unwanted = [leave_out] if isinstance(leave_out, str) else leave_out
    skipped = {target, *(_column_named(table, name, "leave_out", account) for name in unwanted)}
    table = table.replace(r"^\s*$", np.nan, regex=True).dropna(how="all")
    if table.empty:
        raise ValueError(f"the table has the column names {list(table)}, but no rows below them")
    wanted = [name for name in table if name not in skipped]
    as_given = table
    table = table.replace(dict.fromkeys(wanted, GAP_MARKS), np.nan, regex=True)
    features = []
    for name in wanted:
        if table[name].notna().any():
            try:
                table[name] = _numbers(name, table[name], decimal)
                features.append(name)
            except ValueError as problem:
                account.problems.append(str(problem))
    if target is None:
        account.stop_at_problems()
    table[target] = _tidy_labels(table[target], account)
    features = _without_identifiers(table, as_given, features, target, account)
    if not features and not account.problems:
        reasons = " ".join([f"the table has {list(table)}.", *account.notes])
        account.problems.append(f"no column is left as a feature; {reasons}")

    complete = table.dropna(subset=[target, *features])
    labels = complete[target].tolist()
    gaps = table[[target, *features]].isna().sum()
    kept = f"Kept {len(complete)} rows, and dropped {len(table) - len(complete)} with empty cells."
    if gaps.any():
        kept += f" The most are in {gaps.idxmax()!r}, with {gaps.max()}."
    _check_sizes(labels, target, kept, bool(gaps.any()), account)
    account.stop_at_problems()
    names = ", ".join(str(name).strip() for name in features)
    print(kept, f"Features: {names}", f"Classes: {class_sizes(labels)}", *account.notes, sep="\n")
    return Dataset(complete[features].to_numpy(float), np.array(labels), tuple(features))


def _column_named(table: Any, name: str, setting: str, account: Account) -> Any:
    if name in table:
        return name
    position = find_column(list(table), str(name), setting, account)
    if position is None:
        account.problems[-1] += (
            "; or, if those are not your columns, give read_csv sep= or skiprows="
        )
        return None
    return table.columns[position]


def _tidy_labels(column: Any, account: Account) -> Any:
    """Labels as text, with every spelling of a class replaced by its commonest."""
    texts = column.astype(object).map(
        lambda x: str(int(x) if isinstance(x, float) and x.is_integer() else x), na_action="ignore"
    )
    standard = standard_spellings(texts.dropna(), merge=True)
    tell_merged(standard, "use read_table with merge_spellings=False", account)
    return texts.map(standard)


def _without_identifiers(
    table: Any, as_given: Any, names: list[Any], label: Any, account: Account
) -> list[Any]:
    rows = table[label].notna().to_numpy()
    classes = np.unique(table[label][rows].tolist(), return_inverse=True)[1]
    features = []
    for name in names:
        text = "\n".join(map(str, as_given[name].head(FIRST_CELLS)))
        column = Column(str(name), text, is_first=name == table.columns[0])
        numbers = table[name].to_numpy(float, na_value=np.nan)
        if reason := why_not_a_feature(column, numbers, rows, classes, account):
            account.notes.append(
                f"Left out {name!r}: {reason}. To undo, use read_table with keep={[name]}."
            )
        else:
            features.append(name)
    return features


def _check_sizes(labels: list[str], label: Any, kept: str, gaps: bool, account: Account) -> None:
    sizes = Counter(labels).values()
    if len(labels) < FEWEST_ROWS:
        advice = " Add a column with many gaps to leave_out." if gaps else ""
        account.problems.append(
            f"a comparison needs {FEWEST_ROWS} rows, and has {len(labels)}. {kept}{advice}"
        )
    if labels and (len(sizes) < 2 or min(sizes) < FEWEST_IN_A_CLASS):
        account.problems.append(
            f"a comparison needs two or more classes of {FEWEST_IN_A_CLASS} rows each, but "
            f"label={label!r} has: {class_sizes(labels)}. Check label and the spellings, or "
            f"remove the rows of a class that is too small. {kept}"
        )


def _numbers(name: str, column: Any, decimal: str) -> Any:
    """Stricter than read_table, since the separator is no longer there to confirm the mark."""
    if str(name).startswith("Unnamed: "):
        raise ValueError(
            f"a column has no name, and may be row numbers. Name it, or add {name!r} to leave_out"
        )
    if column.dtype.kind in "iufb":
        if column.isin([np.inf, -np.inf]).any():
            raise ValueError(f"column {name!r} holds infinity. Correct it, or add it to leave_out")
        return column
    cells = column.astype("string").str.strip().str.replace("−", "-")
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
