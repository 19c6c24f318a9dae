"""What a reader does with a sandbox, in the page or in JupyterLab. ``box`` is its locator."""

import json

import numpy as np
import pytest
from plane_picture import PlanePicture
from playwright.sync_api import expect
from reader import middle
from sketches import as_number, knn_cusps, limits, read_out, shows

import nonparam as npm

PLAYGROUND = "book/playground.html"


def centre(page, selector):
    found = page.locator(selector).first
    found.evaluate("""e => (e.querySelector(".figure-panel") ?? e)
      .scrollIntoView({block: "center", behavior: "instant"})""")
    return found


def settled(box):
    """The readout, once Python has answered."""
    expect(box).not_to_have_attribute("aria-busy", "true", timeout=90_000)
    return box.locator(".figure-readout").text_content()


def state_of(box):
    stored = box.evaluate("e => localStorage.getItem(`nonparam:sandbox:v1:${e.id}`)")
    return json.loads(stored or box.get_attribute("data-start"))["state"]


def points_of(box):
    return np.array(state_of(box)["points"])


def pixel(box, x, y=None):
    """Where these values are on the screen, as the tick labels tell. On a line, y is the axis."""
    labels = box.locator(".figure-panel").first.locator("text[style*=muted]")
    ticks = labels.evaluate_all("""all => all.map(e => {
      const place = new DOMPoint(e.x.baseVal[0].value, e.y.baseVal[0].value);
      const {x, y} = place.matrixTransform(e.getScreenCTM());
      return [e.getAttribute("text-anchor"), e.textContent, x, y];
    })""")
    across, up = (
        [(as_number(t[1]), t[i]) for t in ticks if t[0] == anchor]
        for anchor, i in (("middle", 2), ("end", 3))
    )
    return tuple(
        np.polyval(np.polyfit(*np.transpose(pairs), 1), value)
        for pairs, value in ((across, x), (up, y or 0))
    )


def tap(box, *place):
    box.page.mouse.click(*pixel(box, *place))


def drag(box, start, end):
    box.locator(".figure-panel").first.scroll_into_view_if_needed()
    start, end, mouse = pixel(box, *start), pixel(box, *end), box.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=6)
    mouse.up()


def unfold(box, title):
    fold = box.locator("details", has_text=title)
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()
    return fold


def paste(box, text):
    unfold(box, "Paste your numbers").locator("textarea").press("ControlOrMeta+a")
    box.page.keyboard.type(text)
    box.get_by_role("button", name="Use these points").click()
    settled(box)


def type_setting(box, key, value):
    box.locator(f"[data-key={key}] [type=text]").press("ControlOrMeta+a")
    box.page.keyboard.type(f"{value}\n")


def choose(box, key, option):
    box.locator(f"[data-key={key}] select").select_option(option)
    settled(box)  # the choice may bring other controls


def table_of(box):
    """The rows of the table of points, as the reader sees them."""
    rows = unfold(box, "Table of the").locator("tr:has(input)")
    rows.first.wait_for()
    return rows.evaluate_all(
        "rows => rows.map(r => [...r.querySelectorAll('input, select')].map(e => e.value))"
    )


def try_a_line(box, rng):
    """Make a random configuration, hold it to the library, and return its points."""
    given = np.append(rng.uniform(20, 60, 9).round(1), [10, 90])
    paste(box, " ".join(map(str, given)).replace(".", ","))
    drag(box, [90], [75])
    settled(box)
    tap(box, 15)
    for layer in "gaussian", "parzen", "knn":
        box.locator(f"[data-key={layer}] input").check()
    settled(box)
    x, h, k = *rng.uniform([20, 3], [60, 12]).round(1), int(rng.integers(2, 7))
    kernel = str(rng.choice(list(npm.KERNELS)))
    for key, value in ("x", x), ("h", h), ("k", k):
        type_setting(box, key, value)
    choose(box, "kernel", kernel)
    readout, picture = settled(box), box.locator(".figure-panel").inner_html()
    X = np.array(table_of(box), dtype=float)[:, 0]
    assert pytest.approx([*given[:-1], 75, 15], abs=0.6) == X
    assert middle(box.locator(".point").last) == pytest.approx(pixel(box, X[-1]), abs=1)
    for name, color, model in (
        ("ML Gaussian", "blue", npm.GaussianDensity()),
        ("Parzen", "estimate", npm.ParzenDensity(h, kernel)),
        ("kNN", "orange", npm.KNNDensity(k)),
    ):
        assert read_out(readout, name) == pytest.approx(model.fit(X).pdf(x)[0], rel=6e-3)
        assert shows(picture, color, model.pdf, knn_cusps(X, k))
    return X


def try_a_plane(box, rng):
    """As ``try_a_line``, for each of the three methods. Returns the points and their classes."""
    given = np.vstack([rng.uniform(1, 9, (17, 2)).round(2), [0, 0]])
    paste(box, "\n".join(f"{x} {y} {'ABC'[i % 3]}" for i, (x, y) in enumerate(given)))
    drag(box, [0, 0], [0.5, 9.3])
    settled(box)
    query, k, h = rng.uniform(3, 7, 2).round(1), int(rng.integers(1, 6)), rng.uniform(0.5, 2)
    type_setting(box, "query_x", query[0])
    type_setting(box, "query_y", query[1])
    rows = np.array(table_of(box))
    X, y = rows[:, :2].astype(float), rows[:, 2]
    assert X[-1] == pytest.approx([0.5, 9.3], abs=0.15)
    for method, key, value, model in (
        ("kNN", "k", k, npm.KNNClassifier(k)),
        ("Parzen", "h", h, npm.ParzenClassifier(h)),
        ("GDA", None, None, npm.GaussianClassifier()),
    ):
        choose(box, "method", method)
        if key:
            type_setting(box, key, value)
        readout, markup = settled(box), box.locator(".figure-panel").inner_html()
        others = (model.fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(X)))
        wrong = sum(fitted.predict(X[[i]])[0] != y[i] for i, fitted in enumerate(others))
        assert f"goes to {model.fit(X, y).predict([query])[0]}" in readout
        assert f"error: {wrong} of {len(X)}" in readout
        picture, places = PlanePicture(markup, limits(markup)), rng.uniform(1, 9, (200, 2))
        nearby = model.predict(picture.around(places, 2).reshape(-1, 2)).reshape(len(places), -1)
        shaded = np.array([*"ABC", "twice", "not at all"])[picture.shaded(places)]
        assert (nearby == shaded[:, None]).any(axis=1).all()
    return X, y
