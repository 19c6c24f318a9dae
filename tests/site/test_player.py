import pytest
from places import PAGES, named_chapter
from playwright.sync_api import expect
from reader import PARZEN, PHONE, middle, ready, setting

KNN = "book/10-knn-classifier.html"

# Labels that leave their panel, overlap each other, or are too small to read.
ILLEGIBLE = """root => [...root.querySelectorAll(".figure-panel > svg")].flatMap(svg => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")].map(text => [text, text.getBoundingClientRect()])
    .filter(([, box]) => box.width);  // a small panel has none
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return texts.filter(([text, box]) =>
    box.left < frame.left - 2 || box.right > frame.right + 2 || box.top < frame.top - 2
    || box.bottom > frame.bottom + 2
    || texts.some(([other, its]) => other !== text && overlap(box, its))
    || parseFloat(getComputedStyle(text).fontSize) * frame.width / svg.viewBox.baseVal.width < 11
  ).map(([text]) => text.textContent);
})"""


def picture(explorer):
    return explorer.locator(".figure-panels > * > svg").evaluate_all(
        "all => all.map(s => s.innerHTML)"
    )


def moves(dial):
    """One action for each position worth visiting."""
    if dial.locator("[type=range]").count():
        return [
            lambda key=key: dial.locator("input").press(key) for key in ("Home", "End", "PageDown")
        ]
    return [control.click for control in dial.locator("input, button").all()]


@pytest.mark.parametrize("name", PAGES)
def test_every_control_of_every_explorer_changes_the_picture(visit, name):
    page = visit(f"{name}.html", **PHONE)
    for anchor in page.locator(".explorer").evaluate_all("all => all.map(e => e.id)"):
        explorer = ready(page, anchor)
        start = picture(explorer)
        for dial in explorer.locator(".dial").all():
            seen = {str(start)}
            for move in moves(dial):
                move()
                seen.add(str(picture(explorer)))
                assert explorer.evaluate(ILLEGIBLE) == [], anchor
                for swap in explorer.locator(".panel-swap").all():
                    swap.tap()
                    assert explorer.evaluate(ILLEGIBLE) == [], anchor
            assert len(seen) > 1, (anchor, dial.inner_text())
            explorer.get_by_role("button", name="Reset").click()
            assert picture(explorer) == start
        assert explorer.locator(".figure-readout").inner_text()
    for still in page.locator(".still-figure").all():
        assert still.evaluate(ILLEGIBLE) == []


def test_a_link_restores_its_settings_and_nonsense_gives_the_defaults(visit, site):
    page = visit(PARZEN)
    explorer = ready(page, "parzen-bumps")
    default = picture(explorer)
    explorer.get_by_label("triangular").click()
    explorer.locator("[type=range]").press("End")
    page.wait_for_url("**kernel=triangular*spread=1#parzen-bumps")
    restored = ready(visit(page.url.removeprefix(site)), "parzen-bumps")
    assert picture(restored) == picture(explorer) != default
    expect(restored.get_by_label("triangular")).to_be_checked()
    nonsense = "?parzen-bumps.kernel=<img src=x>&parzen-bumps.spread=-1e99&%zz=__proto__"
    assert picture(ready(visit(PARZEN + nonsense), "parzen-bumps")) == default


def query_of(explorer):
    return [float(text.split()[0]) for text in explorer.locator(".dial-range b").all_inner_texts()]


def test_the_query_follows_the_mouse_and_the_arrow_keys(visit):
    page = visit(KNN)
    explorer = ready(page, "knn-vote")
    across = middle(explorer.locator(".figure-panel text", has_text="50"))[0]
    page.mouse.move(*middle(explorer.locator(".explorer-handle")))
    page.mouse.down()
    page.mouse.move(
        across, middle(explorer.locator(".figure-panel text", has_text="20"))[1], steps=4
    )
    page.mouse.up()
    assert query_of(explorer) == [50, 20]
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowUp")
    assert query_of(explorer) == [49.5, 20.5]
    explorer.locator(".figure-title").click()
    page.mouse.click(*middle(explorer.locator(".figure-panel text", has_text="40")))
    page.keyboard.press("ArrowRight")
    assert query_of(explorer)[0] == 40.5


def test_after_a_click_on_a_picture_the_arrows_move_the_slider_used_last(visit):
    page = visit(PARZEN)
    explorer = ready(page, "parzen-h-and-n")
    explorer.locator(".figure-panel").click()
    page.keyboard.press("ArrowRight")
    assert "n: 160; bandwidth h: 0.25" in setting(explorer)
    explorer.locator("[type=range]").last.press("End")
    explorer.locator(".figure-panel").click()
    page.keyboard.press("ArrowLeft")
    assert "n: 160; bandwidth h: 1.6" in setting(explorer)


def test_full_screen_and_back_to_the_same_place(visit):
    page = visit(PARZEN)
    explorer = ready(page, "parzen-bumps")
    place, before = explorer.bounding_box(), setting(explorer)
    explorer.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.id === 'parzen-bumps'")
    assert explorer.evaluate(
        "e => e.scrollHeight <= e.clientHeight && e.clientWidth === innerWidth"
    )
    page.keyboard.press("ArrowRight")
    assert setting(explorer) != before
    explorer.get_by_role("button", name="Leave full screen").click()
    expect(page.locator(".full-screen")).to_have_count(0)
    assert explorer.bounding_box() == pytest.approx(place, abs=1)


def test_frames_load_late_and_a_failed_load_says_so_and_recovers(visit):
    asked = []

    def refuse(context):
        context.route("**/frames/*", lambda route: (asked.append(route.request.url), route.abort()))

    page = visit(PARZEN, broken_on_purpose=True, before=refuse)
    assert not any("parzen-boundary" in url for url in asked)
    explorer = page.locator("#parzen-boundary")
    before = picture(explorer)
    explorer.locator("[type=range]").press("End")
    expect(explorer.locator(".explorer-status")).to_contain_text("could not be loaded")
    page.context.unroute("**/frames/*")
    explorer.locator("[type=range]").press("Home")
    expect(explorer).to_have_attribute("aria-busy", "false")
    assert picture(explorer) != before


def test_without_scripts_there_is_a_still_picture_and_no_dead_control(browser, site):
    named_chapter(PARZEN)
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site + PARZEN)
        expect(page.locator("#parzen-bumps .figure-panel > svg")).to_be_visible()
        expect(page.locator("#parzen-bumps .figure-setting")).to_be_visible()
        expect(page.locator("#parzen-bumps .explorer-controls")).to_be_hidden()


def test_figures_respond_in_a_page_opened_from_disk(visit, built):
    named_chapter(PARZEN)
    explorer = ready(visit((built / PARZEN).as_uri()), "parzen-bumps")
    before = picture(explorer)
    explorer.locator("[type=range]").press("End")
    assert picture(explorer) != before
