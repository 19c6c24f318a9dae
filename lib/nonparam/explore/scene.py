"""An explorer's content, apart from how it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from nonparam.explore.controls import Control, Dial
from nonparam.explore.stage import Frame, Stage


@dataclass(frozen=True)
class Scene:
    """A setting is given as ``positions``: one for each of ``dials``, in order."""

    name: str
    title: str
    caption: str
    alt: str
    controls: Mapping[str, Control]
    stage: Stage

    @cached_property
    def dials(self) -> dict[str, Dial]:
        return {
            name if len(control.dials) == 1 else f"{name}-{dial.along}": dial
            for name, control in self.controls.items()
            for dial in control.dials
        }

    @property
    def start(self) -> list[int]:
        return [dial.start for dial in self.dials.values()]

    @property
    def start_in_words(self) -> str:
        return "; ".join(f"{dial.label}: {dial.shown(dial.start)}" for dial in self.dials.values())

    def track(self, dial: Dial) -> dict[str, Any]:
        """What dragging.js needs to know of a dial; nothing, if it cannot be dragged."""
        if dial.along is None:
            return {}
        return {"along": dial.along, "shares": self.stage.shares(dial.along, dial.values)}

    def arguments(self, positions: Sequence[int]) -> dict[str, Any]:
        remaining = iter(positions)
        return {
            name: control.value(list(islice(remaining, len(control.dials))))
            for name, control in self.controls.items()
        }

    def frame(self, positions: Sequence[int]) -> Frame:
        arguments = self.arguments(positions)
        try:
            return self.stage.frame(arguments)
        except Exception as error:
            setting = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
            raise RuntimeError(
                f"the figure {self.name!r} failed at {setting or 'its only setting'}: "
                f"{type(error).__name__}: {error}"
            ) from error
