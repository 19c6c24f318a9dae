"""The reader's work in the browser, and in the progress file."""

import json

import pytest
from places import named_chapter
from playwright.sync_api import expect
from reader import NAME, PARZEN, PROGRESS, answer, choose, editor, press_run, run, stored, write

from nonparam import exercises

SOLUTION = exercises.solution(NAME)
# Work as the first release stored it. Every later one must open this.
VERSION_1 = {
    "format": "nonparam-progress",
    "version": 1,
    "items": {
        "parzen-formula": {"text": "# città <b>\nx = 1", "passed": False},
        "parzen-by-hand": {"text": "0,2", "passed": True},
        "parzen-needs": {"text": "0", "passed": True},
    },
}


def file_of(items):
    return {**VERSION_1, "items": items}


def load(page, content):
    text = content if isinstance(content, str) else json.dumps(content)
    message = page.locator(".progress-message")
    message.evaluate("message => message.textContent = ''")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load saved work").click()
    chooser.value.set_files({"name": "work.json", "mimeType": "", "buffer": text.encode()})
    expect(message).not_to_be_empty()
    return message


def save(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save my work").click()
    return json.loads(saved.value.path().read_text("utf-8"))


def bring_back(page, name=NAME):
    versions = page.locator(f"#{name} .versions")
    if versions.get_attribute("open") is None:
        versions.locator("summary").click()
    versions.get_by_role("button", name="Bring it back").first.click()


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
    expect(run(page, SOLUTION)).to_contain_text("Correct")
    expect(page.locator(f"#{NAME} .storage-warning")).to_contain_text("not being saved")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(editor(page)).to_contain_text("windows.sum")


def test_an_edit_keeps_the_pass_and_the_screen_agrees(visit, site, runner):
    page = visit(PARZEN)
    result, mark = run(page, SOLUTION), page.locator(f"#{NAME} .solved-mark")
    passing = stored(page)[NAME]["text"]
    editor(page).press("ControlOrMeta+Home")
    page.keyboard.press("?")
    expect(result).not_to_contain_text("Correct")
    expect(mark).to_have_text("✓ solved earlier")
    page.keyboard.press("Backspace")
    expect(result).to_contain_text("Correct")
    assert stored(page)[NAME] == {"text": passing, "passed": True}

    expect(run(page, "def parzen(x, data, h): return x")).to_contain_text("Not yet")
    page.goto(site + PROGRESS)
    expect(page.locator("li.done a")).to_have_text("Exercise 6.1: Write the Gaussian estimate")
    page.go_back()
    expect(editor(page)).to_contain_text("return x")
    bring_back(page)
    expect(editor(page)).to_contain_text("windows.sum")
    expect(mark).to_have_text("✓ solved")
    expect(page.locator(f"#{NAME} .versions pre")).to_contain_text("return x")
    page.locator(f"#{NAME} [data-tool=reset]").click()
    expect(editor(page)).to_contain_text("your code here")
    assert stored(page)[NAME]["lastPass"] == passing


def test_a_pass_counts_when_the_reader_typed_on_during_the_run(visit, runner):
    page = visit(PARZEN)
    write(page, f"{SOLUTION}import time; time.sleep(1)")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type(" + ")
    expect(page.locator(f"#{NAME} .solved-mark")).to_have_text("✓ solved earlier", timeout=60_000)
    expect(page.locator(f"#{NAME} .exercise-result")).not_to_contain_text("Correct")
    record = stored(page)[NAME]
    assert (record["text"], record["passed"]) == (record["lastPass"] + " + ", None)


def test_code_that_passed_once_and_fails_now_is_not_shown_as_solved(visit, site, runner):
    named_chapter(PARZEN)
    page = visit(PROGRESS)
    load(page, file_of({NAME: {"text": "def parzen(x, data, h): return x", "passed": True}}))
    page.goto(site + PARZEN)
    expect(editor(page)).to_contain_text("return x")
    expect(press_run(page)).to_contain_text("Not yet")
    expect(page.locator(".solved")).to_have_count(0)


def test_trying_another_option_keeps_a_right_answer(visit):
    page = visit(PARZEN)
    choose(page, "parzen-needs", 0)
    expect(choose(page, "parzen-needs", 2)).to_contain_text("Not quite")
    page.reload()
    expect(page.locator("#parzen-needs .solved-mark")).to_have_text("✓ solved earlier")
    bring_back(page, "parzen-needs")
    expect(page.locator("#parzen-needs .right")).to_be_visible()


def test_a_file_of_the_first_release_opens_whole(visit, site, runner):
    named_chapter(PARZEN)
    page = visit(PROGRESS)
    expect(load(page, VERSION_1)).to_contain_text("Loaded 3")
    expect(page.locator(".progress-total")).to_contain_text("2 of")
    assert stored(page) == VERSION_1["items"]
    assert save(page) == VERSION_1
    page.goto(site + PARZEN)
    expect(editor(page)).to_contain_text("# città <b>")
    expect(page.locator("#parzen-needs .right")).to_be_visible()
    assert stored(page) == VERSION_1["items"]


def test_a_draft_never_replaces_solved_code_and_can_be_had_back(visit, site, runner):
    named_chapter(PARZEN)
    solved, draft = {"text": SOLUTION, "passed": True}, {"text": "<b>draft", "passed": None}
    for first, second in (solved, draft), (draft, solved):
        page = visit(PROGRESS)
        load(page, file_of({NAME: first}))
        expect(load(page, file_of({NAME: second}))).to_contain_text("Exercise 6.1")
        page.goto(site + PARZEN)
        expect(editor(page)).to_contain_text("windows.sum")
        bring_back(page)
        expect(editor(page)).to_have_text("<b>draft")
        bring_back(page)
        expect(editor(page)).to_contain_text("windows.sum")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete it").click()
    assert stored(page) == {NAME: solved}


def versions(record):
    """Each text, and whether it passed."""
    found = [record, *record.get("others", [])]
    passes = {record["lastPass"]: True} if "lastPass" in record else {}
    return {version["text"]: bool(version["passed"]) for version in found} | passes


def test_merging_any_two_records_loses_no_text_and_no_pass_and_settles(visit):
    plain = [{"text": text, "passed": passed} for text in "ab" for passed in (True, False, None)]
    records = [
        *plain,
        *({"text": text, "passed": None, "lastPass": other} for text, other in ("ab", "ba", "cd")),
        {"text": "c", "passed": True, "others": [plain[0], plain[4]]},
    ]
    pairs = {f"{i}-{j}": (a, b) for i, a in enumerate(records) for j, b in enumerate(records)}
    page = visit(PROGRESS)
    for side in 0, 1:
        load(page, file_of({name: pair[side] for name, pair in pairs.items()}))
    result = stored(page)
    for name, pair in pairs.items():
        here, there = map(versions, pair)
        expected = {text: bool(here.get(text) or there.get(text)) for text in here | there}
        assert versions(result[name]) == expected
        assert bool(result[name]["passed"] or "lastPass" in result[name]) == any(expected.values())
    load(page, save(page))
    assert stored(page) == result


def test_a_wrong_file_is_refused_and_a_damaged_one_gives_what_it_can(visit):
    page = visit(PROGRESS)
    load(page, VERSION_1)
    for wrong in "", "{", "null", "[]", {"cells": []}, {**VERSION_1, "version": 2}:
        expect(load(page, wrong)).to_contain_text("Nothing was changed")
    sound = {"parzen-cube": {"text": "small", "passed": None}}
    huge = {"text": "x" * 7_000_000, "passed": True}
    message = load(page, file_of({"parzen-leak": 7, NAME: huge, **sound}))
    for part in "Loaded 1 of the file's 3", "damaged there: Exercise 6.3", "full: Exercise 6.1":
        expect(message).to_contain_text(part)
    assert stored(page) == VERSION_1["items"] | sound


@pytest.mark.parametrize("granted", [True, False])
def test_it_asks_to_keep_the_work_and_otherwise_offers_the_file(visit, site, granted):
    deciding = f"""window.kept = false;
      Object.assign(navigator.storage ?? {{}}, {{
        persisted: async () => kept,
        persist: async () => ((window.asked = true), (kept = {granted:d})),
      }});"""
    page = visit(PARZEN, before=lambda context: context.add_init_script(deciding))
    offer = page.locator(".backup-offer")
    answer(page, "parzen-by-hand", "0.2")
    assert page.evaluate("window.asked")
    for name in "parzen-halving-h", "parzen-needs":
        choose(page, name, 0)
    expect(offer).to_have_count(0)
    answer(page, "parzen-variance", "1.25")
    page.evaluate("new Promise(requestAnimationFrame)")
    expect(offer).to_have_count(0 if granted else 1)
    if not granted:
        expect(offer).to_contain_text("finished this chapter's questions")
        assert len(save(page)["items"]) == 4
        page.goto(site + PROGRESS)
        expect(page.locator(".progress-risk")).to_contain_text("Save it as a file")
