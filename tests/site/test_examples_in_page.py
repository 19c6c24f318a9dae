"""Edit and run, in the browser."""

import re

import numpy as np
import pytest
from places import CHAPTERS, examples, named_chapter
from playwright.sync_api import expect
from reader import PARZEN, PHONE, stored, type_code

pytestmark = pytest.mark.usefixtures("runner")


def example(page, number=0):
    return page.locator(".cell:has(.code-example)").nth(number)


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


def opened(page, number=0):
    cell = example(page, number)
    button(cell, "Edit and run").press("Enter")
    expect(cell.locator(".cm-content")).to_be_focused()
    return cell


def run(cell, source=None):
    if source is not None:
        cell.locator(".cm-content").press("ControlOrMeta+a")
        type_code(cell.page, source)
    cell.page.keyboard.press("Shift+Enter")
    expect(button(cell, "Run")).not_to_have_attribute("aria-disabled", "true", timeout=60_000)
    return cell.locator(".exercise-result")


def drawn(holder):
    """Every number in the lines and dots of a sketch."""
    paths = holder.locator(".figure-picture path").evaluate_all(
        "all => all.map(p => p.getAttribute('d'))"
    )
    return np.array(re.findall(r"-?\d*\.?\d+", " ".join(paths)), dtype=float)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_every_example_gives_its_built_output(visit, chapter):
    page = visit(f"book/{chapter.stem}.html")
    expect(page.locator(".code-example")).to_have_count(len(examples(chapter)))
    for number in range(len(examples(chapter))):
        cell = opened(page, number)
        built, fresh = cell.locator(".cell_output"), cell.locator(".code-example")
        expect(built).to_be_visible()
        expect(run(cell)).to_be_hidden()
        expect(built).to_be_hidden()
        printed = "".join(built.locator("pre").all_text_contents())
        assert fresh.locator(".example-output").text_content().strip() == printed.strip()
        # A place is rounded to one of the picture's 4,200 units.
        np.testing.assert_allclose(drawn(fresh), drawn(built), atol=1)


def test_nothing_is_fetched_before_it_is_needed(visit):
    page = visit(PARZEN)
    fetched = "performance.getEntriesByType('resource').map(e => e.name).join()"
    example(page).scroll_into_view_if_needed()
    assert "runner/" not in page.evaluate(fetched)
    opened(page)
    assert "worker.js" not in page.evaluate(fetched)


def test_an_edit_survives_a_reload_until_reset_and_is_not_progress(visit):
    page = visit(PARZEN)
    cell = opened(page)
    run(cell, "6 * 7")
    expect(cell.locator(".example-output")).to_have_text("42")
    page.reload()
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".cm-content")).to_have_text("6 * 7")
    expect(cell.locator(".exercise-result")).to_contain_text("Press Run to see its output")
    assert stored(page) == {}
    button(cell, "Run").click()
    expect(cell.locator(".example-output")).to_have_text("42", timeout=60_000)
    button(cell, "Reset").click()
    lines = cell.locator(".cm-line").all_text_contents()
    assert lines == examples(named_chapter(PARZEN))[0].splitlines()
    expect(cell.locator(".cell_output")).to_be_visible()
    expect(cell.locator(".example-output")).to_be_hidden()
    page.reload()
    cell.scroll_into_view_if_needed()
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "example" in key] == []


def test_broken_noisy_and_endless_code(visit):
    cell = opened(visit(PARZEN))
    output = cell.locator(".example-output")
    expect(run(cell, "print('<b>x</b>')\n1 / 0")).to_contain_text("line 2")
    expect(output).to_have_text("<b>x</b>")
    for line in "import matplotlib.pyplot", "import scipy", "from nonparam import Histogram":
        expect(run(cell, line)).to_contain_text(re.compile("use Sketch.*notebook"))
    expect(run(cell, "import numpy as np\nmine = np.pi = 3")).to_contain_text("showed nothing")
    late = "from nonparam.sandbox import Sketch\nSketch()\nprint(1)"
    expect(run(cell, late)).to_contain_text("make it the last line")
    expect(run(cell, "print(1)\nwhile True: pass")).to_contain_text("10 seconds, on line 2")
    expect(output).to_have_text("1")
    expect(run(cell, "import numpy as np\nprint(np.pi)\nmine")).to_contain_text("NameError")
    expect(output).to_contain_text("3.14")


def test_on_paper_and_without_scripts_it_is_a_plain_cell(visit):
    printed = opened(visit(PARZEN))
    run(printed, "6 * 7")
    printed.page.emulate_media(media="print")
    for cell in printed, example(visit(PARZEN, java_script_enabled=False)):
        expect(cell.locator(".cell_input")).to_be_visible()
        expect(cell.locator(".cell_output")).to_be_visible()
        expect(cell.locator(".code-example")).to_be_hidden()


def test_by_touch_with_storage_that_is_full(visit):
    full = "Storage.prototype.setItem = (key) => { if (key.includes('example')) throw Error(); }"
    page = visit(PARZEN, before=lambda context: context.add_init_script(full), **PHONE)
    cell = example(page)
    button(cell, "Edit and run").tap()
    expect(button(cell, "Run")).to_be_focused()  # so no keyboard covers the code
    cell.locator(".cm-content").press("#")
    expect(cell.locator(".exercise-result")).to_contain_text("not being saved")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
