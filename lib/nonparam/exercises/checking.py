"""Run a student's answer on an exercise's inputs and report on it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from nonparam import front_end
from nonparam.exercises.drawing import picture_html, right_results
from nonparam.exercises.errors import SOURCE_NAME, describe_error, describe_syntax, remember
from nonparam.exercises.feedback import explain, remark_on_changes
from nonparam.exercises.inputs import inputs_of
from nonparam.exercises.model import Exercise
from nonparam.exercises.trials import refused_in_place, run_trials

_LONGEST_MESSAGE = 4000


@dataclass(frozen=True)
class Result:
    """``attempted`` is false for an untouched starter. ``name`` is the exercise's.

    ``picture`` is HTML that shows the student's result over the right one, or is empty.
    """

    passed: bool
    message: str
    attempted: bool = True
    name: str = ""
    picture: str = ""

    def __post_init__(self) -> None:
        if len(self.message) > _LONGEST_MESSAGE:
            object.__setattr__(self, "message", self.message[:_LONGEST_MESSAGE] + " … (cut)")

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        color = "#009e73" if self.passed else "#c8321e" if self.attempted else "#8a93a3"
        style = f"border-left:4px solid {color};padding:.4em .8em;white-space:pre-wrap;"
        style += "word-break:normal"
        offer = (
            f'\n\nStuck? Run exercises.hint("{self.name}") or exercises.solution("{self.name}").'
        )
        html = f'<pre style="{style}">{escape(self.message + offer * (not self.passed))}</pre>'
        if self.picture:
            html += front_end.style_element()
            html += f'<div class="nonparam" style="max-width:36em">{self.picture}</div>'
        return html


def check_source(exercise: Exercise, source: str) -> Result:
    # The right results are fixed before the source can change numpy.
    inputs_of(exercise)
    right_results(exercise)
    remember(source)
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np}
    try:
        exec(compile(source, SOURCE_NAME, "exec"), namespace)
    except SyntaxError as error:
        return Result(False, describe_syntax(error))
    except (Exception, SystemExit) as error:
        return Result(False, f"Your code stopped with {describe_error(error, SOURCE_NAME)}")
    if exercise.function_name not in namespace:
        return Result(False, f"Your code must define a function named {exercise.function_name}.")
    return check_function(exercise, namespace[exercise.function_name])


def check_function(exercise: Exercise, answer: Callable[..., Any]) -> Result:
    if not callable(answer):
        return Result(
            False,
            f"Pass the function itself, {exercise.function_name}, without calling it. "
            f"This is a {type(answer).__name__}.",
        )
    trials = run_trials(answer, inputs_of(exercise))
    if all(trial.found.value is Ellipsis for trial in trials):
        message = (
            f"Not attempted yet. Replace the ... in {exercise.function_name} and run it again."
        )
        return Result(False, message, attempted=False)
    refused = {trial.given for trial in refused_in_place(trials)}
    marked = [trial for trial in trials if trial.given not in refused]
    passed = all(trial.right for trial in marked)
    if passed:
        verdict = f"Correct on all {len(marked)} inputs. {exercise.lesson}"
    else:
        verdict = explain(exercise, answer, marked)
    remark = remark_on_changes(exercise, marked, fails_on_integers=bool(refused))
    picture = ""
    # The verdict stands even if the answer has broken numpy, or the page's time runs out now.
    with suppress(Exception, KeyboardInterrupt):
        picture = picture_html(exercise, answer, passed)
    return Result(passed, f"{verdict}\n\n{remark}".strip(), picture=picture)
