"""An exercise's cells follow its module, and what an author typed there is never lost."""

import json
import subprocess
import sys
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nonparam.exercises import catalogue
from nonparam.site.exercise_cells import synced

CHAPTER = next(chapter for chapter in catalogue.chapters().values() if chapter.exercises)
EXERCISE = CHAPTER.exercises[0]
MARKER = f'exercises.check("{EXERCISE.name}")'
MODULE = EXERCISE.solution.__module__.replace(".", "/") + ".py"
NEW = nbformat.writes(new_notebook(cells=[new_markdown_cell("# Title"), new_code_cell(MARKER)]))


def sources(text):
    return ["".join(cell["source"]) for cell in json.loads(text)["cells"]]


def typed_into(text, position, source):
    notebook = json.loads(text)
    notebook["cells"][position]["source"] = source
    return json.dumps(notebook)


def test_a_marker_becomes_the_statement_and_the_starter():
    text = synced(NEW)
    title, statement, starter = sources(text)
    assert (title, starter) == ("# Title", EXERCISE.notebook_cell)
    assert statement.endswith(f".1: {EXERCISE.title}\n\n{EXERCISE.statement}")
    nbformat.validate(json.loads(text))
    assert synced(text) == text


def test_an_edit_in_the_module_replaces_both_cells(monkeypatch):
    def renamed(x):
        """Another starter."""

    before, edited = synced(NEW), replace(EXERCISE, statement="Another task.", solution=renamed)
    monkeypatch.setattr(catalogue, "chapters", lambda: {3: replace(CHAPTER, exercises=[edited])})
    assert sources(synced(before))[1:] == [
        f"### Exercise 3.1: {EXERCISE.title}\n\nAnother task.",
        edited.notebook_cell,
    ]


@pytest.mark.parametrize(
    ("position", "typed"),
    [(1, "My own words."), (2, EXERCISE.notebook_cell.replace("...", "0"))],
    ids=["statement", "starter"],
)
def test_typed_text_stops_the_sync_and_stays_in_the_file(tmp_path, position, typed):
    notebook = tmp_path / "book" / "01-trial.ipynb"
    notebook.parent.mkdir()
    notebook.write_text(edited := typed_into(synced(NEW), position, typed), "utf-8")
    other = notebook.with_name("02-other.ipynb")
    other.write_text(NEW, "utf-8")
    for options, status in ([], 1), (["--warn-only"], 0):
        command = [sys.executable, "-m", "nonparam.site.sync", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status
        assert notebook.name in done.stderr
        assert MODULE in done.stderr
        assert notebook.read_text("utf-8") == edited
    assert other.read_text("utf-8") == synced(NEW)


def test_the_remedies_in_the_message_work():
    text = synced(NEW)
    assert sources(synced(typed_into(text, 2, MARKER))) == sources(text)
    without_statement = json.loads(text)
    del without_statement["cells"][1]
    assert synced(json.dumps(without_statement)) == text
