import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from literal import area
from numpy.testing import assert_allclose
from scipy.spatial import Voronoi
from scipy.spatial.distance import cdist

from nonparam import KNNClassifier, nn_boundary, voronoi_cells, voronoi_edges

BOX = (0, 4, 0, 2)
ANGLES = np.linspace(0, 2 * np.pi, 60, endpoint=False)
RING = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) * 0.9 + [2, 1]


@pytest.mark.parametrize(
    ("points", "areas"),
    [
        ([(1, 1), (2, 1), (3, 1)], [3, 2, 3]),
        ([(1, 1)], [8]),
        ([(9, 9)], [8]),
        ([(1, 1), (3, 1)], [4, 4]),
        ([(3, 1), (1, 1), (3, 1), (1, 1)], [4, 4, 0, 0]),
        ([(0.3, 1), (0.1 + 0.2, 1), (3.7, 1)], [4, 0, 4]),
        ([(1, 1), (50, 1)], [8, 0]),
        ([(3, 1), (5, 1)], [8, 0]),
        ([(0, 0), (4, 0), (0, 2), (4, 2)], [2, 2, 2, 2]),
    ],
)
def test_degenerate_cases(points, areas):
    cells = voronoi_cells(points, BOX)
    assert_allclose([area(cell) for cell in cells], areas)
    assert all(cell.shape == (0, 2) for cell, a in zip(cells, areas, strict=True) if a == 0)


def layouts(rng):
    yield rng.uniform(size=(rng.integers(1, 80), 2)) * [4, 2]
    yield rng.normal(size=(40, 2)) * 3
    yield rng.integers(20, size=(150, 2)) / 10
    yield np.outer(rng.uniform(size=30), [4, 2])
    yield np.vstack([1 + 1e-9 * rng.normal(size=(20, 2)), [(3, 1)]])
    yield RING
    yield np.vstack([RING, [(2, 1)]])


@given(seed=st.integers(0, 2**32 - 1))
def test_cells_tile_the_box_and_hold_only_what_is_nearest(seed):
    for points in layouts(np.random.default_rng(seed)):
        cells = voronoi_cells(points, BOX)
        assert sum(map(area, cells)) == pytest.approx(8, rel=1e-11)
        for i, cell in enumerate(cells):
            distances = cdist(cell, points)
            assert (distances[:, i] <= distances.min(axis=1) + 1e-12).all()


@pytest.mark.parametrize(("shift", "scale"), [(1e8, 1), (0, 1e-100), (0, 1e100)])
def test_cells_move_with_the_data(shift, scale):
    points = np.random.default_rng(0).uniform(size=(50, 2)) * [4, 2]
    moved = voronoi_cells(points * scale + shift, np.multiply(BOX, scale) + shift)
    expected = [area(cell) for cell in voronoi_cells(points, BOX)]
    assert_allclose([area((cell - shift) / scale) for cell in moved], expected, atol=1e-5)


def test_neighbouring_cells_agree_with_qhull():
    points = np.random.default_rng(1).uniform(size=(200, 2))
    _, pairs = voronoi_edges(points, (-1e5, 1e5, -1e5, 1e5))
    assert sorted(map(tuple, pairs)) == sorted(map(tuple, np.sort(Voronoi(points).ridge_points)))


