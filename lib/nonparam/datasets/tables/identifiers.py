"""Tell a column that only names the rows from one that measures them.

In a file that is sorted by class, a row's number gives a perfect score, which means nothing.
"""

import re
import unicodedata

import numpy as np

from nonparam.datasets.tables import vocabulary
from nonparam.datasets.tables.columns import FIRST_CELLS, Column
from nonparam.datasets.tables.numerals import are_years
from nonparam.formulas.arrays import Array

MOST_CATEGORIES = 50
LEADING_ZERO = re.compile(r"0\d{3,}")
MONTH = r"(?:jan|gen|feb|mar|apr|ma[yg]|jun|giu|jul|lug|a[ug][go]|se[pt]|o[ct]t|nov|d[ei]c)[a-z]*"
DATE = re.compile(
    r"(?i)(?:[a-zì']+[.,]? )?(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|\d{4}[-/]\d\d$|\d\d?/\d{4}$|\d\d?:\d\d"
    rf"|\d\d?[- /]{MONTH}\b|{MONTH}\.?[- /]\d)"
)


def words_in(name: str) -> list[str]:
    """The name PassengerId has the words passenger and id. Accents and digits are dropped."""
    letters = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    return [word.lower() for word in re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z#]", letters)]


def why_words_identify(column: Column, cells: list[str]) -> str | None:
    """Why a text column is no feature, or None if its words are categories."""
    name = column.name
    distinct = set(cells)
    examples = cells[:: 1 + len(cells) // 200]
    if sum(bool(DATE.match(cell)) for cell in examples) >= 0.8 * len(examples):
        return "dates or times"
    mostly_distinct = len(distinct) > len(cells) / 2
    if _named_as_identifier(name, len(distinct), mostly_distinct):
        return "an identifier"
    if mostly_distinct and (len(distinct) >= 8 or set(words_in(name)) & vocabulary.FREE_TEXT):
        return "names, codes or free text"
    if len(distinct) == len(cells) and (len(cells) >= 5 or column.is_unnamed):
        return "names, codes or free text"
    if len(distinct) > MOST_CATEGORIES:
        return f"more than {MOST_CATEGORIES} different words"
    return None


def why_numbers_identify(column: Column, values: Array) -> str | None:
    """Why a column of numbers is no feature, or None if they are measurements."""
    if column.unit or (values != np.rint(values)).any():
        return None
    distinct = np.unique(values)
    mostly_distinct = len(distinct) >= 0.9 * len(values)
    if _named_as_identifier(column.name, len(distinct), mostly_distinct):
        return "an identifier"
    words = set(words_in(column.name))
    if _are_dates(distinct) or (words & vocabulary.MOMENTS and distinct[0] > 30_000):
        return "dates or times"
    if words & vocabulary.MEASUREMENTS:
        return None
    if column.is_unnamed and len(distinct) == len(values):
        return "row numbers"
    if are_years(distinct):
        return None
    if _counts_rows(values, distinct):
        return "row numbers"
    first_cells = column.text[:2000].split("\n")[:FIRST_CELLS]
    if len(distinct) > 10 and any(map(LEADING_ZERO.fullmatch, first_cells)):
        return "codes that start with 0"
    if column.is_first and mostly_distinct and _are_serial_numbers(column, distinct):
        return "an identifier"
    return None


def might_identify(column: Column, values: Array) -> bool:
    """Whole numbers that never repeat, sorted or in the first column, may be either."""
    if len(values) < 10 or column.unit or set(words_in(column.name)) & vocabulary.MEASUREMENTS:
        return False
    if not (column.is_first or (np.diff(values) > 0).all()) or (values != np.rint(values)).any():
        return False
    return len(np.unique(values)) == len(values) and not are_years(values)


def _named_as_identifier(name: str, distinct: int, mostly_distinct: bool) -> bool:
    words = words_in(name)
    if not words:
        return False
    if {words[0], words[-1]} & vocabulary.IDENTIFIERS:
        return distinct > 2 or words[0] not in ("has", "is", "valid")  # has_id is a yes or a no
    if words[-1].endswith("id") and words[-1][:-2] in vocabulary.PEOPLE | vocabulary.THINGS:
        return True
    all_differ = mostly_distinct and distinct > 2
    many = all_differ or distinct > 10
    main = [word for word in words if word not in vocabulary.NUMBERS]
    if not main:
        return all_differ and words != ["n"]  # n may be a count
    if main == ["cap"] or main[-1] in vocabulary.CODES or main[0] in ("codice", "cod"):
        return many and not set(words) & (vocabulary.MEASUREMENTS | {"of", "di"})
    if len(main) > 1 or re.search(r"\d", name):  # sample1 and sample2 are measurements
        return False
    # A patient may have been measured twice.
    return many if main[0] in vocabulary.PEOPLE else all_differ and main[0] in vocabulary.THINGS


def _are_serial_numbers(column: Column, distinct: Array) -> bool:
    """Long numbers that are close together, or have no name. Prices would be round numbers."""
    is_long = np.median(distinct) >= 100_000 and (distinct % 10 != 0).mean() > 0.5
    are_close = distinct[-1] < 1.25 * distinct[0]
    return len(distinct) >= 10 and bool(is_long) and (are_close or column.name == "column 0")


def _are_dates(distinct: Array) -> bool:
    """Such as 20240131."""
    year, month, day = distinct // 10_000, distinct // 100 % 100, distinct % 100
    return are_years(year) and bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def _counts_rows(values: Array, distinct: Array) -> bool:
    n, steps = len(values), np.diff(values)
    if n < 6 or 4 * len(distinct) < n:
        return False
    if (steps == 1).all():
        return True
    if len(distinct) >= 10 and (np.abs(steps) == 1).mean() >= 0.8 and abs(np.median(steps)) == 1:
        return True  # The count may start again in each class.
    if len(distinct) < 0.98 * n:
        return False
    # The birthday problem: n measurements crowded into few possible values would repeat some.
    # The widest gaps are left out, since the numbering may jump from 150 to 201.
    spacing = np.sort(np.diff(distinct))[: max(1, int(0.9 * n) - 1)].mean()
    surprise = -np.log1p(-np.arange(n) / (n * spacing)).sum()  # −log P(no repeat)
    surprise -= (n - len(distinct)) * np.log(n)
    is_sorted = (steps > 0).all() or (steps < 0).all()
    return bool(surprise > 8 and (is_sorted or spacing <= 4))
