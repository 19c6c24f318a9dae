"""What the front end shows of a state: the picture, the words and the controls."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from nonparam import front_end
from nonparam.sandbox.axes import round_step
from nonparam.sandbox.controls import Button, Menu
from nonparam.sandbox.kind import Kind, Working
from nonparam.sandbox.sketch import CLASS_COLORS, CLASS_MARKERS, Place, marker_path
from nonparam.sandbox.state import MOST_POINTS, State


def check_settings(kind: Kind, state: State) -> None:
    """Fill in the settings that are missing, and drop those that this sandbox does not have."""
    given, state.settings = state.settings, dict(kind.defaults)
    for control in kind.controls(state):
        if control.key in given and not isinstance(control, Button | Menu):
            state.settings[control.key] = control.read(given[control.key])


def view_of(kind: Kind, state: State, draft: bool = False, still: bool = False) -> dict[str, Any]:
    """The front end draws the points itself, so only a ``still`` picture has them."""
    seen = state.points[:, : kind.dimensions]
    if (
        (seen < state.box[::2][: kind.dimensions]) | (seen > state.box[1::2][: kind.dimensions])
    ).any():
        kind.fit_box(state)
    picture = kind.picture(state, draft)
    first, *others = picture.panels
    colors = CLASS_COLORS[: kind.class_count] if kind.class_count > 1 else ("ink",)

    def points(place: Place) -> str:
        paths = (
            marker_path(place(state.points[state.labels == j, :2]), j, color, 1.2)
            for j, color in enumerate(colors)
        )
        return f'<g class="still-points">{"".join(paths)}</g>'

    key = {
        state.classes[j]: f'<path d="M0 0{CLASS_MARKERS[j]}" transform="scale(13)" '
        f'style="fill:var(--{colors[j]})"/>'
        for j in (np.unique(state.labels) if kind.class_count > 1 else [])
    }
    for panel in picture.panels:
        key |= panel.key()
    panels = first.panel(points if still else None) + "".join(panel.panel() for panel in others)
    controls = kind.controls(state)
    words = (c.in_words(state.settings.get(c.key)) for c in controls if c.shown)
    return {
        "picture": front_end.picture(key, panels, picture.alt),
        "readout": picture.readout,
        "working": "".join(map(_working, picture.working)),
        "inWords": "; ".join(filter(None, words)),
        "again": picture.again,
        "controls": [control.describe() for control in controls],
        "axes": [
            {
                "limits": axis.limits,
                "places": (axis.start, axis.end),
                # A dragged point is rounded to this, so that its coordinates are easy to read.
                "grain": round_step((axis.limits[1] - axis.limits[0]) / 500),
            }
            for axis in first.axes()
        ],
        "looks": [{"color": c, "marker": m} for c, m in zip(colors, CLASS_MARKERS, strict=False)],
        "dimensions": kind.dimensions,
        "takesData": kind.takes_data,
        "pointName": kind.point_name,
        "mostPoints": MOST_POINTS,
    }


def _working(working: Working) -> str:
    def paragraphs(texts: Sequence[str]) -> str:
        return "".join(f"<p>{escape(text)}</p>" for text in texts)

    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    table = "".join(row("td" if i else "th", cells) for i, cells in enumerate(working.table))
    return (
        f"<div><p><b>{escape(working.title)}</b></p>{paragraphs(working.before)}"
        f"{f'<table>{table}</table>' if table else ''}{paragraphs(working.after)}</div>"
    )
