"""Real touches on a small screen, upright and sideways."""

import pytest
from places import CHAPTERS
from playwright.sync_api import expect
from reader import NAME, PARZEN, PHONE, SIDEWAYS, middle, ready, setting, swipe, write

KNN = "book/10-knn-classifier.html"
every_chapter = pytest.mark.parametrize("chapter", [path.stem for path in CHAPTERS])

# How much taller the picture, controls and readout are than the screen below a fixed header.
OVERHANG = """root => {
  const parts = ".figure-key, .figure-panel, .explorer-controls, .figure-readout";
  const boxes = [...root.querySelectorAll(parts)].map(part => part.getBoundingClientRect());
  const covered = Math.max(0, document.querySelector(".bd-header-article").getBoundingClientRect().bottom);
  return Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top)) + covered - innerHeight;
}"""  # noqa: E501


def names(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(e => e.id)")


@every_chapter
@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_every_explorer_fits_on_the_screen_with_its_controls(visit, chapter, screen):
    page = visit(f"book/{chapter}.html", **screen)
    for name in names(page, ".explorer"):
        assert ready(page, name).evaluate(OVERHANG) <= 0, name
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0


@every_chapter
def test_a_swipe_up_a_picture_or_a_slider_scrolls_and_moves_nothing(visit, chapter):
    page = visit(f"book/{chapter}.html", **PHONE)
    for name in names(page, ".explorer:has(.draggable)"):
        explorer = ready(page, name)
        before = setting(explorer)
        for part in ".draggable", "[type=range]":
            box = ready(page, name).locator(part).first.bounding_box()
            scrolled = page.evaluate("scrollY")
            swipe(page, (box["x"] + 0.85 * box["width"], box["y"] + 0.7 * box["height"]), -15, -120)
            assert page.evaluate("scrollY") > scrolled + 60, (name, part)
            assert setting(explorer) == before, (name, part)


def test_a_finger_drags_the_point_anywhere_and_a_tap_places_it(visit):
    page = visit(KNN, **PHONE)
    explorer = ready(page, "knn-vote")
    handle, scrolled = explorer.locator(".explorer-handle"), page.evaluate("scrollY")
    x, y = middle(handle)
    swipe(page, (x, y), 0, -50)
    assert middle(handle) == pytest.approx((x, y - 50), abs=5)
    swipe(page, (x - 80, y + 30), 150, 0)
    assert middle(handle) == pytest.approx((x + 70, y + 30), abs=5)
    page.touchscreen.tap(x - 60, y)
    assert middle(handle) == pytest.approx((x - 60, y), abs=5)
    assert page.evaluate("scrollY") == scrolled


def test_a_finger_moves_a_slider(visit):
    page = visit(PARZEN, **PHONE)
    explorer = ready(page, "parzen-bumps")
    slider = explorer.locator("[type=range]")
    swipe(page, middle(slider), 170, 4)
    assert "bump: 1 min" in setting(explorer)
    slider.tap(position={"x": 2, "y": 10})
    assert "bump: 0.08 min" in setting(explorer)


def test_the_small_panel_can_be_enlarged(visit):
    explorer = ready(visit(KNN, **PHONE), "regions-by-k")
    label = explorer.locator(".figure-panel text", has_text="neighbours k")
    expect(label).to_be_hidden()
    explorer.get_by_role("button", name="Enlarge panel 2").tap()
    expect(label).to_be_visible()
    small, large = (panel.bounding_box() for panel in explorer.locator(".figure-panel").all())
    assert large["width"] > 330 > 2 * small["width"]


@pytest.mark.parametrize("native", [True, False], ids=["Android", "iPhone"])
def test_leaving_full_screen_keeps_the_place_even_after_turning_the_phone(visit, native):
    page = visit("book/01-parametric-classifiers.html", **PHONE)
    if not native:
        page.evaluate("delete Element.prototype.requestFullscreen")
    explorer = ready(page, "gda-and-softmax")
    explorer.get_by_role("button", name="Full screen").scroll_into_view_if_needed()
    top = explorer.bounding_box()["y"]
    for turned in [False] if native else [False, True]:  # a full window cannot be resized
        explorer.get_by_role("button", name="Full screen").tap()
        page.wait_for_function(
            "native => Boolean(document.fullscreenElement) === native", arg=native
        )
        expect(explorer.get_by_role("button", name="Leave full screen")).to_be_in_viewport(ratio=1)
        if turned:
            page.set_viewport_size(SIDEWAYS["viewport"])
        explorer.get_by_role("button", name="Leave full screen").tap()
        expect(page.locator(".full-screen")).to_have_count(0)
        assert explorer.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_wrapped_code_stays_right_of_its_indentation(visit, runner):
    page = visit(PARZEN, **PHONE)
    write(page, "def f():\n    for x in y:\n        total = " + "first + second + " * 5 + "1")
    rows = page.locator(f"#{NAME} .cm-line").last.evaluate("""line => {
      const starts = new Map();
      for (const word of line.querySelectorAll("span")) {
        const {top, left} = word.getClientRects()[0];
        if (!starts.has(top)) starts.set(top, left);
      }
      return [...starts.values()];
    }""")
    assert min(rows[1:]) > rows[0]


def test_the_contents_drawer_closes_on_a_choice(visit):
    page = visit(PARZEN, **PHONE)
    page.locator(".secondary-toggle:visible").tap()
    page.locator("dialog[open]").get_by_role("link", name="Why it is a density").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.get_by_role("heading", name="Why it is a density")).to_be_in_viewport()
