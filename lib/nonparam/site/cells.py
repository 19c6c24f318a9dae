"""Replace a notebook's exercise, quiz and source cells with their in-page forms."""

import re
from html import escape

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.application import Sphinx
from sphinx_design.shared import create_component

from nonparam import formulas
from nonparam.exercises import catalogue, quiz
from nonparam.exercises.model import Exercise
from nonparam.exercises.text import inline_html
from nonparam.explore.source import TITLE, source_html
from nonparam.site.exercise_cells import EXERCISE_CELL, exercise_heading
from nonparam.site.notebooks import download_link
from nonparam.site.outputs import notes, raw_html

_QUIZ = re.compile(r"^exercises\.quiz\((\d+)\)", re.MULTILINE)
_SOURCE = re.compile(r"^show_source\(([\w\s.,]+)\)", re.MULTILINE)
_FORMULA = re.compile(r"formulas\.(\w+)")


def _code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def _exercise(exercise: Exercise, notebook: str, runnable: bool) -> str:
    hints = "".join(
        f'<p class="exercise-hint" hidden><b>Hint {number} of {len(exercise.hints)}.</b> '
        f"{inline_html(hint)}</p>"
        for number, hint in enumerate(exercise.hints, start=1)
    )
    run = '<button type="button" data-tool="run">Run</button>'
    reset = '<button type="button" data-tool="reset">Reset</button>'
    elsewhere = f'Do this exercise in <a href="{notebook}" download>the chapter’s notebook</a>.'
    return (
        f'<div class="code-exercise nonparam" id="{exercise.name}" '
        f'data-title="{escape(exercise.title)}" data-starter="{escape(exercise.starter)}">'
        f'<div class="exercise-editor">{_code(exercise.starter)}</div>'
        f'<p class="exercise-elsewhere"{" hidden" * runnable}>{elsewhere}</p>'
        f'<div class="exercise-tools">{run * runnable}'
        '<button type="button" data-tool="hint">Hint</button>'
        '<button type="button" data-tool="solution" aria-expanded="false">Solution</button>'
        f"{reset * runnable}</div>"
        '<div aria-live="polite"><pre class="exercise-result" hidden></pre>'
        '<div class="exercise-picture"></div>'
        f'<pre class="exercise-output" tabindex="0" hidden></pre>{hints}</div>'
        f'<div class="exercise-solution" hidden><b>Solution</b>{_code(exercise.worked_solution)}'
        f"<p>{escape(exercise.lesson)}</p></div></div>"
    )


def _fold(title: str, html: str) -> nodes.container:
    """What ``{dropdown}`` makes, so that it looks and prints like the proofs."""
    fold = create_component(
        "dropdown",
        opened=False,
        has_title=True,
        icon=None,
        chevron=None,
        container_classes=["sd-mb-3"],
        title_classes=[],
        body_classes=["np-source"],
    )
    fold += [nodes.rubric(title, title), raw_html(html)]
    return fold


def _replace_cells(app: Sphinx, doctree: nodes.document) -> None:
    tasks = notes(app.env, app.env.docname)["tasks"]
    for cell in list(doctree.findall(nodes.container)):
        code = (
            cell.next_node(nodes.literal_block) if cell.get("nb_element") == "cell_code" else None
        )
        source = code.astext() if code else ""
        if (match := _SOURCE.search(source)) and (names := _FORMULA.findall(match[1])):
            if _FORMULA.sub("", match[1]).strip(", \n"):
                raise ValueError(f"the site shows only formulas.<name>, but found {match[0]}")
            functions = [getattr(formulas, name) for name in names]
            cell.parent.replace(cell, _fold(TITLE, source_html(*functions)))
            continue
        passages = []
        if match := EXERCISE_CELL.search(source):
            exercise, notebook = catalogue.exercise(match[1]), download_link(app.env.docname)
            html = _exercise(exercise, notebook, app.config.nonparam_runner)
            tasks.append((exercise.name, exercise_heading(exercise)))
        elif match := _QUIZ.search(source):
            questions = quiz(int(match[1]))
            html = questions.markup()
            for number, question in enumerate(questions.questions, start=1):
                tasks.append((question.name, f"Question {number} of chapter {match[1]}"))
                passages.append((question.name, question.prompt))
        else:
            continue
        cell.parent.replace(cell, raw_html(html, passages))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _replace_cells)
