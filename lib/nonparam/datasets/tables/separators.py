"""Find the character between the cells. csv.Sniffer is misled by titles and decimal commas."""

import re
from collections import Counter

from nonparam.datasets.tables.account import Account
from nonparam.datasets.tables.numerals import is_gap, is_number

# Of two that fit equally well, the first wins: a comma may also be a decimal mark.
SEPARATORS = ("\t", ";", "|", " ", ",")
COMMENT = re.compile(r"\s*(?:#(?!N/[AD]|[A-Z/0]+!)|%|//|@|```)")
QUOTED = re.compile(r'(?<![^\s,;|])"[^"]*(?:""[^"]*)*"')
NOT_YET_SPLIT = re.compile(r"[\t;|,]|\d +[-\d.]+ +[-\d]")


def find_separator(lines: list[str], has_label: bool, account: Account) -> str:
    """One of ``SEPARATORS``, or "" for a single column."""
    if stated := re.match(r'(?i)"?sep=([^"])', lines[0]):
        return stated[1]
    sample = _first_lines(lines)
    if not has_label and _is_one_column_of_numbers(sample, account):
        return ""
    best = max(SEPARATORS, key=lambda separator: _fit(sample, separator))
    return best if _fit(sample, best) else ""


def _first_lines(lines: list[str]) -> list[str]:
    """Enough lines to judge by, without comments, and with a plain word for each quoted cell."""
    filled = [line for line in lines[:1000] if line.strip()]
    sample = [line for line in filled if not COMMENT.match(line)] or filled
    count = max(20, 30_000 // max(map(len, sample), default=1))
    return QUOTED.sub("text", "\n".join(sample[:count])).split("\n")


def _is_one_column_of_numbers(sample: list[str], account: Account) -> bool:
    """A line such as 3,5 is one number or two. The line above the numbers usually tells which."""
    numbers = [line for line in sample if is_number(line) and not re.search(r"\d\s+\d|\t", line)]
    if not numbers:
        return False
    start = sample.index(numbers[0])
    below = [line for line in sample[start:] if not is_gap(line)]
    if len(numbers) < 0.6 * len(below) or start > max(5, len(numbers)):
        return False
    if any(re.match(r"[-\d.,]+\s+\S", line) and not is_number(line) for line in below):
        return False  # In "1.6 f" a class follows the number, so "1.8 m" is not in metres.
    commas = Counter(line.count(",") for line in numbers)
    some_are_whole = commas[0] >= 0.1 * len(numbers)
    if start > 0:
        name = sample[start - 1]
        return "," not in name or set(commas) == {0} or (some_are_whole and ", " in name)
    if some_are_whole:
        return True
    if set(commas) - {0, 1} or len(numbers) < 0.9 * len(below):
        return False
    if len(commas) == 1 and all("." in line for line in numbers):
        account.notes.append(
            f'Read {numbers[0].strip()} as two numbers. If it is one, pass separator="".'
        )
        return False
    account.notes.append(
        f'Read {numbers[0].strip()} as one number. If these are two columns, pass separator=",".'
    )
    return True


def _fit(sample: list[str], separator: str) -> float:
    """High if the lines split into equally many cells, with no other separator left in them."""
    rows = [line.split(None if separator == " " else separator) for line in sample]
    split = [row for row in rows if len(row) > 1]
    lower_half = rows[len(rows) // 2 :]
    if 3 * sum(len(row) > 1 for row in lower_half) < len(lower_half):
        return 0
    width = Counter(map(len, split)).most_common(1)[0][0]
    score = 0.0
    for row in split:
        clean = sum(not NOT_YET_SPLIT.search(cell) or is_number(cell) for cell in row) / len(row)
        score += (0.01 + clean) * (1 if len(row) == width else 0.3)
    return score
