"""The picture that stays in a saved notebook.

It is made of ``img`` elements, because Jupyter strips inline SVG and styles from a notebook that
was saved on another computer.
"""

from base64 import b64encode
from html import escape

from nonparam import front_end
from nonparam.explore import markup
from nonparam.explore.scene import Scene
from nonparam.explore.stage import Frame

_PANEL_PIXELS = 600  # for one panel; several share the width of a cell
_CELL_PIXELS = 760


def still_figure(scene: Scene, frame: Frame) -> str:
    key = " ".join(
        f"<span>{_image(swatch, front_end.SWATCH_BOX, 26)} {escape(label)}</span>"
        for label, swatch in frame.key.items()
    )
    width = min(_PANEL_PIXELS, _CELL_PIXELS // len(frame.panels))
    panels = "".join(
        _image("".join(fragments), markup.panel_box(scene, i), width, "" if i else scene.alt)
        for i, fragments in enumerate(frame.panels)
    )
    advice = ". Run the notebook to use the controls." if scene.dials else ""
    return (
        f'{front_end.style_element()}<div class="nonparam saved-figure">{markup.title(scene)}'
        f'<div class="figure-key">{key}</div><div class="figure-panels">{panels}</div>'
        f'<p class="figure-setting">{escape(scene.start_in_words)}{advice}</p>'
        f"{markup.readout(frame)}{markup.caption(scene)}</div>"
    )


def _image(content: str, box: tuple[int, int, int, int], width: int, alt: str = "") -> str:
    light, dark = front_end.palettes()
    style = (
        f":root{{{light}--pt:8px;font:115px system-ui,sans-serif;stroke-linejoin:round;"
        f"background:var(--paper)}}@media (prefers-color-scheme:dark){{:root{{{dark}}}}}"
        "text{white-space:pre}image{image-rendering:pixelated}"
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, box))}">'
        f"<style>{style}</style>{content}</svg>"
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" width="{width}" alt="{escape(alt)}">'
