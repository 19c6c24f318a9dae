"""Put a failure into words: the reason, as far as it is known, and an input that shows it."""

import reprlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nonparam.exercises import symptoms, triggers
from nonparam.exercises.diagnosis import likely_mistake
from nonparam.exercises.errors import describe_error
from nonparam.exercises.inputs import Input
from nonparam.exercises.model import Exercise
from nonparam.exercises.outcomes import as_numbers
from nonparam.exercises.trials import Trial, printed_on

_LONGEST_PRINT = 600


def explain(exercise: Exercise, answer: Callable[..., Any], trials: Sequence[Trial]) -> str:
    failed = [trial for trial in trials if not trial.right]
    first = failed[0]
    reason, lines = _reason(exercise, trials, first), _arguments(exercise, first.given)
    if first.found.error is None:
        lines.append(f"yours:    {_shown(first.found.value)}")
    else:
        filename = getattr(getattr(answer, "__code__", None), "co_filename", "")
        reason = (
            f"{reason.strip()} Your function raised {describe_error(first.found.error, filename)}"
        )
    lines.append(f"expected: {_shown(first.given.expected)}")
    parts = [
        f"Not yet: wrong on {len(failed)} of {len(trials)} inputs. {reason.strip()}".strip(),
        "\n    ".join(["The smallest input that fails:", *lines]),
    ]
    if printed := printed_on(answer, first.given):
        parts.append(f"On that input your function prints:\n{printed[:_LONGEST_PRINT].rstrip()}")
    return "\n\n".join(parts)


def remark_on_changes(exercise: Exercise, trials: Sequence[Trial], fails_on_integers: bool) -> str:
    changed = sorted({position for trial in trials for position in trial.found.changed})
    if not changed:
        return ""
    name = exercise.parameters[changed[0]]
    remark = (
        f"A remark: your function changed its argument {name}. The check gave it a copy, but "
        f"another caller may still need the array. It is safer to make a new one: write {name} = "
        f"{name} - 1, not {name} -= 1, and np.sort({name}), not {name}.sort()."
    )
    if fails_on_integers:
        remark += " As it is, your function also raises an error on an array of integers."
    return remark


def _reason(exercise: Exercise, trials: Sequence[Trial], first: Trial) -> str:
    """The most specific thing that the results show."""
    if first.given.original is not None:  # twins come last, so every original has passed
        return triggers.twin_trigger(first.given)
    plain = [trial for trial in trials if trial.given.original is None]
    if known := likely_mistake(exercise, plain) or symptoms.pattern(plain, exercise.parameters):
        return known
    failed = [trial for trial in plain if not trial.right]
    trigger = triggers.large_counts(failed) or triggers.shared_trait(plain, exercise.parameters)
    if first.found.error is not None:
        return trigger
    return f"{symptoms.unusable(first) or symptoms.tendency(plain)} {trigger}"


def _arguments(exercise: Exercise, given: Input) -> list[str]:
    lines = []
    for name, value in zip(exercise.parameters, given.case, strict=True):
        if given.factor != 1 and name in exercise.units:
            lines.append(f"{name} = {_shown(value / given.factor)} × {given.factor:.10g}")
        elif given.is_integer_twin and np.asarray(value).dtype.kind == "i":
            lines.append(f"{name} = {_shown(value)}  (integer)")
        else:
            lines.append(f"{name} = {_shown(value)}")
    return lines


def _shown(value: Any) -> str:
    numbers = as_numbers(value)
    if numbers is None:
        return reprlib.repr(value)
    text = np.array2string(
        numbers, separator=", ", threshold=40, formatter={"float_kind": lambda x: f"{x:.10g}"}
    )
    return " ".join(text.split()) + (f"  (shape {numbers.shape})" if numbers.size > 40 else "")
