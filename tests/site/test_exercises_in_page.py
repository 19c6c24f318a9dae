import json
import string

import pytest
from places import CHAPTERS
from playwright.sync_api import expect

from nonparam import exercises
from nonparam.exercises import catalogue
from nonparam.exercises.model import ChoiceQuestion

PARZEN, PROGRESS = "book/06-parzen-windows.html", "book/reference/progress.html"
NAME = "parzen-formula"
# Work as version 1 of the format stores it. Every later version must open this.
VERSION_1 = {
    "format": "nonparam-progress",
    "version": 1,
    "items": {
        "parzen-formula": {"text": "# città <b>\nx = 1", "passed": False},
        "parzen-by-hand": {"text": "0,2", "passed": True},
        "parzen-needs": {"text": "0", "passed": True},
    },
}


def editor(page, name=NAME):
    page.locator(f"#{name}").scroll_into_view_if_needed()
    return page.locator(f"#{name} .cm-content")


def write(page, source, name=NAME):
    """Types key by key, over whatever indentation the editor offers."""
    editor(page, name).press("ControlOrMeta+a")
    for number, line in enumerate(source.split("\n")):
        if number:
            page.keyboard.press("Enter")
            page.keyboard.press("Shift+Home")
        page.keyboard.type(line)


def run(page, source, name=NAME):
    write(page, source, name)
    page.locator(f"#{name} [data-tool=run]").click()
    page.wait_for_selector(f"#{name} [data-tool=run]:not([aria-disabled])")
    return page.locator(f"#{name} .exercise-result")


def answer(page, name, typed):
    page.locator(f"#{name} [name=answer]").fill(typed)
    page.locator(f"#{name} [name=answer]").press("Enter")
    return page.locator(f"#{name} .reply:visible")


def stored(page):
    return page.evaluate(
        "Object.entries(localStorage).filter(([key]) => key.startsWith('nonparam')).sort()"
    )


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_every_solution_passes_and_every_answer_is_marked(visit, runner, chapter):
    page, content = visit(f"book/{chapter.stem}.html"), catalogue.chapter(int(chapter.name[:2]))
    for exercise in content.exercises:
        expect(run(page, exercise.worked_solution, exercise.name)).to_contain_text("Correct on all")
    for question in content.questions:
        form = page.locator(f"#{question.name}")
        if isinstance(question, ChoiceQuestion):
            for value in range(len(question.wrong), -1, -1):
                form.locator(f"[value='{value}']").check()
                form.get_by_role("button", name="Check").click()
                expect(form.locator(".reply:visible")).to_contain_text(
                    "Not quite" if value else "Right"
                )
        else:
            expect(answer(page, question.name, f"{question.answer:.3g}")).to_contain_text("Right")


def test_every_key_can_be_typed(visit, runner):
    page, keys = visit(PARZEN), f"# {string.punctuation} {string.ascii_letters} {string.digits} àè"
    write(page, keys)
    expect(editor(page)).to_have_text(keys)
    expect(editor(page)).to_be_focused()


def test_wrong_broken_noisy_and_endless_code(visit, runner):
    page = visit(PARZEN)
    assert not page.evaluate("performance.getEntries().some(e => e.name.includes('worker.js'))")
    solution, output = exercises.solution(NAME), page.locator(f"#{NAME} .exercise-output")
    expect(run(page, catalogue.exercise(NAME).starter)).to_contain_text("Not attempted yet")
    expect(run(page, solution.replace("len(data) * h", "len(data)"))).to_contain_text("h times")
    expect(run(page, "def parzen(:")).to_contain_text("SyntaxError")
    expect(run(page, 'print("<b>x</b>")\nraise ValueError("<b>y</b>")')).to_contain_text("<b>y</b>")
    expect(output).to_have_text("<b>x</b>")
    run(page, "for i in range(10**5): print(i)")
    assert len(output.inner_text()) < 6000
    expect(run(page, "def f(): f()\nf()")).to_contain_text("RecursionError")
    expect(run(page, "while True: pass")).to_contain_text("Stopped after 10 seconds")
    expect(run(page, solution)).to_contain_text("Correct")
    expect(page.locator(".solved")).to_have_count(1)
    write(page, "unchecked = 1")
    expect(page.locator(".solved")).to_have_count(0)


def test_a_failed_download_says_so_and_the_next_run_works(visit, runner):
    page = visit(PARZEN, broken_on_purpose=True)
    page.context.route("**/numpy.zip", lambda route: route.abort())
    expect(run(page, exercises.solution(NAME))).to_contain_text("could not be loaded")
    page.context.unroute("**/numpy.zip")
    expect(run(page, exercises.solution(NAME))).to_contain_text("Correct")


