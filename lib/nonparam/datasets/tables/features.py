"""Decide whether each column is a feature, and turn words into columns of 0 and 1."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from nonparam.datasets.tables import identifiers, numerals, words
from nonparam.datasets.tables.account import Account, quoted
from nonparam.datasets.tables.classes import agreement
from nonparam.datasets.tables.columns import Column
from nonparam.datasets.tables.text_file import MOST_CELLS, check_size
from nonparam.formulas.arrays import Array, Indices, Mask

SUSPECT_VALUES = (-99, -999, -9999, 999, 9999, 99999)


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

    def add_numbers(self, column: Column, numbers: Array, keep: bool) -> None:
        values = numbers if self.rows.all() else numbers[self.rows]
        # The whole column is judged, since dropped rows would leave holes in a numbering.
        known = numbers[~np.isnan(numbers)]
        if not keep:
            if np.isnan(values).all():
                reason: str | None = "empty"
            else:
                reason = identifiers.why_numbers_identify(column, known)
            if self._leaves_out(column, reason, values):
                return
            if identifiers.might_identify(column, known):
                self._warn(column, "rises from row to row. If it only numbers them")
        self._add(column, {column.name: values})
        if self.gaps is None and len(known):
            self._look_for_a_gap_value(column, known)

    def add_words(self, column: Column, keep: bool, as_categories: bool) -> None:
        spellings = set(column.cells)
        gaps = words.gap_marks(spellings, self.gaps) | {""}
        filled = [cell for cell in column.cells if cell.strip() not in gaps]
        if not filled:
            self.left_out["empty"].append(column.name)
            return
        reason = None if keep else identifiers.why_words_identify(column.name, filled)
        is_named = reason in ("an identifier", "dates or times")
        if not as_categories and not is_named and self._has_stray_words(column):
            return
        if reason:
            self.left_out[reason].append(column.name)
            return
        standard = words.standard_spellings(filled, self.merge)
        categories = sorted(set(standard.values()))
        if {words.plain(word) for word in categories} <= words.YES | words.NO:
            categories.sort(key=lambda word: words.plain(word) in words.YES)
        position = {word: float(j) for j, word in enumerate(categories)}
        code = {cell: position[word] for cell, word in standard.items()}
        codes = np.array([code.get(cell, np.nan) for cell in column.cells])[self.rows]
        same = len(categories) == 1 and words.plain(categories[0]) not in words.YES | words.NO
        if not keep and self._leaves_out(column, "always the same word" if same else None, codes):
            return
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

    def _leaves_out(self, column: Column, reason: str | None, values: Array) -> bool:
        if reason is None and self.classes is not None:
            share = agreement(values, self.classes)
            if share == 1:
                reason = "the class under another name"
            elif share >= 0.98:
                self._warn(column, "nearly repeats the class. If it was made from the class")
        if reason:
            self.left_out[reason].append(column.name)
        return reason is not None

    def _warn(self, column: Column, doubt: str) -> None:
        self.account.notes.append(f"{column.name!r} {doubt}, pass leave_out={[column.name]}.")

    def _look_for_a_gap_value(self, column: Column, known: Array) -> None:
        for value in {known.min(), known.max()}.intersection(SUSPECT_VALUES):
            others = known[known != value]
            if len(others) and abs(value) > 3 * np.abs(others).max():
                self.account.notes.append(
                    f"{column.name!r} holds {value:.0f}, far from its other values. "
                    f"If that marks a gap, pass gaps=[{value:.0f}]."
                )

    def _has_stray_words(self, column: Column) -> bool:
        """A few words among numbers are a problem: only the reader knows what they mean."""
        gaps = self.gaps or ()
        cells = [cell.strip() for cell in column.cells]
        counts = Counter(cell for cell in cells if not numerals.is_gap(cell) and cell not in gaps)
        strays = [cell for cell in counts if not numerals.is_number(cell)]
        numbers = len(counts) - len(strays)
        share = sum(counts[cell] for cell in strays) / max(1, counts.total())
        if not numbers or (share > 0.1 and (len(strays) > 10 or len(strays) > numbers)):
            return False
        if (
            strays
            and len(counts) <= 10
            and all(cell[-1] == "+" or "more" in cell for cell in strays)
        ):
            return False  # categories such as 1, 2, 3+
        name = column.name
        if strays:
            self.account.problems.append(
                f"column {name!r} holds numbers, but also {quoted(strays, 5)}, first on line "
                f"{self.lines[cells.index(strays[0])]}. Correct those cells, or pass "
                f"gaps={strays[:5]}, categories={[name]} or leave_out={[name]}"
            )
        else:
            kinds = {numerals.style(cell): cell for cell in reversed(counts)}
            examples = [
                f"{cell!r} on line {self.lines[cells.index(cell)]}" for cell in kinds.values()
            ]
            self.account.problems.append(
                f"the numbers in column {name!r} do not share one unit and the decimal mark: "
                f"{', '.join(examples[:4])}. Write them in one way, or check decimal="
            )
        return True
