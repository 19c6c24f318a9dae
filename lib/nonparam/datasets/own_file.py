"""Read the reader's own file, as it was saved, and say what was decided about it."""

import os
from collections.abc import Iterable
from numbers import Integral

import numpy as np

from nonparam.datasets.dataset import Dataset
from nonparam.datasets.tables.account import Account
from nonparam.datasets.tables.classes import read_labels
from nonparam.datasets.tables.columns import read_numbers, unique_names
from nonparam.datasets.tables.features import Features
from nonparam.datasets.tables.layout import find_table
from nonparam.datasets.tables.separators import find_separator
from nonparam.datasets.tables.summary import summary, why_left_out
from nonparam.datasets.tables.text_file import read_lines
from nonparam.datasets.tables.words import find_column, tidy

OneOrMany = str | int | Iterable[str | int]


def read_table(
    source: str | os.PathLike[str],
    label: str | int | None = None,
    leave_out: OneOrMany = (),
    *,
    keep: OneOrMany = (),
    only: OneOrMany = (),
    categories: OneOrMany = (),
    gaps: OneOrMany | None = None,
    merge_spellings: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    lines: tuple[int, int] | None = None,
) -> Dataset:
    """The features and the classes in a CSV file or a similar text file, for chapter 14.

    ``label`` is the column of classes. Without it ``y`` is empty, as density estimation needs.
    A column is given by its name or by its position, where 0 is the first and −1 the last.
    Gaps stay in ``X`` as NaN, and a text column becomes columns of 0 and 1. Identifiers, dates,
    free text and copies of the class are left out, as are the columns in ``leave_out``.

    It prints what it decided, or raises one ``ValueError`` that names every problem. The limits
    are 200 MB, 60 million cells, 2 million lines and 50,000 columns. To overrule a decision:

    :param keep: columns to use as features, whatever they look like.
    :param only: the same, and all the other columns are ignored.
    :param categories: columns whose numbers are names of categories.
    :param gaps: the words or numbers that mark a gap, such as ``["absent", -999]``.
    :param merge_spellings: whether ``Yes`` and ``yes``, or ``A`` and ``a``, are one class.
    :param separator: the character between cells; ``" "`` for spaces, ``""`` for one column.
    :param decimal: ``"."`` or ``","``.
    :param header: ``True``, ``False``, or the line of the columns' names, counted from 1.
    :param lines: the first and the last line of data, counted from 1.

    >>> from nonparam.datasets import PENGUINS_CSV
    >>> data = read_table(PENGUINS_CSV, "species", ["island", "year"])
    Read 344 rows.
    Classes in 'species': Adelie (152), Chinstrap (68), Gentoo (124)
    5 features: bill_length_mm, bill_depth_mm, flipper_length_mm, body_mass_g, sex=male
    Gaps, kept as NaN, in 11 rows: sex (11), bill_length_mm (2), bill_depth_mm (2) and 2 more
    No repeated rows.
    Text turned into columns of 0 and 1: 'sex'.
    Left out, as you asked: 'island', 'year'.
    """
    account = Account()
    _check_settings(separator, decimal, header, lines, account)
    text = read_lines(source)
    if separator is None:
        separator = find_separator(text, label is not None, account)
    columns, row_lines = find_table(text, separator, label, header, lines, decimal, account)
    del text  # A large file should not stay in memory twice.
    names = [column.name for column in columns]

    def positions(wanted: OneOrMany | None, setting: str) -> set[int]:
        found = [find_column(names, one, setting, account) for one in _as_list(wanted)]
        return {position for position in found if position is not None}

    target = None if label is None else find_column(names, label, "label", account)
    unwanted = positions(leave_out, "leave_out") - {target}
    as_categories = positions(categories, "categories")
    chosen = positions(only, "only")
    kept = positions(keep, "keep") | chosen | as_categories
    if both := [names[j] for j in sorted(kept & unwanted)]:
        account.problems.append(f"{both} cannot be both kept and in leave_out")
    marks = None if gaps is None else {tidy(mark) for mark in _as_list(gaps)}

    labels, rows, classes = np.empty(0, str), np.ones(len(row_lines), bool), None
    if target is not None:
        labels = np.array(read_labels(columns[target].cells, marks, merge_spellings, account))
        rows = labels != ""
        labels = labels[rows]
        classes = np.unique(labels, return_inverse=True)[1]
        if not rows.any():
            account.problems.append(f"the column {names[target]!r} has no labels. Change label")
            account.stop_at_problems()

    used = [j for j in range(len(columns)) if j != target and j not in unwanted]
    numeric = [columns[j] for j in used if j not in as_categories]
    read_numbers(numeric, decimal, separator, marks or (), account)
    features = Features(rows, classes, row_lines, account, marks, merge_spellings)
    for j in sorted(chosen - {target}) if _as_list(only) else used:
        numbers = columns[j].numbers
        if columns[j].is_aside and j not in kept:
            features.left_out["notes beside the table"].append(names[j])
        elif numbers is None or j in as_categories:
            features.add_words(columns[j], j in kept, j in as_categories)
        else:
            # The only column of a file is what the reader came to study.
            alone = len(columns) == 1 and not np.isnan(numbers).all()
            features.add_numbers(columns[j], numbers, j in kept or alone)
    if not features.names and not account.problems:
        reasons = " ".join(why_left_out(features)) or f"The table has {names}. Check separator="
        account.problems.append(f"no column is left as a feature. {reasons}")
    account.stop_at_problems()

    data = Dataset(np.array(features.values).T, labels, tuple(unique_names(features.names)))
    label_name = "" if target is None else names[target]
    print(summary(data, label_name, [names[j] for j in sorted(unwanted)], features))
    return data


def _as_list(given: OneOrMany | None) -> list[object]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _check_settings(
    separator: object, decimal: object, header: object, lines: object, account: Account
) -> None:
    def is_line(number: object) -> bool:
        return isinstance(number, Integral) and int(number) >= 1

    is_mark = isinstance(separator, str) and len(separator) <= 1 and separator not in ('"', "\n")
    if separator is not None and not is_mark:
        account.problems.append(f"separator must be one character, such as ';', got {separator!r}")
    if decimal not in (None, ".", ","):
        account.problems.append(f"decimal must be one of '.', ',', got {decimal!r}")
    if not (header is None or header is False or is_line(header)):
        account.problems.append(
            f"header must be True, False or a line's number, counted from 1, got {header!r}"
        )
    is_pair = isinstance(lines, tuple | list) and len(lines) == 2 and all(map(is_line, lines))
    if lines is not None and not is_pair:
        account.problems.append(f"lines must be (first, last), counted from 1, got {lines!r}")
    account.stop_at_problems()
