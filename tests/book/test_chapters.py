"""The notebooks' sources: their shape, and their agreement with the exercises."""

import ast
import inspect
import json
import re
import symtable
from itertools import pairwise

import pytest
from places import CHAPTERS, PAGES, ROOT, cells

from nonparam import formulas
from nonparam.exercises import catalogue
from nonparam.exercises.model import Chapter
from nonparam.site.exercise_cells import EXERCISE_CELL, synced

NOTEBOOKS = sorted(ROOT.glob("book/**/[!.]*.ipynb"))
every_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture(params=CHAPTERS, ids=lambda path: path.stem)
def chapter(request):
    return request.param


def has_controls(source):
    return "Explorer(" in source and len(ast.parse(source).body[-1].value.args) == 4


def explorers(chapter):
    return [source for source, _ in cells(chapter, "code") if has_controls(source)]


def test_every_chapter_is_in_the_contents():
    assert [f"book/{path.stem}" for path in CHAPTERS] == [
        page for page in PAGES if re.match(r"book/\d\d-", page)
    ]


@every_notebook
def test_notebooks_are_committed_clean(notebook):
    text = notebook.read_text(encoding="utf-8")
    assert not any(cell.get("outputs") for cell in json.loads(text)["cells"])
    assert "sys.path" not in text


def test_has_what_every_chapter_needs(chapter):
    prose = "\n".join(source for source, _ in cells(chapter, "markdown"))
    opening = ["You will be able to", "You need", "**Time:**", "**Lecture:**"]
    closing = ["## What to remember", "## The same job in", "## At the oral exam"]
    assert [part for part in opening + closing if part not in prose] == []
    assert "{dropdown}" in prose.split("## At the oral exam")[1], "fold the oral exam's answers"
    count = len(explorers(chapter))
    assert prose.count("Predict, then try") == prose.count("What you should have seen") == count, (
        'each explorer needs one "Predict, then try" and one "What you should have seen"'
    )


def test_it_holds_the_exercises_and_questions_of_its_module_and_no_others(chapter):
    number = int(chapter.name[:2])
    content = catalogue.chapters().get(number, Chapter(exercises=[], questions=[]))
    sources = [
        "".join(cell["source"]) for cell in json.loads(synced(chapter.read_text("utf-8")))["cells"]
    ]
    everything = "\n".join(sources)
    assert EXERCISE_CELL.findall(everything) == [exercise.name for exercise in content.exercises]
    assert everything.count("### Exercise ") == len(content.exercises)
    has_quiz = f"exercises.quiz({number})" in sources
    assert has_quiz == ("## Test yourself" in everything) == bool(content.questions)


@every_notebook
def test_the_checks_read_the_text_of_their_own_notebook(notebook):
    """A chapter that began as a copy must not go on checking the original."""
    code = "\n".join(source for source, _ in cells(notebook, "code"))
    assert set(re.findall(r'NotebookText\(\s*"(.*?)"', code)) <= {notebook.name}


def test_the_librarys_code_comes_after_an_exercise(chapter):
    """Before it, the code would give the answer away."""
    for (before, _), (source, _) in pairwise([("", []), *cells(chapter, "code")]):
        if "show_source(" in source:
            assert EXERCISE_CELL.search(before), (
                "put show_source in the next code cell after an exercise"
            )


def test_the_names_that_introduce_the_librarys_code_are_in_it(chapter):
    for (text, _), (source, _) in pairwise(cells(chapter)):
        if "show_source(" in source:
            shown = [getattr(formulas, name) for name in re.findall(r"formulas\.(\w+)", source)]
            code = "".join(map(inspect.getsource, shown))
            assert [name for name in re.findall(r"`(\w+)`", text) if name not in code] == []


def test_visible_cells_and_draw_functions_are_short(chapter):
    for source, tags in cells(chapter, "code"):
        if "Explorer(" in source:
            assert tags == ["hide-input"]
            functions = [
                node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)
            ]
            assert max(node.end_lineno - node.lineno for node in functions) <= 22, (
                "split this function"
            )
        elif not tags:
            assert len(source.splitlines()) <= 15, f"split or fold this cell:\n{source}"


def test_no_later_cell_rebinds_a_name_that_a_live_figure_reads(chapter):
    """After Run All, a widget must still draw from the data that it started with."""

    def read_inside(scope):
        own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
        return own.union(*map(read_inside, scope.get_children()))

    in_use = set()
    for source, _ in cells(chapter, "code"):
        cell = symtable.symtable(source, "cell", "exec")
        assert not in_use & {
            symbol.get_name() for symbol in cell.get_symbols() if symbol.is_assigned()
        }, "an earlier explorer reads this name, so choose another"
        if has_controls(source):
            functions = [
                c for c in cell.get_children() if not c.get_name().endswith(("comp", "expr"))
            ]
            in_use = in_use.union(*map(read_inside, functions))


def slides_in(text):
    """The numbers that "24 to 30", "49, 50 and 52" or "2–3" stand for."""
    spans = re.findall(r"(\d+)(?:(?: to |–)(\d+))?", text)
    return [n for first, last in spans for n in range(int(first), int(last or first) + 1)]


def test_the_lecture_map_has_all_that_the_chapter_says_it_covers(chapter):
    """Its links are held to real anchors with all the others, in tests/site/test_pages.py."""
    page = (ROOT / "book/reference/lecture-map.md").read_text("utf-8")
    notes, slides = page.split("## The slides")
    row = re.compile(r"^\| ([\d.,– ]+) \|.*\.ipynb#", re.MULTILINE)
    listed = slides_in(", ".join(row.findall(slides)))
    assert listed == sorted(set(listed))
    blank = slides_in("".join(re.findall(r"Slides (.*) have no text", slides)))

    claim = re.search(r"\*\*Lecture:\*\*(.*)", cells(chapter)[0][0])[1]
    for numbers in re.findall(r"slides? ((?:\d+|, | to | and )+)", claim):
        assert set(slides_in(numbers)) <= {*listed, *blank}, "add a row to lecture-map.md"
    for numbers in re.findall(r"notes ((?:[\d.]*\d| and )+)", claim):
        assert set(re.findall(r"[\d.]+", numbers)) <= set(row.findall(notes)), (
            "add a row to lecture-map.md"
        )
