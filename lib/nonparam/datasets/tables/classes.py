"""Read the labels, and recognise a column that is the class under another name."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from nonparam.datasets.tables import words
from nonparam.datasets.tables.account import Account, counted, listed, quoted
from nonparam.formulas.arrays import Array, Indices


def read_labels(
    cells: list[str], gaps: Collection[str] | None, merge: bool | None, account: Account
) -> list[str]:
    """The class of each row, or "" where it has none."""
    spellings = Counter(cells)
    marks = words.gap_marks(spellings, gaps)
    standard = words.standard_spellings(cells, merge)
    standard.update({cell: "" for cell in spellings if words.tidy(cell) in marks})
    labels = [standard[cell] for cell in cells]

    if missing := labels.count(""):
        note = f"Dropped {counted(missing, 'row')} with no label."
        if marks:
            note += f" If {quoted(sorted(marks))} is a class, pass gaps=[]."
        account.notes.append(note)
    if gaps is None and (kept := sorted(set(labels) & (words.GAPS | {"None", "none", "na"}))):
        account.notes.append(f"Kept {quoted(kept)} as a class. For a gap, pass gaps={kept}.")
    merged, apart = [], []
    for group in words.group_spellings(cell for cell in spellings if standard[cell]):
        classes = sorted({standard[cell] for cell in group})
        if len(classes) < len(group):
            same = [
                cell for cell in group if list(map(standard.get, group)).count(standard[cell]) > 1
            ]
            merged.append(" = ".join(map(repr, same)))
        if len(classes) > 1:
            apart.append(" and ".join(map(repr, classes)))
    if merged:
        account.notes.append(
            f"Merged the spellings {listed(merged, 5)}. To keep them apart, pass "
            "merge_spellings=False."
        )
    if apart and merge is None:
        account.notes.append(
            f"Kept {listed(apart, 5)} as different classes. To join them, pass "
            "merge_spellings=True."
        )
    if len(set(labels)) > max(20, len(labels) / 4):
        account.notes.append("Most classes have very few rows. Is label the right column?")
    return labels


def agreement(values: Array, classes: Indices) -> float:
    """The share of rows on which the column only renames the class: one value for each class.

    A measurement that separates the classes has many values in each, and gets 0.
    """
    count = classes.max(initial=0) + 1
    first = values[:500]
    if len(np.unique(first)) > count + 1 or count > 1000:
        return 0.0
    known = ~np.isnan(values)
    distinct, codes = np.unique(values[known], return_inverse=True)
    sizes = np.bincount(classes[known])
    # In a handful of rows, any column may match the classes by chance.
    if len(distinct) != (sizes > 0).sum() or (sizes >= 2).sum() < 2 or 2 * known.sum() < len(known):
        return 0.0
    if known.sum() < 2 * len(distinct) or (known.sum() < 10 and (distinct % 1).any()):
        return 0.0
    table = np.bincount(codes * count + classes[known], minlength=len(distinct) * count)
    table = table.reshape(len(distinct), count)
    if len(set(table.argmax(axis=1))) < len(distinct):
        return 0.0
    return float(table.max(axis=1).sum() / known.sum())
