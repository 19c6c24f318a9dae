"""Read the labels, and recognise a column that is the class under another name."""

from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np

from nonparam.datasets.tables import words
from nonparam.datasets.tables.account import Account, counted, listed, quoted
from nonparam.formulas.arrays import Array, Indices

LONGEST_LABEL = 300


def read_labels(
    cells: list[str], gaps: Collection[str] | None, merge: bool | None, account: Account
) -> list[str]:
    """The class of each row, or "" where it has none."""
    spellings = Counter(cells)
    if max(map(len, spellings)) > LONGEST_LABEL:
        account.problems.append("the column of labels holds long texts, not classes. Change label")
        account.stop_at_problems()
    marks = words.gap_marks(spellings, gaps)
    standard = words.standard_spellings(cells, merge)
    standard.update({cell: "" for cell in spellings if words.tidy(cell) in marks})
    labels = [standard[cell] for cell in cells]
    classes = set(standard.values())

    if missing := labels.count(""):
        note = f"Dropped {counted(missing, 'row')} with no label."
        if marks:
            note += f" If {quoted(sorted(marks))} is a class, pass gaps=[]."
        account.notes.append(note)
    if gaps is None and (kept := sorted(classes & (words.GAPS | {"None", "none", "na"}))):
        account.notes.append(f"Kept {quoted(kept)} as a class. For a gap, pass gaps={kept}.")
    tell_merged(standard, "pass merge_spellings=False", account)
    similar = [group for group in words.group_spellings(sorted(classes)) if len(group) > 1]
    if similar and merge is None:
        apart = listed((" and ".join(map(repr, group)) for group in similar), 5)
        account.notes.append(
            f"Kept {apart} as different classes. To join them, pass merge_spellings=True."
        )
    if len(classes) > max(20, len(labels) / 4):
        account.notes.append("Most classes have very few rows. Is label the right column?")
    return labels


def tell_merged(standard: dict[str, str], undo: str, account: Account) -> None:
    spellings = defaultdict(list)
    for cell, name in standard.items():
        spellings[name].append(repr(cell))
    merged = [" = ".join(cells) for name, cells in spellings.items() if name and len(cells) > 1]
    if merged:
        account.notes.append(f"Merged the classes {listed(merged, 5)}. To keep them apart, {undo}.")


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


def settles_the_class(codes: Array, classes: Indices) -> bool:
    """Whether each category has one class, as each grade is either a pass or a fail."""
    known = ~np.isnan(codes)
    pairs = codes[known] * (classes.max() + 1) + classes[known]
    is_telling = known.sum() >= 20 and len(np.unique(classes[known])) > 1
    return bool(is_telling) and len(np.unique(pairs)) == len(np.unique(codes[known]))
