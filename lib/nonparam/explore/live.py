"""An explorer as an ipywidgets widget."""

import traceback
from html import escape
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget

from nonparam import front_end
from nonparam.explore import markup
from nonparam.explore.controls import Dial
from nonparam.explore.scene import Scene
from nonparam.explore.stage import Frame


class DraggablePicture(AnyWidget):
    """HTML in ``value``, and a point whose ``positions``, one for each dial, follow the pointer."""

    _esm = front_end.widget_module("live.js")
    value = traitlets.Unicode().tag(sync=True)
    dials = traitlets.List(traitlets.Dict()).tag(sync=True)
    positions = traitlets.List(traitlets.Int()).tag(sync=True)


class LiveExplorer(widgets.VBox):
    """Each change replaces the text of one widget, so nothing flickers or piles up.

    ``inputs`` has one widget for each dial, whose ``value`` is its position. Wherever this widget
    is alive, it hides the elements that have the CSS class ``hidden_class``.
    """

    def __init__(self, scene: Scene, still: Frame) -> None:
        self._scene, self._moving = scene, False
        self.hidden_class = f"replaced-by-{uuid4().hex}"
        dials = list(scene.dials.values())
        self.inputs = [_input(dial) for dial in dials]
        for control in self.inputs:
            control.observe(self._redraw, "value")
        self._dragged = [self.inputs[i] for i, dial in enumerate(dials) if dial.along]
        self.picture, self.readout = self._picture(), widgets.HTML()
        reset = widgets.Button(description="Reset")
        reset.on_click(lambda _: self._move(self.inputs, scene.start))
        styles = f"{front_end.style_element()}<style>.{self.hidden_class}{{display:none}}</style>"
        heading = widgets.HTML(styles + _styled(markup.title(scene)))
        caption = widgets.HTML(_styled(markup.caption(scene)))
        rows = [
            _with_button(control) if dial.kind == "button" else control
            for control, dial in zip(self.inputs, dials, strict=True)
        ]
        super().__init__(
            [heading, self.picture, *rows, reset, self.readout, caption],
            layout={"max_width": "780px"},
        )
        self._show(still)

    def _picture(self) -> Any:
        if not self._dragged:
            return widgets.HTML()
        tracks = [self._scene.track(dial) for dial in self._scene.dials.values() if dial.along]
        picture = DraggablePicture(dials=tracks, positions=[item.value for item in self._dragged])
        picture.observe(lambda change: self._move(self._dragged, change.new), "positions")
        return picture

    def _move(self, inputs: list[widgets.Widget], positions: list[int]) -> None:
        """Set several inputs, and draw once."""
        if [control.value for control in inputs] == positions:
            return
        self._moving = True
        try:
            for control, position in zip(inputs, positions, strict=True):
                control.value = type(control.value)(position)
        finally:
            self._moving = False
        self._redraw()

    def _redraw(self, _: Any = None) -> None:
        if self._moving:
            return
        if self._dragged:
            self.picture.positions = [control.value for control in self._dragged]
        try:
            self._show(self._scene.frame([int(control.value) for control in self.inputs]))
        except RuntimeError as error:
            # Raised from a callback, it would only reach a log that nobody has open.
            report = f"{error}\n\n{''.join(traceback.format_exception(error.__cause__))}"
            self.readout.value = _styled(f'<pre class="figure-error">{escape(report)}</pre>')

    def _show(self, frame: Frame) -> None:
        self.picture.value = _styled(markup.picture(self._scene, frame, frame.key))
        self.readout.value = _styled(markup.readout(frame))


def _styled(html: str) -> str:
    return f'<div class="nonparam">{html}</div>'


def _input(dial: Dial) -> widgets.Widget:
    options = [(dial.shown(position), position) for position in range(len(dial.values))]
    common = {"description": dial.label, "style": {"description_width": "11em"}}
    if dial.kind == "checkbox":
        return widgets.Checkbox(bool(dial.start), layout={"width": "auto"}, **common)
    if dial.kind == "range":
        return widgets.SelectionSlider(
            options=options, value=dial.start, layout={"width": "95%"}, **common
        )
    return widgets.Dropdown(options=options, value=dial.start, layout={"width": "26em"}, **common)


def _with_button(menu: widgets.Dropdown) -> widgets.HBox:
    def advance(_: Any) -> None:
        menu.value = (menu.value + 1) % len(menu.options)

    button = widgets.Button(description="New sample")
    button.on_click(advance)
    return widgets.HBox([menu, button])
