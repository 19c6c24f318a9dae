"""A notebook's own text, so that its last cell can hold the numbers in it to the results."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

_WORDS = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
]
_NUMBER = rf"(\d+(?:,\d\d\d)*(?:\.\d+)?|{'|'.join(_WORDS)})"
# A phrase may not start or end inside a word or a number: "4 eruptions" is not in "14 eruptions".
_START = r"(?<![\w−-])(?<!\d[.,])"
_END = r"(?!\w|[.,]\d)"


def in_words(number: float) -> str:
    """The nearest whole number, as a word up to twenty and in digits beyond.

    >>> in_words(7.8), in_words(80)
    ('eight', '80')
    """
    whole = round(float(number))
    return _WORDS[whole] if 0 <= whole < len(_WORDS) else str(whole)


class NotebookText:
    """The Markdown, titles, captions and alt texts of a notebook, as last saved.

    A kernel starts in its notebook's folder, so the file's name is enough.
    """

    def __init__(self, path: str | Path) -> None:
        self._path = Path(path)
        self._text = "\n".join(" ".join(part.split()) for part in _passages(self._path))

    def says(self, phrase: str, times: int = 1) -> None:
        """Assert that the text has this phrase, into which you have formatted a result.

        The count must be exact, or one copy of a number could hide a change in another.
        """
        self._find(re.escape(phrase), phrase, times)

    def number(self, phrase: str) -> float:
        """The number that stands in place of ``{}``, for a claim such as "more than {}%"."""
        (found,) = self._find(re.escape(phrase).replace(r"\{\}", _NUMBER), phrase, times=1)
        return _WORDS.index(found) if found in _WORDS else float(found.replace(",", ""))

    def _find(self, pattern: str, phrase: str, times: int) -> list[str]:
        found = re.findall(_START + pattern + _END, self._text)
        if len(found) != times:
            raise AssertionError(
                f'{self._path.name} has "{phrase}" {len(found)} times, and not {times}. Either '
                "the text or the result has changed. If you have just edited the text, save it."
            )
        return found


def _passages(path: Path) -> Iterator[str]:
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        source = "".join(cell["source"])
        if alt := cell["metadata"].get("mystnb", {}).get("image", {}).get("alt"):
            yield alt
        # An exercise's statement belongs to its module.
        if cell["cell_type"] == "markdown" and not source.startswith("### Exercise "):
            yield source
        elif cell["cell_type"] == "code" and "Explorer(" in source:
            for node in ast.walk(ast.parse(source)):
                match node:
                    case ast.keyword("title" | "caption" | "alt", ast.Constant(str(text))):
                        yield text
