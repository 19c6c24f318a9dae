"""One style and a few drawing helpers, so that a thing looks the same throughout the book."""

from nonparam.plotting.marks import (
    class_points,
    density_map,
    estimate,
    label,
    query_point,
    rug,
    truth,
)
from nonparam.plotting.regions import Regions, decision_regions
from nonparam.plotting.style import (
    ACCENT,
    CLASS_COLORS,
    CLASS_MARKERS,
    ESTIMATE,
    INK,
    MUTED,
    PAPER,
    STYLE,
    class_color,
    class_marker,
)

__all__ = [
    "ACCENT",
    "CLASS_COLORS",
    "CLASS_MARKERS",
    "ESTIMATE",
    "INK",
    "MUTED",
    "PAPER",
    "STYLE",
    "Regions",
    "class_color",
    "class_marker",
    "class_points",
    "decision_regions",
    "density_map",
    "estimate",
    "label",
    "query_point",
    "rug",
    "truth",
]
