"""The cells with Edit and run. A chapter may have any number of them."""

import ast
import sys

import pytest
from places import CHAPTERS, examples

from nonparam.exercises.examples import run_example

IN_THE_PAGE = ("nonparam.datasets", "nonparam.formulas", "nonparam.sandbox.Sketch")
EXAMPLES = [
    pytest.param(source, id=f"{chapter.stem}-{number}")
    for chapter in CHAPTERS
    for number, source in enumerate(examples(chapter), start=1)
]


@pytest.mark.parametrize("source", EXAMPLES)
def test_an_example_is_short_and_runs_alone_on_what_the_page_has(source, capsys):
    assert len(source.splitlines()) <= 15
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = home + alias.name
                assert name.partition(".")[0] in {
                    "numpy",
                    *sys.stdlib_module_names,
                } or name.startswith(IN_THE_PAGE), f"the page cannot import {name}"
    shown = run_example(source)
    assert shown.error == ""
    assert shown.picture or capsys.readouterr().out, "print something, or end with a Sketch"
