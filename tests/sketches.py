"""Read a drawn sketch back into numbers, from its SVG and its tick labels alone."""

import re

import numpy as np


def as_number(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


def scales(panel):
    """For each axis, the straight line that turns the picture's units into the data's."""
    lines = []
    for pattern in (
        r'<text x="(\d+)" y="\d+" text-anchor="middle" style="fill:var\(--muted\)">([^<]*)<',
        r'<text x="\d+" y="(\d+)" text-anchor="end"[^>]*>([^<]*)<',
    ):
        ticks = np.array([(float(at), as_number(text)) for at, text in re.findall(pattern, panel)])
        lines.append(np.polyfit(*ticks.T, 1))
    return lines


def limits(panel):
    """(xmin, xmax, ymin, ymax)."""
    frame = re.search(r'<svg x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)"', panel)
    (left, top, width, height), (across, up) = map(float, frame.groups()), scales(panel)
    return np.append(np.polyval(across, [left, left + width]), np.polyval(up, [top + height, top]))


def curve(panel, color):
    """The points of the longest line of this colour, in the data's units, and one unit's size."""
    paths = re.findall(rf'<path d="M([^"]*)" style="fill:none;stroke:var\(--{color}\)', panel)
    places = np.array(max(paths, key=len).replace("M", " ").split(), dtype=float).reshape(-1, 2)
    lines = scales(panel)
    values = [np.polyval(line, column) for line, column in zip(lines, places.T, strict=True)]
    return *values, np.abs(lines)[:, 0]


def shows(panel, color, density, cusps=()):
    """Whether the curve is the density's, to within a pixel of a large panel in each direction.

    ``cusps`` are the places where the density may have a peak too sharp for a grid to find.
    """
    x, y, (across, up) = curve(panel, color)
    places = x + across * np.linspace(-5, 5, 81)[:, None]
    for cusp in cusps:
        places[0, np.abs(x - cusp) < across] = cusp
    nearby, top = density(places.ravel()).reshape(places.shape), 2000 * up
    low, high = np.minimum(nearby.min(axis=0), top), nearby.max(axis=0)
    return bool(np.all((low - 5 * up <= y) & (np.minimum(y, top) <= high + 5 * up)))


def knn_cusps(X, k):
    """Midway between the ends of each run of k points."""
    return (np.sort(X)[: len(X) - k + 1] + np.sort(X)[k - 1 :]) / 2


def read_out(readout, name):
    return as_number(re.search(rf"{name} (∞|[\d.]+(?:e[-+]\d+)?\b)", readout.split(":")[1])[1])
