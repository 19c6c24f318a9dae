"""Read a drawn sketch back into numbers, from its SVG and its tick labels alone."""

import re

import numpy as np


def as_number(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


def curve(panel, color):
    """The points of the longest line of this colour, in the data's units, and one unit's size."""
    paths = re.findall(rf'<path d="M([^"]*)" style="fill:none;stroke:var\(--{color}\)', panel)
    places = np.array(max(paths, key=len).replace("M", " ").split(), dtype=float).reshape(-1, 2)
    lines = []
    for pattern in (
        r'<text x="(\d+)" y="\d+" text-anchor="middle" style="fill:var\(--muted\)">([^<]*)<',
        r'<text x="\d+" y="(\d+)" text-anchor="end"[^>]*>([^<]*)<',
    ):
        ticks = np.array([(float(at), as_number(text)) for at, text in re.findall(pattern, panel)])
        lines.append(np.polyfit(*ticks.T, 1))
    values = [np.polyval(line, column) for line, column in zip(lines, places.T, strict=True)]
    return *values, np.abs(lines)[:, 0]


def shows(panel, color, density):
    """Whether the curve is the density's, to within a pixel of a large panel in each direction."""
    x, y, units = curve(panel, color)
    nearby = np.array([density(x + shift * units[0]) for shift in np.linspace(-5, 5, 81)])
    top = 2000 * units[1]  # what lies above the picture is not judged
    low, high = np.minimum(nearby.min(axis=0), top), nearby.max(axis=0)
    return bool(
        np.all((low - 5 * units[1] <= y) & (y <= high + 5 * units[1] + 0.05 * high * (y > top)))
    )


def read_out(readout, name):
    return as_number(re.search(rf"{name} (∞|[\d.]+(?:e[-+]\d+)?\b)", readout.split(":")[1])[1])
