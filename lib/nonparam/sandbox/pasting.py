"""Read numbers as they are pasted from homework, a spreadsheet or a notebook."""

import re

_NUMBER = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
_FRACTION = re.compile(rf"({_NUMBER})(?:/({_NUMBER}))?")
# A comma is a decimal mark only if a digit follows it at once.
_CLEAR_SEPARATOR = re.compile(r"[\s;|:]+|,(?![\d])")
MOST_CHARACTERS = 200_000


def read_values(text: str) -> list[float]:
    """Numbers on a line, with any usual separator between them."""
    words = _words(re.sub(r"[][(){}]", " ", "\n".join(_lines(text))))
    has_decimal_commas = not any("." in word or word.count(",") > 1 for word in words)
    if len(words) == 1 and has_decimal_commas and "," in words[0]:
        a, b = words[0].split(",")
        raise ValueError(f"{a},{b} could be one number or two. Write {a}.{b}, or {a} {b}.")
    for word in words:
        if re.fullmatch(r"-?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:,\d{3})+\.\d+)", word):
            raise ValueError(f"{word} could be one number or more. Remove the thousands marks.")
    if not has_decimal_commas:
        words = [part for word in words for part in word.split(",") if part]
    return [_number(word) for word in words]


def read_rows(text: str) -> tuple[list[list[float]], list[str]]:
    """Points in the plane, one for each line or pair of brackets: x, y, and perhaps a class."""
    points, labels = [], []
    for row, class_of_line in (pair for line in _lines(text) for pair in _rows_on(line)):
        words = _words(row)
        if not words:
            continue
        if len(words) < 2 or not all(map(_FRACTION.fullmatch, words[:2])):
            words = _words(row.replace(",", " "))
        if len(words) < 2 or (len(words) > 3 and _FRACTION.fullmatch(words[2])):
            raise ValueError(
                f"Each point needs x, y and perhaps a class, but got “{row.strip()[:40]}”."
            )
        points.append([_number(word) for word in words[:2]])
        labels.append(" ".join(words[2:]) or class_of_line)
    return points, labels


def _rows_on(line: str) -> list[tuple[str, str]]:
    """Each point's text, with the class that opens a line such as "A: (1, 2), (3, 4)"."""
    named = re.match(r"\s*([^\W\d][^:(\[]{0,40}):", line)
    rows = re.split(r"(?=[(\[])", line[named.end() :] if named else line)
    return [(re.sub(r"[][(){}'\"]", " ", row), named[1].strip() if named else "") for row in rows]


def _lines(text: str) -> list[str]:
    """Without a heading, and without an opening such as "D =" or "np.array"."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"That is too much text. The limit is {MOST_CHARACTERS:,} characters.")
    text = re.sub(r"(?:np\.)?array(?=\()|\b[^\W\d]\w{0,20} ?=", " ", re.sub("[−–]", "-", text))
    text = re.sub(r"(?<=\d)\.\s*$", "", text)  # the full stop of a sentence
    lines = [line for line in text.splitlines() if line.strip()]
    if lines and re.match(r"\s*\"?[^\W\d]", lines[0]) and not re.search(r"\b\d", lines[0]):
        lines = lines[1:]
    if not any(character.isdigit() for line in lines for character in line):
        raise ValueError("There are no numbers in the box. Type or paste some first.")
    return lines


def _words(text: str) -> list[str]:
    return [word for word in _CLEAR_SEPARATOR.split(text) if word]


def _number(word: str) -> float:
    match = _FRACTION.fullmatch(word) if len(word) < 100 else None
    top, bottom = (float(part.replace(",", ".")) for part in match.groups("1")) if match else (0, 0)
    if not bottom:
        raise ValueError(f"“{word[:40]}” is not a number. Correct or remove it.")
    return top / bottom
