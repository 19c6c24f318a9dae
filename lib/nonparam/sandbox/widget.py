"""A sandbox in Jupyter: the site's front end, answered by the kernel."""

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import traitlets
from anywidget import AnyWidget

from nonparam import front_end
from nonparam.sandbox.page import respond
from nonparam.sandbox.state import read_state
from nonparam.sandbox.view import view_of

if TYPE_CHECKING:
    from nonparam.sandbox.figure import Sandbox


class SandboxWidget(AnyWidget):
    """``markup`` is the figure as it was first shown. ``state`` follows the reader's changes."""

    _esm = front_end.widget_module("sandbox-live.js")
    markup = traitlets.Unicode().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, sandbox: "Sandbox") -> None:
        self._sandbox, self._hidden_class = sandbox, f"replaced-by-{uuid4().hex}"
        styles = "".join(map(front_end.read, ("controls.css", "sandbox.css")))
        hiding = f".{self._hidden_class}{{display:none}}"
        markup = f"{front_end.style_element()}<style>{styles}{hiding}</style>{sandbox.html()}"
        super().__init__(markup=markup, state=sandbox.state.as_json())
        self.on_msg(self._answer)

    @traitlets.observe("state")
    def _keep(self, change: Any) -> None:
        self._sandbox.state = read_state(change.new, self._sandbox.kind.class_count)

    def _answer(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        try:
            self.send({"id": message["id"], "answer": respond(message["request"])})
        except Exception as error:  # from a callback, it would only reach a log
            self.send({"id": message["id"], "failure": repr(error)})

    def saved_picture(self) -> str:
        """As an image, because Jupyter strips inline SVG from a notebook that it does not trust."""
        sandbox = self._sandbox
        view = view_of(sandbox.kind, sandbox.state, still=True)
        first = view["picture"].split('class="figure-panel"')[1]
        svg = first[first.index("<svg") + 4 : first.rindex("</svg>")]
        style = f"{front_end.palettes()[0]}--pt:8px;font:115px sans-serif;background:#fff"
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" style="{style}"{svg}</svg>'
        return (
            f'<div class="{self._hidden_class}"><div class="nonparam saved-figure">'
            f'<p>{escape(sandbox.title)}</p><img width="600" alt="{escape(view["readout"])}" '
            f'src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
            f"<p>{escape(view['readout'])} Run the notebook to move the points.</p></div></div>"
        )
