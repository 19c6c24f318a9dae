"""The book's colours and matplotlib settings.

Classes take the blue, orange and green of Okabe and Ito's colour-blind-safe set, and each has its
own marker. The truth is dashed ink, an estimate is solid violet, and what you move is red.
"""

from colorsys import hsv_to_rgb
from typing import Any

from cycler import cycler
from matplotlib.colors import to_hex

from nonparam.front_end import PALETTE

INK, MUTED, PAPER, ESTIMATE, ACCENT, *_COLORS = (light for light, _ in PALETTE.values())
_MARKERS = ["o", "^", "s", "D", "v", "P", "<", "p", ">", "*"]
# The looks of the book's own three classes. Notebooks rely on there being exactly three.
CLASS_COLORS, CLASS_MARKERS = _COLORS[:3], _MARKERS[:3]
FONT_SIZE = 14

STYLE: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "text.color": INK,
    "axes.prop_cycle": cycler(color=[ESTIMATE, ACCENT, *CLASS_COLORS]),
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.major.size": 3,
    "ytick.major.size": 3,
    "xtick.major.pad": 7,
    "lines.linewidth": 2.2,
    "lines.markersize": 4.5,
    "lines.solid_capstyle": "round",
    "legend.frameon": False,
    "image.aspect": "auto",
    "image.interpolation": "none",
}


def class_color(position: int) -> str:
    """The colour of the class at ``position``, counted from 0.

    The first ten are told apart by colour-blind readers too, and follow the dark theme.

    >>> class_color(0) == CLASS_COLORS[0], len({class_color(i) for i in range(30)})
    (True, 30)
    """
    if position < len(_COLORS):
        return _COLORS[position]
    golden_ratio = (1 + 5**0.5) / 2  # steps of this size never return to a hue
    return to_hex(hsv_to_rgb(position * golden_ratio % 1, 0.65, 0.75))


def class_marker(position: int) -> str:
    """The marker of the class at ``position``, counted from 0. There are ten."""
    return _MARKERS[position % len(_MARKERS)]
