"""Run a chapter in this process to get at its figures, and judge shading against a model."""

import ast
import io
from contextlib import redirect_stdout
from functools import cache
from types import SimpleNamespace

import matplotlib
import numpy as np
from matplotlib.path import Path
from places import CHAPTERS, cells, named_chapter

# The axes of a panel that is 750 pixels wide.
PIXELS = 607


def explorer_name(source):
    return ast.parse(source).body[-1].value.args[1].value


def explorers_that_use(word):
    """The chapter and the name of each figure whose cell holds ``word``."""
    return [
        (chapter.stem, explorer_name(source))
        for chapter in CHAPTERS
        for source, _ in cells(chapter, "code")
        if "Explorer(" in source and word in source
    ]


@cache
def figure(chapter, name):
    """A figure's scene, and the chapter's variables as they are after its cell."""
    matplotlib.use("agg")  # a chapter's plots must not open windows
    variables = {}
    for source, _ in cells(named_chapter(chapter), "code"):
        if "exercises.check(" in source:
            continue
        if "Explorer(" in source:
            before, _, call = source.rpartition("\nExplorer(")
            wanted = explorer_name(source) == name
            source = f"{before}\nexplorer = Explorer({call}" if wanted else before
        with redirect_stdout(io.StringIO()):
            exec(source.replace("plt.show()", "plt.close()"), variables)
        if "explorer" in variables:
            return variables["explorer"].scene, SimpleNamespace(**variables)
    raise LookupError(name)


def some_settings(scene, count):
    """The start, both ends of the longest control with each choice of the first, and some more."""
    sizes = [len(dial.values) for dial in scene.dials.values()]
    ends = [
        [first, *(end * (size - 1) for size in sizes[1:])]
        for first in (range(sizes[0]) if sizes[0] <= 5 else (0, sizes[0] - 1))
        for end in (0, 1)
    ]
    seeded = np.random.default_rng(0).integers(sizes, size=(count, len(sizes))).tolist()
    return list(dict.fromkeys(map(tuple, [scene.start, *ends, *seeded])))


def holds(path, points):
    """A region with holes holds a point if an odd number of its outlines do."""
    rings = [Path(ring).contains_points(points) for ring in path.to_polygons()]
    return np.sum([np.zeros(len(points)), *rings], axis=0) % 2 == 1


def wrongly_shaded(ax, model, count=20_000):
    """The share of the axes whose shading is not what ``model`` says there or a pixel away."""
    ax.get_xlim()  # settles automatic limits
    to_data = ax.transData.inverted()
    spots = ax.transAxes.transform(np.random.default_rng(1).uniform(size=(count, 2)))
    points = to_data.transform(spots)
    answers = np.searchsorted(model.classes_, model.predict(points))
    shaded = np.array([holds(patch.get_path(), points) for patch in ax.patches])
    assert len(shaded) == len(model.classes_)
    truth = answers == np.arange(len(shaded))[:, None]
    doubtful = np.flatnonzero((shaded != truth).any(axis=0))
    if not len(doubtful):
        return 0.0
    disc = np.mgrid[-5:6, -5:6].reshape(2, -1).T / 5
    disc = disc[np.hypot(*disc.T) <= 1] * 1.25 * ax.bbox.width / PIXELS
    around = to_data.transform((spots[doubtful, None] + disc).reshape(-1, 2))
    nearby = np.searchsorted(model.classes_, model.predict(around)).reshape(len(doubtful), -1)
    is_class = nearby == np.arange(len(shaded))[:, None, None]
    wrong = np.where(shaded[:, doubtful], ~is_class.any(axis=2), is_class.all(axis=2))
    return wrong.any(axis=0).sum() / count
