"""A frame, and the player's form controls, as HTML."""

import json
from html import escape
from typing import Any

from nonparam import front_end
from nonparam.explore.controls import Dial
from nonparam.explore.scene import Scene
from nonparam.explore.stage import Frame
from nonparam.explore.svg_paths import SCALE


def panel_box(scene: Scene, index: int) -> tuple[int, int, int, int]:
    width, height = scene.stage.size(index)
    return 0, 0, round(width * SCALE), round(height * SCALE)


def panel(scene: Scene, frame: Frame, index: int) -> str:
    _, _, width, height = panel_box(scene, index)
    layers = "".join(f"<g>{fragment}</g>" for fragment in frame.panels[index])
    shape = f"--aspect:{width / height:.3f}"
    return (
        f'<div class="figure-panel" style="{shape}">'
        f'<svg viewBox="0 0 {width} {height}" aria-hidden="true">{layers}</svg></div>'
    )


def picture(scene: Scene, frame: Frame, key: dict[str, str]) -> str:
    panels = "".join(panel(scene, frame, index) for index in range(len(frame.panels)))
    return front_end.picture(key, panels, scene.alt)


def title(scene: Scene) -> str:
    return f'<p class="figure-title">{escape(scene.title)}</p>'


def readout(frame: Frame) -> str:
    return f'<p class="figure-readout" role="status">{escape(frame.readout)}</p>'


def caption(scene: Scene) -> str:
    return f"<figcaption>{escape(scene.caption)}</figcaption>"


def figure(scene: Scene, frame: Frame, key: dict[str, str], player: str | None = None) -> str:
    kind = "still-figure" if player is None else "explorer"
    return (
        f'<figure class="nonparam {kind}" id="{scene.name}">{title(scene)}'
        f"{picture(scene, frame, key)}{player or ''}"
        f'<p class="figure-setting">{escape(scene.start_in_words)}</p>{readout(frame)}'
        f"{caption(scene)}</figure>"
    )


def player_controls(scene: Scene, slices: list[dict[str, Any]]) -> str:
    dials = [
        {
            "key": key,
            "label": dial.label,
            "texts": dial.texts,
            "unit": dial.unit,
            "start": dial.start,
            **scene.track(dial),
        }
        for key, dial in scene.dials.items()
    ]
    manifest = escape(json.dumps({"dials": dials, "slices": slices}, ensure_ascii=False))
    controls = "".join(_control(f"{scene.name}.{key}", dial) for key, dial in scene.dials.items())
    return (
        '<form class="explorer-controls" autocomplete="off" '
        f'data-manifest="{manifest}">{controls}</form>'
        '<p class="explorer-status" role="status"></p><div class="explorer-tools">'
        '<button type="button" data-tool="reset">Reset</button>'
        '<button type="button" data-tool="link">Copy link</button>'
        '<button type="button" data-tool="screen">Full screen</button></div>'
    )


def _control(name: str, dial: Dial) -> str:
    label, shown = escape(dial.label), escape(dial.shown(dial.start))
    if dial.kind == "range":
        return (
            f'<label class="dial dial-range"><span>{label}</span><b aria-hidden="true">{shown}</b>'
            f'<input type="range" name="{name}" min="0" max="{len(dial.values) - 1}" '
            f'value="{dial.start}" aria-valuetext="{shown}"></label>'
        )
    if dial.kind == "radio":
        options = "".join(
            f'<label><input type="radio" name="{name}" value="{i}"{" checked" * (i == dial.start)}>'
            f"<span>{escape(text)}</span></label>"
            for i, text in enumerate(dial.texts)
        )
        return (
            f'<div class="dial dial-radio" role="radiogroup" aria-label="{label}">'
            f"<span>{label}</span>{options}</div>"
        )
    if dial.kind == "checkbox":
        return (
            f'<label class="dial dial-checkbox"><input type="checkbox" name="{name}"'
            f"{' checked' * dial.start}><span>{label}</span></label>"
        )
    return (
        '<div class="dial dial-button"><button type="button">New '
        f"sample</button><b>{shown}</b></div>"
    )
