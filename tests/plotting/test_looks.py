"""The classes' colours and markers, and the cross."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from scipy.spatial.distance import pdist

from nonparam import KNNClassifier
from nonparam import plotting as plot
from nonparam.front_end import PALETTE

# What each kind of eye makes of linear RGB, after Machado, Oliveira and Fernandes (2009).
EYES = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def lab(colors, eye):
    """CIELAB, in which a distance of about 2 can just be seen."""
    rgb = np.array([to_rgb(color) for color in colors])
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = (linear @ np.transpose(eye)).clip(0, 1) @ TO_XYZ.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def picture_of_classes(count):
    ax, points = Figure().add_subplot(), np.random.default_rng(0).uniform(size=(count, 2))
    plot.decision_regions(ax, KNNClassifier(1).fit(points, np.arange(count)))
    plot.class_points(ax, points, np.arange(count))
    return ax


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_ten_classes_look_different_to_every_eye(eye, theme):
    in_theme = {pair[0]: pair[theme] for pair in PALETTE.values()}
    lines = picture_of_classes(10).lines
    assert pdist(lab([in_theme[line.get_color()] for line in lines], EYES[eye])).min() > 10
    assert len({line.get_marker() for line in lines}) == 10


def test_each_class_has_one_colour_of_its_own_for_its_points_and_its_region():
    ax = picture_of_classes(26)
    colors = [line.get_color() for line in ax.lines]
    assert len(set(colors)) == 26
    assert [to_hex(patch.get_facecolor()) for patch in ax.patches] == colors


def test_downloaded_notebooks_still_find_three_colours_and_markers():
    assert len(plot.CLASS_COLORS) == len(plot.CLASS_MARKERS) == 3


@pytest.mark.parametrize("offset", [(0, 0), (0.01, 0.01)])
def test_the_cross_hides_no_point(offset):
    ax = Figure(dpi=200).add_subplot(xlim=(-1, 1), ylim=(-1, 1))
    ax.plot(*offset, "o", color=plot.INK, ms=3)
    plot.query_point(ax, 0, 0)
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255
    column, row = ax.transData.transform(offset).astype(int)
    assert to_hex(pixels[row, column]) == plot.INK
    assert np.isclose(pixels, to_rgb(plot.ACCENT)).all(axis=2).sum() > 200
