"""Words in a table: the names of columns, and the spellings of one class or category."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from numbers import Integral

from nonparam.datasets.tables.account import Account, quoted

YES = {"yes", "y", "true", "t", "sì", "si", "s", "vero", "v"}
TICKS = YES | {"x", "✓", "✔"}
NO = {"no", "n", "false", "f", "falso"}
# Fewer than among numbers, since "none" may be a treatment and "Na" is sodium.
GAPS = {"NA", "N/A", "n/a", "#N/A", "#N/D", "<NA>", "NaN", "nan", "NULL", "null", "n.d.", "?", "-"}


def tidy(text: object) -> str:
    """The text with single spaces, and with one way to store each accented letter."""
    return " ".join(unicodedata.normalize("NFC", str(text)).replace("\u200b", "").split())


def plain(text: object) -> str:
    return tidy(text).casefold()


def squeezed(text: object) -> str:
    return re.sub("[ _]", "", plain(text))


def find_column(
    names: Sequence[object], wanted: object, setting: str, account: Account
) -> int | None:
    """The position of the column that the reader means. If there is none, that is a problem."""
    if isinstance(wanted, Integral) and not isinstance(wanted, bool):
        if -len(names) <= int(wanted) < len(names):
            return int(wanted) % len(names)
        account.problems.append(
            f"{setting} has the position {wanted}, but the columns go from 0 to {len(names) - 1}. "
            f"A name needs quotation marks, as in '{wanted}'"
        )
        return None
    for form in str, tidy, plain, squeezed:
        matches = [j for j, name in enumerate(names) if form(name) == form(wanted)]
        if len(matches) == 1:
            return matches[0]
    account.problems.append(
        f"{setting} names the column {wanted!r}, but the table has {quoted(map(str, names), 40)}. "
        f"Change {setting}"
    )
    return None


def gap_marks(spellings: Iterable[str], gaps: Collection[str] | None) -> set[str]:
    """Those among a text column's words that mean "no value"."""
    words = {tidy(word) for word in spellings}
    if gaps is not None:
        return words & set(gaps)
    marks, others = words & GAPS, words - GAPS
    if "+" in others:
        marks.discard("-")
    # Beside EU and AS, NA is North America.
    codes = [word for word in others if re.fullmatch("[A-Z]{2,4}", word)]
    if any(len(code) == 2 for code in codes) and not YES & set(map(plain, codes)):
        marks.discard("NA")
    return marks


def group_spellings(cells: Iterable[str]) -> list[list[str]]:
    """Spellings that differ only in capitals, spaces or a final .0, with the commonest first."""
    groups = defaultdict(list)
    for cell, _ in Counter(cells).most_common():
        word = re.sub(r"^(-?\d+)[.,]0+$", r"\1", plain(cell))
        groups["sì" if word == "si" else word].append(cell)
    return list(groups.values())


def capitals_matter(spellings: list[str]) -> bool:
    """Yes and yes are one word, but A and a, or AaBb and aabb, may be two genotypes."""
    word = plain(spellings[0])
    if not word.isalpha() or word in {"no", "si", "sì", "ok"}:
        return False
    return len(word) <= 2 or word[::2] == word[1::2]


def standard_spellings(cells: Iterable[str], merge: bool | None) -> dict[str, str]:
    """For each spelling, the one that stands for it. With ``merge=None``, decide word by word."""
    standard = {}
    for group in group_spellings(cells):
        for cell in group:
            if merge is False and cell.strip():
                standard[cell] = cell
            elif merge is None and capitals_matter(group):
                standard[cell] = tidy(cell)
            else:
                standard[cell] = tidy(group[0])
    return standard
