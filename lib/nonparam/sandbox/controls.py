"""A sandbox's controls. Each checks its own setting, and describes itself to the front end."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from nonparam.sandbox.axes import number, round_step
from nonparam.sandbox.state import LARGEST, Setting


@dataclass(frozen=True)
class Control:
    """Controls with the same ``group`` stand together. Using one ``also`` makes these settings."""

    key: str
    label: str
    _: KW_ONLY
    group: str = ""
    shown: bool = True
    also: dict[str, Setting] = field(default_factory=dict)

    def read(self, value: Any) -> Setting:
        return value

    def in_words(self, value: Any) -> str:
        return ""

    def describe(self) -> dict[str, Any]:
        return {**vars(self), "kind": type(self).__name__.lower()}


@dataclass(frozen=True)
class Number(Control):
    """A slider over ``stops``, beside a box that takes any number from ``least`` to ``most``.

    With ``along`` 0 or 1, it is also a coordinate of the query point, which can be dragged.
    """

    stops: Sequence[float]
    least: float = -100 * LARGEST
    most: float = 100 * LARGEST
    whole: bool = False
    along: int | None = None

    def read(self, value: Any) -> float:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if not (is_number and self.least <= value <= self.most) or (self.whole and value % 1):
            raise ValueError(
                f"{self.key} must be a {'whole ' if self.whole else ''}number from "
                f"{self.least:g} to {self.most:g}, got {value!r}"
            )
        return int(value) if self.whole else float(value)

    def in_words(self, value: float) -> str:
        return f"{self.label} = {number(value, 6)}"


@dataclass(frozen=True)
class Choice(Control):
    options: Sequence[str]

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(
                f"{self.key} must be one of {', '.join(map(repr, self.options))}, got {value!r}"
            )
        return value

    def in_words(self, value: str) -> str:
        return f"{self.label}: {value}"


@dataclass(frozen=True)
class Toggle(Control):
    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValueError(f"{self.key} must be True or False, got {value!r}")
        return value


@dataclass(frozen=True)
class Button(Control):
    """It has no setting. Pressing it calls the sandbox's ``act`` with its key."""


@dataclass(frozen=True)
class Menu(Control):
    """It has no setting. Choosing an option calls ``act`` with its key and that option."""

    options: Sequence[str]


def even_stops(low: float, high: float, count: int = 100) -> list[float]:
    """Round numbers from ``low`` to ``high``, at most about ``count`` of them."""
    step = round_step((high - low) / count)
    multiples = np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
    return [float(f"{value:.14g}") + 0.0 for value in (multiples * step).tolist()]


def ratio_stops(low: float, high: float) -> list[float]:
    """Round numbers in nearly equal ratios, twenty for each power of ten."""
    firsts = [10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90]
    powers = range(int(np.floor(np.log10(low))) - 1, int(np.ceil(np.log10(high))))
    values = (float(f"{first}e{power}") for power in powers for first in firsts)
    return [value for value in values if low <= value <= high]