def test_hints_solution_reset_and_leaving_by_keyboard(visit, runner):
    page = visit(PARZEN)
    box = page.locator(f"#{NAME}")
    write(page, "mine = 1")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box.locator("[data-tool=run]")).to_be_focused()
    box.locator("[data-tool=hint]").click()
    expect(box.locator(".exercise-hint:visible")).to_have_count(1)
    box.locator("[data-tool=solution]").click()
    expect(box.locator(".exercise-solution")).to_contain_text("windows.sum")
    page.once("dialog", lambda dialog: dialog.dismiss())
    box.locator("[data-tool=reset]").click()
    expect(editor(page)).to_have_text("mine = 1")
    page.once("dialog", lambda dialog: dialog.accept())
    box.locator("[data-tool=reset]").click()
    expect(editor(page)).to_contain_text("your code here")
    assert stored(page) == []


def test_work_survives_a_reload_and_a_second_tab(visit, runner):
    page = visit(PARZEN)
    other = page.context.new_page()
    other.goto(page.url)
    write(page, "first = 1")
    write(other, "second = 2", "parzen-cube")
    answer(page, "parzen-by-hand", "1/5")
    expect(editor(other)).to_have_text("first = 1")
    page.reload()
    expect(editor(page)).to_have_text("first = 1")
    expect(editor(page, "parzen-cube")).to_have_text("second = 2")
    expect(page.locator("#parzen-by-hand .reply:visible")).to_contain_text("Right")


@pytest.mark.parametrize("method", ["setItem", "getItem"], ids=["full", "blocked"])
def test_without_storage_it_says_so_and_still_runs(visit, runner, method):
    failing = f"""for (const name of ["setItem", "{method}"]) {{
      const plain = Storage.prototype[name];
      Storage.prototype[name] = function (key, value) {{
        if (key.startsWith("nonparam")) throw new DOMException("no");
        return plain.call(this, key, value);
      }};
    }}"""
    page = visit(PARZEN, before=lambda context: context.add_init_script(failing))
    expect(run(page, exercises.solution(NAME))).to_contain_text("Correct")
    expect(page.locator(f"#{NAME} .storage-warning")).to_contain_text("not being saved")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(editor(page)).to_contain_text("windows.sum")


def test_numbers_are_read_as_people_type_them(visit):
    page = visit(PARZEN)
    for typed in (
        "0.2",
        "0,2",
        ".2",
        ",200",
        "1/5",
        " 1 / 5 ",
        "20%",
        "20 %",
        "2e-1",
        "−1/−5",
        "⅕",
        "+0,20",
    ):
        expect(answer(page, "parzen-by-hand", typed)).to_contain_text("Right.")
    for typed in "−0.2", "0.25", "20":
        expect(answer(page, "parzen-by-hand", typed)).to_contain_text("Not quite.")
    expect(answer(page, "parzen-by-hand", "0.4")).to_contain_text("share of points")
    for typed in "", "a fifth", "0.2.1", "1/0", "1 1/5", "1⅕", "1,250", "0x2", "<b>2</b>":
        expect(answer(page, "parzen-by-hand", typed)).to_have_class("reply notice")
    expect(page.locator("#parzen-by-hand .notice")).to_contain_text("<b>2</b>")


def load(page, content):
    text = content if isinstance(content, str) else json.dumps(content)
    file = {"name": "work.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".progress-message").evaluate("message => message.textContent = ''")
    page.locator("#progress-list [type=file]").set_input_files(file)
    return page.locator(".progress-message")


def test_a_saved_file_opens_whole_in_another_browser(visit, site, runner):
    page = visit(PROGRESS)
    expect(load(page, VERSION_1)).to_contain_text("Loaded 3")
    expect(page.locator(".progress-total")).to_contain_text("2 of")
    assert [(key, json.loads(value)) for key, value in stored(page)] == [
        (f"nonparam:v1:{name}", record) for name, record in sorted(VERSION_1["items"].items())
    ]
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save my work").click()
    assert json.loads(saved.value.path().read_text("utf-8")) == VERSION_1
    page.goto(site + PARZEN)
    expect(editor(page)).to_contain_text("# città <b>")
    expect(page.locator("#parzen-needs .right")).to_be_visible()


def test_a_wrong_file_is_refused_and_nothing_is_lost(visit):
    page = visit(PROGRESS)
    expect(load(page, VERSION_1)).to_contain_text("Loaded")
    before, changed = stored(page), {NAME: {"text": "other", "passed": None}}
    damaged = {**VERSION_1, "items": {**changed, "parzen-leak": 7}}
    for wrong in "", "{", "null", "[]", {"cells": []}, {**VERSION_1, "version": 2}, damaged:
        expect(load(page, wrong)).to_contain_text("Nothing was changed")
    page.once("dialog", lambda dialog: dialog.dismiss())
    expect(load(page, {**VERSION_1, "items": changed})).to_contain_text("Kept this browser's work")
    unmarked = {"parzen-by-hand": {"text": "0,2", "passed": None}}
    expect(load(page, {**VERSION_1, "items": unmarked})).to_contain_text("Loaded 1")
    too_big = {
        "a": {"text": "small", "passed": None},
        "b": {"text": "x" * 7_000_000, "passed": None},
    }
    expect(load(page, {**VERSION_1, "items": too_big})).to_contain_text("full")
    assert stored(page) == before
