"""A matplotlib renderer that writes one artist as a small SVG fragment.

matplotlib's own SVG needs element ids, fixed colours and fixed font sizes. Fragments here have no
ids, so any number share a page; palette colours become CSS variables, for dark mode; and text is
sized in em, so that CSS can fit it to the screen.
"""

from base64 import b64encode
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.image import imsave
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, BboxBase, Transform

from nonparam.explore.svg_paths import SCALE, marker_data, path_data, whole
from nonparam.front_end import PALETTE
from nonparam.plotting.style import FONT_SIZE

_VARIABLES = {light: f"var(--{name})" for name, (light, _) in PALETTE.items()}
_VARIABLES["#000000"] = "var(--ink)"
_LARGEST_MARKER = 20
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_BASELINE_DROPS = {"top": 0.8, "center": 0.33, "center_baseline": 0.35, "bottom": -0.2}


@lru_cache(maxsize=1024)
def _paint(kind: str, color: tuple[float, ...], alpha: float | None = None) -> str:
    code = "#" + "".join(f"{round(channel * 255):02x}" for channel in color[:3])
    alpha = (color[3] if len(color) > 3 else 1) if alpha is None else alpha
    return f"{kind}:{_VARIABLES.get(code, code)};" + f"{kind}-opacity:{alpha:.2g};" * int(alpha < 1)


def _style(gc: GraphicsContextBase, face: Any) -> str:
    style = "fill:none;"
    if face is not None:
        style = _paint("fill", tuple(face), gc.get_alpha() if gc.get_forced_alpha() else None)
    if gc.get_linewidth() and gc.get_rgb()[3]:
        style += (
            _paint("stroke", gc.get_rgb())
            + f"stroke-width:calc({gc.get_linewidth():.2g}*var(--pt));"
        )
        if (dashes := gc.get_dashes()[1]) is not None:
            lengths = (f"calc({length:.2g}*var(--pt))" for length in np.asarray(dashes))
            style += f"stroke-dasharray:{','.join(lengths)};"
    return style


class FragmentRenderer(RendererBase):
    """Draws the artists of one figure, whose size is given in points."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self._to_svg = Affine2D().scale(SCALE, -SCALE).translate(0, height * SCALE)
        self._elements: list[tuple[BboxBase | None, str]] = []
        # A small picture of the last thing drawn, for the figure's key.
        self.swatch = ""

    def fragment(self, artist: Artist) -> str:
        self._elements, self.swatch = [], ""
        artist.draw(self)
        return "".join(
            self._clipped(box, "".join(element for _, element in group))
            for box, group in groupby(self._elements, key=lambda pair: pair[0])
        )

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        self._elements.append((gc.get_clip_rectangle(), element))

    def _clipped(self, box: BboxBase | None, elements: str) -> str:
        if box is None:
            return elements
        left, bottom, w, h = (round(side * SCALE) for side in box.bounds)
        top = round(self.height * SCALE) - bottom - h
        return (
            f'<svg x="{left}" y="{top}" width="{w}" height="{h}" viewBox="{left} {top} {w} {h}">'
            f"{elements}</svg>"
        )

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        thinnable = rgbFace is None and path.should_simplify
        page = (0, 0, self.width * SCALE, self.height * SCALE) if thinnable else None
        style, data = _style(gc, rgbFace), path_data(path, transform + self._to_svg, page)
        if data and style != "fill:none;":
            self._add(gc, f'<path d="{data}" style="{style}"/>')
        sample = "M-110 0h220" if rgbFace is None else "M-90-55h180v110h-180z"
        self.swatch = f'<path d="{sample}" style="{style}"/>'

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        if np.ptp(marker_trans.transform(marker_path.vertices), axis=0).max() > _LARGEST_MARKER:
            # A collection of one shape, such as fill_between makes, also arrives here.
            super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
            return
        spots = self._to_svg.transform(trans.transform(path.vertices))
        spots = whole(spots[np.isfinite(spots).all(axis=1)])
        outline, style = marker_data(marker_path, marker_trans), _style(gc, rgbFace)
        style += "paint-order:stroke;"  # or overlapping markers would show each other's edges
        data = "".join(f"M{x} {y}{outline}" for x, y in dict.fromkeys(map(tuple, spots.tolist())))
        if data:
            self._add(gc, f'<path d="{data}" style="{style}"/>')
        self.swatch += f'<path class="marker" d="M0 0{outline}" style="{style}"/>'

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        if ismath:  # drawn as outlines
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        placing = ""
        if mtext is not None and (angle == 0 or mtext.get_rotation_mode() == "anchor"):
            # Let the browser align it, since only the browser knows the font.
            x, y = mtext.get_transform().transform(mtext.get_unitless_position())
            y = self.height - y
            drop = _BASELINE_DROPS.get(mtext.get_verticalalignment(), 0)
            placing = f' dy="{drop}em" text-anchor="{_ANCHORS[mtext.get_horizontalalignment()]}"'
        x, y = round(x * SCALE), round(y * SCALE)
        if angle:
            placing += f' transform="rotate({-angle:g} {x} {y})"'
        style = (
            _paint("fill", gc.get_rgb())
            + f"font-size:{prop.get_size_in_points() / FONT_SIZE:.2g}em;"
        )
        style += "font-weight:600;" * (prop.get_weight() == "bold")
        self._add(gc, f'<text x="{x}" y="{y}"{placing} style="{style}">{escape(s)}</text>')

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        rows, columns = im.shape[:2]
        placed = Affine2D().scale(columns, rows) if transform is None else transform
        matrix = (placed + Affine2D().translate(x, y) + self._to_svg).get_matrix()[:2].T.ravel()
        png = BytesIO()
        imsave(png, np.ascontiguousarray(im), format="png", metadata={"Software": None})  # type: ignore[dict-item]
        self._add(
            gc,
            f'<image width="1" height="1" preserveAspectRatio="none" '
            f'transform="matrix({" ".join(f"{value:.1f}" for value in matrix)})" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>',
        )

    def option_scale_image(self) -> bool:
        return True

    def flipy(self) -> bool:
        return True

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height
