"""What the page gets back from running an example."""

import json
import random

import numpy as np
import pytest

from nonparam.exercises import page

SKETCH = "from nonparam.sandbox import Sketch\n"


def run(source):
    printed = []
    shown = json.loads(page.example(source, printed.append))
    return "".join(printed), shown["picture"], shown["error"]


@pytest.mark.parametrize(
    ("source", "printed"),
    [("", ""), ("a = 1", ""), ("1\n'two'", "'two'\n"), ("print(1)\n(2 +\n 3)", "1\n5\n")],
)
def test_prints_and_the_last_value_are_shown(source, printed):
    assert run(source) == (printed, "", "")


def test_only_a_sketch_becomes_html():
    _, picture, _ = run(SKETCH + "Sketch('<i>', '<i>').curve([0, 1], 1, '<i>').text(0, 1, '<i>')")
    assert "<svg" in picture
    assert "<i>" not in picture
    other = "class A:\n    html = _repr_html_ = __repr__ = lambda _: '<b>'\nA()"
    assert run(other) == ("<b>\n", "", "")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("a = 1\n1 / 0", "line 2 of your code:\n    1 / 0"),
        ("def f():\n    return [][0]\nf()", "line 2 of your code"),
        ("a = 1\nb = (", "cannot read line 2"),
        ("a = 1\nreturn a", "cannot read line 2"),
        ("eruptions", "An example runs alone"),
        ("raise SystemExit(3)", "SystemExit"),
        (SKETCH + "Sketch().curve([1, 2], [1, 2, 3])", "line 2"),
        (SKETCH + "Sketch().points(range(100_000))", "too large"),
    ],
)
def test_an_error_is_explained(source, said):
    _, picture, error = run(source)
    assert said in error
    assert picture == ""


def test_a_run_leaves_nothing_behind():
    start = SKETCH + "import numpy as np\nfrom nonparam import formulas\n"
    look = start + "print(list(formulas.KERNELS), np.pi, dir())\nSketch().curve([0, 1], [0, 1])"
    before = run(look)
    change = "mine = np.pi = formulas.KERNELS['mine'] = Sketch.curve = 3\ndel Sketch.lines"
    assert run(start + change) == ("", "", "")
    assert run(look) == before


def test_a_seed_does_not_last():
    draws = set()
    for _ in range(2):
        run("import random, numpy\nrandom.seed(0)\nnumpy.random.seed(0)")
        draws |= {random.random(), np.random.random()}  # noqa: NPY002
    assert len(draws) == 4
