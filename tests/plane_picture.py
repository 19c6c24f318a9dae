"""Read a picture of the sandbox in the plane: which class is shaded at a place, and its lines."""

import re

import numpy as np

from nonparam.sandbox.sketch import CLASS_COLORS

UNSHADED, SHADED_TWICE = -1, -2


class PlanePicture:
    """``markup`` holds the panel's SVG, and ``box`` is the state's (xmin, xmax, ymin, ymax)."""

    def __init__(self, markup, box):
        frame = re.search(r'<svg x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)"', markup)
        left, top, width, height = map(float, frame.groups())
        box = np.asarray(box, dtype=float)
        self._corner, self._start = box[::2], np.array([left, top + height])
        # The picture's units for one unit of each feature.
        self.scale = np.array([width, -height]) / (box[1::2] - box[::2])
        inside = markup[frame.end() : markup.index("</svg>", frame.end())]
        self._paths = re.findall(r'<path d="([^"]*)" style="([^"]*)"', inside)

    def paths(self, style):
        """The lines or rings, in the data's units, whose style has this text in it."""
        texts = [d for d, its_style in self._paths if style in its_style]
        parts = [part.split() for d in texts for part in d.replace("z", "").split("M")[1:]]
        places = [np.array(part, dtype=float).reshape(-1, 2) for part in parts]
        return [self._corner + (place - self._start) / self.scale for place in places]

    def shaded(self, places):
        """For places of shape (m, 2), the number of the class in whose colour each is shaded."""
        x, y = np.asarray(places, dtype=float).T[:, :, None]
        found = np.full(len(x), UNSHADED)
        for j, color in enumerate(CLASS_COLORS):
            crossed = np.zeros(len(x), dtype=int)  # sides that a ray to the right goes through
            for ring in self.paths(f"fill:var(--{color});fill-opacity"):
                (x0, y0), (x1, y1) = ring.T, np.roll(ring, -1, axis=0).T
                at = x0 + (y - y0) * (x1 - x0) / np.where(y0 == y1, 1, y1 - y0)
                crossed += np.sum(((y0 > y) != (y1 > y)) & (at > x), axis=1)
            is_inside = crossed % 2 == 1
            found[is_inside] = np.where(found[is_inside] == UNSHADED, j, SHADED_TWICE)
        return found

    def around(self, places, pixels):
        """Each place and others within so many pixels of it, shape (m, 25, 2).

        A pixel is that of a desktop, where the picture's 4,200 units take about 600.
        """
        steps = np.linspace(-7 * pixels, 7 * pixels, 5) / np.sqrt(2)
        offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) / self.scale
        return np.asarray(places, dtype=float)[:, None] + offsets
