"""Answer the front end. The page's worker and the notebook's widget both call ``respond``."""

import json
from importlib import import_module
from typing import Any

import numpy as np

from nonparam.sandbox import files, pasting
from nonparam.sandbox.kind import Kind
from nonparam.sandbox.state import State, read_state
from nonparam.sandbox.view import check_settings, view_of


def kind_named(name: str) -> Kind:
    return import_module(f"nonparam.sandbox.{name}").KIND


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """The view of a state after any action, and the ``changes`` that the front end should make.

    If the action fails, the answer has its ``problem`` and the view of the state as it was. If the
    state itself is damaged, there is no view.
    """
    kind, answer = kind_named(request["kind"]), {}
    try:
        state = read_state(request["state"], kind.class_count)
        check_settings(kind, state)
    except ValueError as problem:
        return {"problem": str(problem)}
    before = state.as_json()
    if request.get("action"):
        try:
            answer = _act(kind, state, request["action"])
        except ValueError as problem:
            state, answer = read_state(before, kind.class_count), {"problem": str(problem)}
    view, after = view_of(kind, state, request.get("draft", False)), state.as_json()
    # Only what has changed goes back, since the reader may have moved on meanwhile.
    changes = {part: after[part] for part in after if after[part] != before[part]}
    old = request["state"]["settings"]
    changes["settings"] = {k: v for k, v in after["settings"].items() if old.get(k) != v}
    return {**answer, "view": view, "changes": changes}


def _act(kind: Kind, state: State, action: dict[str, Any]) -> dict[str, Any]:
    match action["type"]:
        case "paste":
            return {"message": _paste(kind, state, action["text"])}
        case "file":
            message, columns = files.open_file(kind, state, action)
            return {"message": message, "columns": columns}
        case "export":
            return {"csv": files.as_csv(kind, state)}
        case _:
            return {"message": kind.act(state, action["key"], action.get("option", ""))}


def _paste(kind: Kind, state: State, text: str) -> str:
    old = dict(state.settings)
    if kind.dimensions == 1:
        files.use_points(kind, state, np.array(pasting.read_values(text))[:, None])
        state.axes[0] = "x"
        first = ";  ".join(f"{x:g}" for x in state.points[:4, 0])
    else:
        points, names = pasting.read_rows(text)
        state.classes = list("ABCD")
        files.use_points(kind, state, np.array(points).reshape(-1, 2), names)
        state.axes = ["x₁", "x₂"]
        first = ";  ".join(f"({x:g}, {y:g})" for x, y in state.points[:2, :2])
    n = len(state.points)
    said = f"Read {n:,} point{'s' * (n != 1)}, starting with {first}."
    moved = [
        c for c in kind.controls(state) if c.shown and old.get(c.key) != state.settings.get(c.key)
    ]
    words = "; ".join(control.in_words(state.settings[control.key]) for control in moved)
    return f"{said} Changed to suit them: {words}." if words else said


def run(request: str, _show: object = None) -> str:
    """``respond`` as JSON text, for the worker."""
    return json.dumps(respond(json.loads(request)), allow_nan=False)
