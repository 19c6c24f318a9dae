"""What the reader is told: each decision that was taken, or all the problems at once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

MOST_TOLD = 60


@dataclass
class Account:
    """``notes`` are printed at the end. Any of the ``problems`` means that there is no result."""

    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def stop_at_problems(self) -> None:
        """Raise one error for all the problems, so that the reader can mend them in one go."""
        if len(self.problems) == 1:
            raise ValueError(self.problems[0])
        if self.problems:
            lines = [f"the table has {len(self.problems)} problems:", *self.problems[:MOST_TOLD]]
            if len(self.problems) > MOST_TOLD:
                lines.append("So many problems suggest a wrong header=, separator= or decimal=")
            raise ValueError("\n- ".join(lines))


def listed(items: Iterable[object], most: int = 12) -> str:
    """The items with commas between them. A long list is cut short."""
    texts = [str(item) for item in items]
    if len(texts) > most:
        return f"{', '.join(texts[:most])} and {len(texts) - most} more"
    return ", ".join(texts)


def quoted(cells: Iterable[str], most: int = 12) -> str:
    return listed((repr(cell if len(cell) <= 50 else cell[:47] + "...") for cell in cells), most)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def on_lines(numbers: list[int]) -> str:
    return f"{'line' if len(numbers) == 1 else 'lines'} {listed(numbers, 5)}"


def class_sizes(labels: Iterable[str]) -> str:
    return listed((f"{name} ({size})" for name, size in sorted(Counter(labels).items())), 20)