@given(seed=st.integers(0, 2**32 - 1))
def test_cells_and_boundary_agree_with_the_classifier(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.uniform(size=(30, 2)) * [4, 2], np.arange(30) % 3
    model = KNNClassifier(1).fit(points, labels)
    for cell, label in zip(voronoi_cells(points, BOX), labels, strict=True):
        assert (model.predict(rng.dirichlet(np.ones(len(cell)), 5) @ cell) == label).all()

    def changes_class(segments):
        middle, step = segments.mean(axis=1), (segments[:, 1] - segments[:, 0]) @ [[0, 1], [-1, 0]]
        return model.predict(middle + 1e-6 * step) != model.predict(middle - 1e-6 * step)

    boundary = nn_boundary(points, labels, BOX)
    assert changes_class(boundary).all()
    assert len(boundary) == changes_class(voronoi_edges(points, BOX)[0]).sum()


@pytest.mark.parametrize(("n", "reach"), [(200, 1e3), (200, 1e4), (2000, 2)])
def test_close_points_on_a_line_get_strips_between_their_midpoints(n, reach):
    x, box = np.sort(np.random.default_rng(0).random(n)), (-reach, reach, -reach, reach)
    points = np.column_stack([x, np.zeros(n)])
    widths = np.diff([-reach, *(x[1:] + x[:-1]) / 2, reach])
    assert_allclose([area(cell) for cell in voronoi_cells(points, box)], 2 * reach * widths, 1e-6)
    assert sorted(voronoi_edges(points, box)[1].tolist()) == [[i, i + 1] for i in range(n - 1)]


def test_a_small_lattice_keeps_its_outer_edges_in_a_huge_box():
    lattice = np.mgrid[:4, :4].reshape(2, -1).T / 10
    assert len(voronoi_edges(lattice, (-1e9, 1e9, -1e9, 1e9))[0]) == 2 * 4 * 3


@pytest.mark.parametrize("n", [200, pytest.param(30_000, marks=pytest.mark.large)])
@pytest.mark.parametrize("centre", [[], [[0, 0]]], ids=["empty", "with its centre"])
def test_points_on_a_circle(n, centre):
    angles, box = 2 * np.pi * (np.arange(n) + 0.5) / n, (-2, 2, -2, 2)
    points = np.array([*np.column_stack([np.cos(angles), np.sin(angles)]), *centre])
    areas = np.array([area(cell) for cell in voronoi_cells(points, box)])
    # The wedges that end on the box's right side, less their part of the centre's regular polygon.
    wedges = 2 * np.diff(np.tan(2 * np.pi * np.arange(n // 8 + 1) / n))
    assert_allclose(areas[: n // 8], wedges - len(centre) * np.tan(np.pi / n) / 4, rtol=1e-7)
    assert areas.sum() == pytest.approx(16, rel=1e-10)
    assert len(voronoi_edges(points, box)[0]) == n * (1 + len(centre))


@pytest.mark.large
def test_very_many_thin_cells_are_refused():
    with pytest.raises(ValueError, match="long and thin"):
        voronoi_cells(np.random.default_rng(0).random((120_000, 1)) * [1, 0], (-2, 2, -2, 2))


@pytest.mark.parametrize("decimals", [3, 6])
def test_a_rounded_circle_has_the_neighbours_that_qhull_finds(decimals):
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 600)
    points = np.unique(np.column_stack([np.cos(angles), np.sin(angles)]).round(decimals), axis=0)
    found = {tuple(pair) for pair in voronoi_edges(points, (-2, 2, -2, 2))[1].tolist()}
    peer = Voronoi(points)
    ends = peer.vertices[peer.ridge_vertices]
    inner = (np.min(peer.ridge_vertices, axis=1) >= 0) & (np.abs(ends).max(axis=(1, 2)) < 2)
    clear = inner & (np.abs(ends[:, 0] - ends[:, 1]).max(axis=1) > 1e-8)
    pairs = np.sort(peer.ridge_points)
    assert set(map(tuple, pairs[clear].tolist())) <= found <= set(map(tuple, pairs.tolist()))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("width", [1e-3, 1e-4, 1e-6])
def test_a_tight_cluster_has_the_neighbours_that_it_has_alone(seed, width):
    cluster, far = np.random.default_rng(seed).normal(size=(2, 100, 2))
    segments, pairs = voronoi_edges(np.r_[cluster * width, far + 3], (-10, 10, -10, 10))
    found = pairs[np.abs(segments).max(axis=(1, 2)) < 2 * width]
    alone = Voronoi(cluster)
    ends = np.array(alone.ridge_vertices)
    inner = (ends >= 0).all(axis=1) & (np.abs(alone.vertices[ends]).max(axis=(1, 2)) < 2)
    assert sorted(found.tolist()) == sorted(np.sort(alone.ridge_points[inner]).tolist())
