import json
import re
import sys

import numpy as np
import pytest

from nonparam import ParzenDensity, exercises
from nonparam.exercises import catalogue, page
from nonparam.exercises.inputs import inputs_of

from .editions import exercise_or_skip

NAME = "parzen-formula"


@pytest.fixture(autouse=True)
def _needs_the_exercise():
    exercise_or_skip(NAME)


def right(x, data, h):
    return catalogue.exercise(NAME).solution(x, data, h)


def test_the_librarys_own_estimate_passes():
    assert exercises.check(NAME, lambda x, data, h: ParzenDensity(h).fit(data).pdf(x)).passed


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda x, data, h: None, "returned None"),
        (lambda x, data, h: right(x, data, h)[:, None], "shape (2, 1), but it should be"),
        (lambda x, data, h: right(x, data, h).sum(), "a single number, but it should be"),
        (lambda x, data, h: x * np.nan, "NaN"),
        (lambda x, data, h: (x**2 + 1) / 0, "infinity"),
        (lambda x, data, h: "0.3", "a str"),
        (lambda x, data, h: (v for v in x), "a generator"),
        (lambda x, data, h: -right(x, data, h), "wrong sign"),
        (lambda x, data, h: 3 * right(x, data, h), "3 times"),
        (lambda x, data, h: right(x, data, h) + 1, "too high by 1."),
        (lambda x, data, h: 1 - right(x, data, h), "1 minus"),
        (lambda x, data, h: right(x, data, h).round(3), "but rounded"),
        (lambda x, data, h: right(x, data, h * 1.001), "close, but not exact"),
        (lambda x, data, h: right(x, data, h) / h, "the right one divided by h"),
        (lambda x, data, h: right(x, data, h) * len(x), "the right one times len(x)"),
        (lambda x, data, h: right(x[::-1], data, h), "reverse order"),
        (lambda x, data, h: np.ones(len(x)), "Every result is 1, whatever"),
        (lambda x, data, h: right(x, data, h) ** 2 * 0.9, "Every wrong number is too low"),
        (lambda x, data, h: right(abs(x), data, h), "where x holds a negative number"),
        (lambda x, data: 0, "TypeError"),
        (0.25, "without calling it"),
        ("def other(): pass", "named parzen"),
        ("def parzen(x, data, h)\n    return 1", "line 1. SyntaxError"),
        ("import numpy as np\n1 / 0", "line 2 of your code:\n    1 / 0"),
        ("raise SystemExit", "SystemExit"),
        ("def parzen(x, data, h):\n    y = 1\n    return np.sum(z)", "line 3 of your code"),
    ],
)
def test_what_went_wrong_is_named(answer, said):
    result = exercises.check(NAME, answer)
    assert not result.passed
    assert said in result.message


def test_the_smallest_failing_input_is_shown():
    message = exercises.check(NAME, lambda x, data, h: right(x, data, h) + (len(data) > 1)).message
    shown = dict(re.findall(r"^    (\w+)(?: =|:) +(.*)", message, re.MULTILINE))
    x, data, h, yours, expected = (np.array(json.loads(text)) for text in shown.values())
    assert (len(x), len(data)) == (1, 2)
    assert expected == pytest.approx(right(x, data, h))
    assert yours == pytest.approx(expected + 1)


def test_the_wrong_number_of_a_pair_is_pointed_out():
    source = exercise_or_skip("count-error-bar").worked_solution
    source = source.replace("/ len(data)", "/ (len(data) + 1)")
    assert "first number is always right" in exercises.check("count-error-bar", source).message


def test_the_students_own_line_is_shown_for_an_error_inside_numpy():
    def parzen(x, data, h):
        return np.concatenate([x, np.ones((2, 2))])

    assert "return np.concatenate([x, np.ones((2, 2))])" in exercises.check(NAME, parzen).message


@pytest.mark.parametrize(("step", "refused"), [(1, False), (0.5, True)])
def test_a_changed_argument_passes_with_a_remark_and_spoils_nothing(step, refused):
    def parzen(x, data, h):
        result = right(x, data, h)
        data -= step
        return result

    result = exercises.check(NAME, parzen)
    assert result.passed
    assert "changed its argument data" in result.message
    assert ("error on an array of integers" in result.message) == refused
    assert "changed" not in exercises.check(NAME, right).message


def test_an_answer_cannot_bend_the_right_results(monkeypatch):
    inputs_of.cache_clear()
    monkeypatch.setattr(np, "pi", np.pi)  # puts it back afterwards
    assert not exercises.check(NAME, f"np.pi = 3\n{exercises.solution(NAME)}").passed


@pytest.mark.parametrize("platform", ["emscripten", "linux"])
@pytest.mark.parametrize("source", ["import absent", "def parzen(x, data, h):\n    import absent"])
def test_a_missing_module_in_the_page_says_what_is_there(monkeypatch, platform, source):
    monkeypatch.setattr(sys, "platform", platform)
    message = exercises.check(NAME, source).message
    assert "No module named 'absent'" in message
    assert ("has numpy, the standard library" in message) == (platform == "emscripten")


@pytest.mark.parametrize("start", ["", "def parzen(x, data, h): "])
def test_an_interrupt_passes_through(start):
    with pytest.raises(KeyboardInterrupt):
        exercises.check(NAME, f"{start}raise KeyboardInterrupt")


def test_prints_come_from_the_first_inputs_and_from_the_one_that_fails(capsys):
    def parzen(x, data, h):
        print("points:", len(data))
        return right(x, data[:3], h)

    assert exercises.check(NAME, parzen).message.endswith("prints:\npoints: 4")
    assert capsys.readouterr().out.count("points") == 3


def test_the_students_text_stays_text_in_jupyter():
    assert "<b>" not in exercises.check(NAME, "raise ValueError('<b>x</b>')")._repr_html_()


def test_huge_output_is_cut():
    source, printed = "print('x' * 10**7)\nraise ValueError('y' * 10**7)", []
    report = json.loads(page.run(NAME, source, printed.append))
    assert len("".join(printed)) + len(report["message"]) < 10_000
    assert "cut" in printed[-1]


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="did you mean 'parzen-formula'"):
        exercises.hint("parzen_formula")


def test_repeated_hints_give_away_more():
    exercise_or_skip("parzen-leak")
    assert [exercises.hint("parzen-leak")[:6] for _ in range(4)] == [
        "Hint 1",
        "Hint 2",
        "Hint 3",
        "Hint 3",
    ]
