"""What a lecturer does to a copy of the book: add a chapter, drop one, edit a number."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from places import CHAPTERS, ROOT

STRUCTURE = ["tests/book/test_chapters.py", "tests/book/test_visible_code.py"]
SECTIONS = r"(?: {8}.*\n)*"  # the pages that the contents list under a chapter
OPENING = """# The mean

The mean of 1, 2 and 6 is 3.0.

**You will be able to** average. **You need** sums. **Time:** 5 minutes. **Lecture:** none."""
CLOSING = """## What to remember

## The same job in numpy

## At the oral exam

:::{dropdown} What is a mean?
The sum, divided by the count.
:::"""
CHECKS = """from nonparam.explore.prose import NotebookText

NotebookText("99-the-mean.ipynb").says(f"and 6 is {np.mean([1, 2, 6])}")"""
MODULE = '''
from nonparam.exercises.model import Chapter, Exercise


def mean(data):
    """The average."""
    return data.mean()


MEAN = Exercise(
    "trial-mean", "Average", "Write `mean`.", mean, lambda rng: [(rng.normal(size=3),)], [], [], ""
)
CHAPTER = Chapter([MEAN], [])
'''


@pytest.fixture
def copy(tmp_path):
    for folder in "book", "lib", "tests":
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in "_toc.yml", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    return count


def python(copy, *arguments):
    variables = os.environ | {"PYTHONPATH": str(copy / "lib")}
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=copy, env=variables, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def add_chapter(copy):
    cells = [
        new_markdown_cell(OPENING),
        new_code_cell("import numpy as np\n\nfrom nonparam import exercises"),
        new_code_cell('exercises.check("trial-mean")'),
        new_markdown_cell(CLOSING),
        new_code_cell(CHECKS, metadata={"tags": ["remove-cell"]}),
    ]
    notebook = copy / "book" / "99-the-mean.ipynb"
    nbformat.write(new_notebook(cells=cells), notebook)
    (copy / "lib/nonparam/exercises/content/ch99_mean.py").write_text(MODULE, "utf-8")
    assert python(copy, "nonparam.site.sync")[0] == 0
    return notebook


def test_the_structure_tests_cover_an_added_chapter(copy):
    add_chapter(copy)
    status, log = python(copy, "pytest", "-q", *STRUCTURE, "-k", "contents")
    assert status == 1, log
    last = f"- file: book/{CHAPTERS[-1].stem}\n"
    edit(copy / "_toc.yml", f"( *){last}{SECTIONS}", r"\g<0>\1- file: book/99-the-mean\n")
    status, log = python(copy, "pytest", "-v", *STRUCTURE)
    assert status == 0, log
    assert "[99-the-mean] PASSED" in log


def test_they_pass_when_chapters_are_dropped_and_tests_of_those_chapters_skip(copy):
    for chapter in CHAPTERS[1:]:
        (copy / "book" / chapter.name).unlink()
        assert edit(copy / "_toc.yml", f" *- file: book/{chapter.stem}\n{SECTIONS}", "") == 1
    edit(copy / "_toc.yml", r"chapters:\n(?=  - caption)", "chapters: []\n")
    status, log = python(copy, "pytest", "-q", *STRUCTURE, "tests/book/test_readouts.py")
    assert status == 0, log
    assert "this book has no chapter" in log


def test_an_edited_number_fails_under_nbval_and_so_does_an_edited_result(copy):
    notebook = add_chapter(copy)
    nbval = "pytest", "-q", "--nbval-lax", "--nbval-current-env", str(notebook)
    status, log = python(copy, *nbval)
    assert status == 0, log
    original = notebook.read_text("utf-8")
    for old, new in ("is 3.0", "is 3.5"), ("[1, 2, 6]", "[1, 2, 9]"):
        notebook.write_text(original.replace(old, new), "utf-8")
        status, log = python(copy, *nbval)
        assert status == 1
        assert "Either the text or the result has changed" in log
