import base64
import gzip
import json
import re
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest

from nonparam import KNNClassifier
from nonparam import plotting as plot
from nonparam.explore import Choice, Explorer, LogSlider, NewSample, Panel, Point, Slider, Toggle
from nonparam.front_end import BUILDING_SITE, SITE_MIME_TYPE


def explorer(draw, **controls):
    panel = Panel("x", (0, 10), "y", (0, 10))
    return Explorer(draw, "trial", [panel], controls, title="T", caption="<i>", alt='"a"')


def shown(made):
    """The outputs that a cell gets."""
    with patch("nonparam.explore.explorer.display") as display:
        made._ipython_display_()
    return [call.args[0] for call in display.call_args_list]


def fails_at_the_end(ax, k):
    ax.plot([0, 10], [0, 1 / (5 - k)])


def test_the_build_names_the_setting_that_fails(monkeypatch):
    monkeypatch.setenv(BUILDING_SITE, "1")
    with pytest.raises(RuntimeError, match="'trial' failed at k=5: ZeroDivisionError"):
        explorer(fails_at_the_end, k=Slider("k", 1, 5, start=1))


def test_the_build_refuses_too_many_frames(monkeypatch):
    monkeypatch.setenv(BUILDING_SITE, "1")
    with pytest.raises(ValueError, match="'trial' has 71 × 71 = 5,041 frames"):
        explorer(
            lambda ax, a, b: None, a=Slider("a", 0, 70, start=0), b=Slider("b", 0, 70, start=0)
        )


def test_a_live_widget_draws_only_what_is_shown_and_shows_errors():
    calls = []

    def draw(ax, k):
        calls.append(k)
        fails_at_the_end(ax, k)

    widget = explorer(draw, k=Slider("k", 1, 5, start=1)).widget
    first = widget.picture.value
    widget.inputs[0].value = 4
    assert "ZeroDivisionError" in widget.readout.value
    widget.inputs[0].value = 0
    assert (widget.picture.value, "Error" in widget.readout.value) == (first, False)
    assert calls == [1, 5, 1]


def test_every_kind_of_control_reaches_the_draw_function():
    widget = explorer(
        lambda ax, **given: str(list(given.values())),
        a=LogSlider("a", 1, 100, start=10),
        b=Choice("b", {"one": 1, "two": 2}),
        c=Toggle("c"),
        d=NewSample(3),
        e=Point(("x", "y"), (0, 9, 0.3), (0, 2, 0.1), start=(0, 0)),
    ).widget
    for control, position in zip(widget.inputs, [0, 1, True, 2, 3, 7], strict=True):
        control.value = position
    assert "[1, 2, True, 2, (0.9, 0.7)]" in widget.readout.value


def test_a_dragged_point_moves_both_sliders_and_is_drawn_once():
    drawn = []
    point = Point(("x", "y"), (0, 9, 0.3), (0, 2, 0.1), start=(0, 0))
    widget = explorer(lambda ax, at: drawn.append(at), at=point).widget
    widget.picture.positions = [3, 7]
    widget.inputs[1].value = 1
    assert widget.picture.positions == [3, 1]
    assert drawn == [(0, 0), (0.9, 0.7), (0.9, 0.1)]


def test_recorded_frames_equal_live_ones_and_share_what_is_unchanged(monkeypatch):
    def draw(ax, a, b):
        ax.plot([0, a], [0, 5])
        ax.plot([1, 2], [b, 9])
        return f"{a} {b}"

    monkeypatch.setenv(BUILDING_SITE, "1")
    made = explorer(draw, a=Slider("a", 1, 4, start=1), b=Slider("b", 1, 3, start=1))
    (script,) = shown(made)[0][SITE_MIME_TYPE]["files"].values()
    content = json.loads(gzip.decompress(base64.b64decode(script.split('"')[1])))
    readout, fragments = content["frames"][2 * 3 + 1]
    assert content["texts"][readout] == "3 2"
    assert [content["texts"][i] for i in fragments] == made.scene.frame([2, 1]).panels[0]
    assert len(content["texts"]) == 1 + 4 + 3 + 12  # axes, two families of lines, readouts


