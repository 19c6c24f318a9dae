"""Decide whether each column is a feature, and turn words into columns of 0 and 1."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from nonparam.datasets.tables import identifiers, words
from nonparam.datasets.tables.account import Account
from nonparam.datasets.tables.classes import agreement, settles_the_class
from nonparam.datasets.tables.columns import Column
from nonparam.datasets.tables.odd_cells import look_for_a_gap_value, stray_cells
from nonparam.datasets.tables.text_file import MOST_CELLS, check_size
from nonparam.formulas.arrays import Array, Indices, Mask


@dataclass
class Features:
    """The features found so far, in the ``rows`` that have a label."""

    rows: Mask
    classes: Indices | None  # of those rows, as 0, 1, 2, …
    lines: list[int]
    account: Account
    gaps: Collection[str] | None = None
    merge: bool | None = None
    names: list[str] = field(default_factory=list)
    values: list[Array] = field(default_factory=list)
    missing: dict[str, int] = field(default_factory=dict)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    encoded: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)

    def add_numbers(self, column: Column, numbers: Array, keep: bool) -> None:
        if not keep and (
            reason := why_not_a_feature(column, numbers, self.rows, self.classes, self.account)
        ):
            self.left_out[reason].append(column.name)
            return
        self._add(column, {column.name: numbers if self.rows.all() else numbers[self.rows]})
        if column.unit:
            self.units.append(f"{column.name} ({column.unit})")
        if self.gaps is None:
            look_for_a_gap_value(numbers, self.account)

    def add_words(self, column: Column, keep: bool, as_categories: bool) -> None:
        cells = column.cells
        spellings = set(cells)
        gaps = words.gap_marks(spellings, self.gaps) | {""}
        spellings = {cell for cell in spellings if words.tidy(cell) not in gaps}
        filled = [cell for cell in cells if cell in spellings]
        if not filled:
            self.left_out["empty"].append(column.name)
            return
        reason = None if keep else identifiers.why_words_identify(column, filled)
        is_named = reason in ("an identifier", "dates or times")
        may_be_numbers = not as_categories and not is_named
        if may_be_numbers and (problem := stray_cells(column, self.gaps or (), self.lines)):
            self.account.problems.append(problem)
            return
        if reason:
            self.left_out[reason].append(column.name)
            return
        only_x = self.merge is None and {words.plain(cell) for cell in spellings} == {"x"}
        standard = words.standard_spellings(filled, only_x or self.merge)
        categories = sorted(set(standard.values()))
        if {words.plain(word) for word in categories} <= words.YES | words.NO:
            categories.sort(key=lambda word: words.plain(word) in words.YES)
        position = {word: float(j) for j, word in enumerate(categories)}
        code = {cell: position[word] for cell, word in standard.items()}
        codes = np.array([code.get(cell, np.nan) for cell in cells])[self.rows]
        is_ticked = len(categories) == 1 and words.plain(categories[0]) in words.TICKS
        if is_ticked and "" not in (self.gaps or ()) and np.isnan(codes).any():
            codes[np.array([not cell.strip() for cell in cells])[self.rows]] = -1
            self.account.notes.append(
                f"Read an empty cell of {column.name!r} as no. If it is a gap, pass gaps=['']."
            )
        elif len(categories) == 1 and words.plain(categories[0]) not in words.YES | words.NO:
            reason = "always the same word"
        if not keep and (reason := reason or _as_class(column, codes, self.classes, self.account)):
            self.left_out[reason].append(column.name)
            return
        if not keep and self.classes is not None and settles_the_class(codes, self.classes):
            self.account.notes.append(
                f"Kept {column.name!r}, though each of its words occurs in one class only. If it "
                "was made from the class, add it to leave_out."
            )
        check_size(len(codes) * (len(self.names) + len(categories)), MOST_CELLS, "0/1 cells")
        # Of two categories, the second tells all.
        shown = categories[1:] if len(categories) == 2 else categories
        gap = np.isnan(codes)
        ones = {f"{column.name}={w}": np.where(gap, np.nan, codes == position[w]) for w in shown}
        self._add(column, ones)
        self.encoded.append(column.name)

    def _add(self, column: Column, features: dict[str, Array]) -> None:
        self.names += features
        self.values += features.values()
        if count := int(np.isnan(self.values[-1]).sum()):
            self.missing[column.name] = count


def why_not_a_feature(
    column: Column, numbers: Array, rows: Mask, classes: Indices | None, account: Account
) -> str | None:
    """The reason to leave out a column of numbers, if there is one. A doubt becomes a note."""
    values = numbers[rows]
    if np.isnan(values).all():
        return "empty"
    # The rows with no label count here, since without them a numbering would have holes.
    known = numbers[~np.isnan(numbers)]
    reason = identifiers.why_numbers_identify(column, known)
    reason = reason or _as_class(column, values, classes, account)
    if not reason and identifiers.might_identify(column, known):
        account.notes.append(
            f"Kept {column.name!r}, whose whole numbers never repeat. If it is an identifier, "
            "add it to leave_out."
        )
    return reason


def _as_class(
    column: Column, values: Array, classes: Indices | None, account: Account
) -> str | None:
    share = 0 if classes is None else agreement(values, classes)
    if 0.98 <= share < 1:
        account.notes.append(
            f"Kept {column.name!r}, which nearly repeats the class. If it was made from the "
            "class, add it to leave_out."
        )
    return "the class under another name" if share == 1 else None
