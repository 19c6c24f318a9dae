"""Find where the table ends: before a row of totals, or a footnote."""

import re

import numpy as np

from nonparam.datasets.tables.numerals import is_gap, is_number, readings, without_unit
from nonparam.datasets.tables.text_file import Row

TOTAL = re.compile(r"(?i)\W*(?:grand |sub)?(?:tot|totals?|total[ei]|sum|somma)\b")
MEAN = re.compile(r"(?i)\W*(?:mean|average|avg|medi[ae])\b")
FOOTNOTE = re.compile(r"(?i)[*(©]|\w+ ?:|\S+(?: \S+){2}")
LAST_ROWS = 8
MOST_CELLS_TO_ADD_UP = 100_000  # Totals are typed under small tables.


def rows_after_the_table(texts: list[str], lines: list[int], uneven: list[Row]) -> int:
    """How many of the last rows are not data."""
    count = min(LAST_ROWS, len(lines) - 1)
    if count < 1:
        return 0
    ends = [text.rsplit("\n", count + 1)[-count - 1 :] for text in texts]
    short = {row.line for row in uneven if len(row.cells) < len(texts)}
    extra = 0
    for back in range(1, count + 1):
        cells = [end[-back].strip() for end in ends]
        if _is_summary(cells, texts, back, len(lines)):
            # What follows a total is more of its kind, such as a maximum, unless the rows go on.
            if back - extra <= 4 and not _rows_go_on(ends, back, extra):
                extra = back
        elif extra == back - 1 and _is_footnote(cells, texts, lines[-back] in short):
            extra = back
    return extra


def _rows_go_on(ends: list[list[str]], back: int, extra: int) -> bool:
    """Whether a row below the summary starts with no word of its own."""
    j = next(j for j, end in enumerate(ends) if end[-back].strip())
    below = [ends[j][-k] for k in range(extra + 1, back)]
    return any(is_gap(cell) or is_number(cell) or cell in ends[j][:-back] for cell in below)


def _is_footnote(cells: list[str], texts: list[str], is_short: bool) -> bool:
    words = [(j, cell) for j, cell in enumerate(cells) if cell]
    if not words or is_number(words[0][1]) or is_gap(words[0][1]):
        return False
    j, first = words[0]
    if not _is_alone(first, texts[j]):
        return False
    if len(texts) == 1:
        return bool(FOOTNOTE.match(first))
    if len(words) == 1 and j == 0 and (is_short or is_number(texts[0].partition("\n")[0])):
        return True
    return (len(words) == 1 or is_short) and bool(FOOTNOTE.match(first))


def _is_summary(cells: list[str], texts: list[str], back: int, rows: int) -> bool:
    words = [(j, c) for j, c in enumerate(cells) if not is_gap(c) and not is_number(c)]
    own = [word for j, word in words if TOTAL.match(word) or MEAN.match(word)]
    if words and not any(_is_alone(word, texts[j]) for j, word in words):
        return False
    # A total may have any name, as Italia below its regions. Then it needs more evidence.
    may_be_named = back == 1 and len(words) == 1 and sum(map(is_number, cells)) >= 2
    if words and not own and not may_be_named:
        return False
    if any(TOTAL.fullmatch(word.rstrip(":. ")) for word in own):
        return True
    if rows * len(texts) > MOST_CELLS_TO_ADD_UP or rows - back < (
        2 if own or "" in cells else 4 if words else 5
    ):
        return False
    # "Media" may be a class, and a total may have no title, so the numbers must show it.
    places = [j for j, cell in enumerate(cells) if is_number(cell)][-3:]
    is_mean = any(map(MEAN.match, own))
    return bool(places) and all(_adds_up(texts[j], back, is_mean) for j in places)


def _is_alone(word: str, text: str) -> bool:
    return len(re.findall(rf"(?m)^ *{re.escape(word)} *$", text)) == 1


def _adds_up(text: str, back: int, is_mean: bool) -> bool:
    cells = text.split("\n")
    cells = [without_unit(cell)[0] for cell in cells[: len(cells) - back + 1] if is_number(cell)]
    decimals = re.search(r"[.,](\d+)$", cells[-1])
    rounding = 0.51 * 10.0 ** -len(decimals[1] if decimals else "")
    for values in readings("\n".join(cells)).values():
        above, last = values[:-1], values[-1]
        if is_mean and len(above) and abs(above.mean() - last) <= rounding:
            return True
        # Small counts such as 1, 1, 0, 2 add up by chance.
        varied = len(set(above)) >= min(3, len(above)) > 0
        if varied and last > np.abs(above).max() and np.isclose(above.sum(), last, atol=0):
            return True
    return False