def test_a_point_lands_where_the_axes_say():
    made = explorer(lambda ax: ax.plot([2.5, 10], [5, 0], label="line"))
    x, y, dx, dy = map(
        int, re.findall(r"-?\d+", re.search(r'd="(.*?)"', made.still.panels[0][0])[1])
    )
    stage = made.scene.stage
    size = 10 * np.array(stage.size(0))
    expected = np.column_stack([stage.shares("x", [2.5, 10]), stage.shares("y", [5, 0])]) * size
    assert np.allclose([(x, y), (x + dx, y + dy)], expected, atol=1)


def test_ordinary_matplotlib_draws_and_leaves_nothing_behind():
    def draw(ax, busy):
        ax.plot([1, 2], [1, 2])
        if busy:
            ax.scatter([1, 2, 3], [3, 2, 1], c=[1, 2, 3], label="dots")
            ax.hist([1, 2, 2])
            ax.errorbar([5], [5], 1, capsize=2)
            ax.imshow(np.eye(3), extent=(0, 3, 0, 3))
            ax.contourf(np.eye(4))
            ax.plot([1, np.nan, 3, 4], [1, 2, np.inf, 4])
            ax.annotate("a <b>", (1, 1), (5, 8), arrowprops={"arrowstyle": "->"})
            ax.text(2, 2, r"$\sigma^2$")
            ax.legend()
            ax.set(xlim=(0, 777), title="changed")

    made = explorer(draw, busy=Toggle("busy"))
    busy = "".join(made.scene.frame([1]).panels[0])
    texts = [element.text for element in ElementTree.fromstring(f"<g>{busy}</g>").iter("text")]
    assert {"a <b>", "changed", "600", "dots"} <= set(texts)
    assert " id=" not in busy
    assert made.scene.frame([0]) == made.still


def test_changed_ticks_and_grids_are_drawn_afresh_and_extra_axes_refused():
    def draw(ax, k):
        if k == 4:
            ax.twinx()
        elif k == 3:
            ax.grid(True)
        elif k:
            ax.set_xticks([k], [f"k={k}"])

    made = explorer(draw, k=Slider("k", 0, 4, start=0))
    assert all(f"k={k}" in "".join(made.scene.frame([k]).panels[0]) for k in (1, 2))
    assert made.scene.frame([3]) != made.still
    with pytest.raises(RuntimeError, match="add a Panel"):
        made.scene.frame([4])
    assert made.scene.frame([0]) == made.still


def test_a_slider_keeps_every_value_that_is_asked_for():
    assert {3, 3.2} <= set(LogSlider("h", 0.5, 20, start=3, including=[3.2]).dials[0].values)


def test_text_is_escaped():
    html = shown(explorer(lambda ax: "<script>"))[0]["text/html"]
    assert "<script>" not in html
    assert "&lt;i&gt;" in html


@pytest.mark.parametrize(
    "make",
    [
        lambda: Slider("h", 0, 1, 0.1, start=0),
        lambda: LogSlider("h", 1, 2, start=1),
        lambda: Point(("x", "y"), (0, 28, 1), (0, 40, 1), start=(0, 0)),
    ],
)
def test_coarse_controls_are_refused(make):
    with pytest.raises(ValueError, match="positions"):
        make()


def test_decision_regions_agree_with_the_classifier():
    rng = np.random.default_rng(0)
    X, queries = rng.uniform(0, 10, (60, 2)), rng.uniform(0, 10, (1000, 2))
    model = KNNClassifier(1).fit(X, np.arange(60) % 3)
    ax = Panel("x", (0, 10), "y", (0, 10)).build(alone=True)
    plot.decision_regions(ax, model, detail_at=X)
    # A region with holes holds a point if an odd number of its outlines do.
    inside = [
        sum(type(path)(ring).contains_points(queries) for ring in path.to_polygons()) % 2
        for path in (patch.get_path() for patch in ax.patches)
    ]
    assert np.mean(np.argmax(inside, axis=0) == model.predict(queries)) > 0.98
