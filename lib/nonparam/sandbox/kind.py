"""What each of the three sandboxes must supply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from nonparam.sandbox.axes import padded
from nonparam.sandbox.controls import Control
from nonparam.sandbox.sketch import Sketch
from nonparam.sandbox.state import Setting, State


@dataclass(frozen=True)
class Working:
    """A calculation as on paper: sentences, a table whose first row is its heading, sentences."""

    title: str
    before: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    after: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    """The reader's points are drawn over the first panel, whose limits are the state's box.

    All texts are plain, and are escaped later. ``again`` names an action that should run as soon
    as this picture is on show, so that long work can be done a part at a time.
    """

    panels: Sequence[Sketch]
    readout: str
    alt: str
    working: Sequence[Working] = field(default_factory=list)
    again: str = ""


class Kind:
    """A sandbox's mathematics. It keeps nothing between two requests."""

    name: ClassVar[str]
    dimensions: ClassVar[int]
    class_count: ClassVar[int]
    # Whether the points are data, which can be pasted or read from a file.
    takes_data: ClassVar[bool] = True
    point_name: ClassVar[str] = "point"
    # Every setting's first value.
    defaults: ClassVar[dict[str, Setting]]

    def controls(self, state: State) -> list[Control]:
        """All of them, hidden ones too, in a fixed order. The settings are not checked yet."""
        raise NotImplementedError

    def picture(self, state: State, draft: bool) -> Picture:
        """A ``draft`` is asked for during a drag, and may be rough. It may change the state."""
        raise NotImplementedError

    def act(self, state: State, key: str, option: str) -> str:
        """Change the state for a ``Button`` or a ``Menu``, and return a sentence or nothing."""
        raise NotImplementedError

    def start_afresh(self, state: State) -> None:
        """Suit the box, and any settings that have units, to points that are all new."""
        self.fit_box(state)

    def fit_box(self, state: State) -> None:
        """Make the box hold all the points."""
        state.box = np.array([*padded(state.points[:, 0], 0.15), *padded(state.points[:, 1], 0.15)])
