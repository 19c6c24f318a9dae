"""Draw a student's result over the right one."""

from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from typing import Any

import numpy as np

from nonparam.exercises.model import Exercise
from nonparam.exercises.pictures import Picture
from nonparam.exercises.probing import results_of
from nonparam.formulas.arrays import Array
from nonparam.sandbox import Sketch
from nonparam.sandbox.axes import Limits, number, padded

# The axes grow by at most this many times, or the right result would become a flat line.
_MOST_GROWTH = 10
# A gap below this share of the axes cannot be seen.
_VISIBLE = 0.005


def picture_html(exercise: Exercise, answer: Callable[..., Any], passed: bool) -> str:
    """The plot and its caption, or "" if there is nothing to draw."""
    picture = exercise.picture
    if picture is None:
        return ""
    right = right_results(exercise)
    found = results_of(answer, picture, right)
    if found is None or np.isnan(found).all():
        return ""
    with np.errstate(all="ignore"):  # the student's numbers may be of any size
        yours, truth = picture.trace(found), picture.trace(right)
        if not np.isfinite(_corners(yours)).all(axis=1).any():
            return ""
        limits = _limits(picture, yours, truth)
        comparison = _comparison(picture, _corners(yours), _corners(truth), limits)
        remarks = _remarks(_corners(yours), limits)
        if not (passed or comparison):
            remarks.append("On this input the two look the same. The mistake shows on others.")
        alt = f"Your result and the right one: {picture.axes[1]} against {picture.axes[0]}."
        plot = _sketch(picture, yours, truth, limits).html(f"{alt} {comparison or 'They agree.'}")
    # A failure's message has just shown an input, with other numbers than the picture's.
    opening = [] if passed else ["The picture uses another input."]
    caption = escape(" ".join([*opening, picture.caption, *remarks]))
    return f'{plot}<p class="figure-setting">{caption}</p>'


@cache
def right_results(exercise: Exercise) -> Array:
    cases = exercise.picture.cases if exercise.picture else []
    return np.array([exercise.solution(*case) for case in cases], dtype=float)


def _corners(lines: Sequence[Array]) -> Array:
    return np.concatenate([np.empty((0, 2)), *lines])


def _limits(picture: Picture, yours: Sequence[Array], truth: Sequence[Array]) -> list[Limits]:
    """For x and for y: all of the data and the right result, and the student's within reason."""
    given = Sketch().lines(truth)
    picture.background(given)
    limits = []
    for axis, values in zip(given.axes(), _corners(yours).T, strict=True):
        low, high = axis.limits
        reach = _MOST_GROWTH * (high - low)
        near = values[(low - reach < values) & (values < high + reach)]
        # Without the margin that ``axes`` added, which ``padded`` adds again.
        margin = (high - low) / 22
        limits.append(padded(np.append(near, [low + margin, high - margin])))
    return limits


def _sketch(
    picture: Picture, yours: Sequence[Array], truth: Sequence[Array], limits: list[Limits]
) -> Sketch:
    sketch = Sketch(*picture.axes, *limits)
    if picture.filled:
        sketch.regions(yours)
    # The dashes come last, thinner and with a pale edge, to show where the two agree.
    sketch.lines(yours, "your result", "estimate", width=4.4)
    sketch.lines(truth, color="paper", line="dashed", width=2.4)
    sketch.lines(truth, "right result", "ink", "dashed", width=1.4)
    picture.background(sketch)
    return sketch


def _comparison(picture: Picture, yours: Array, truth: Array, limits: list[Limits]) -> str:
    """In words, where the two differ most. Empty if they look the same."""
    if yours.shape != truth.shape:
        return "They have different numbers of marks."
    gaps = np.abs(yours - truth) / np.ptp(limits, axis=1)
    worst = np.nan_to_num(gaps, nan=np.inf).max(axis=1).argmax()
    if gaps[worst].max() < _VISIBLE:
        return ""
    (x, y), (your_x, your_y) = (map(number, points[worst]) for points in (truth, yours))
    if np.isnan(yours[worst]).any():
        return f"Yours is missing at {picture.axes[0]} = {x}."
    if x == your_x:
        return f"At {picture.axes[0]} = {x}, yours is {your_y} and the right one is {y}."
    return f"Yours reaches ({your_x}, {your_y}) where the right one reaches ({x}, {y})."


def _remarks(yours: Array, limits: list[Limits]) -> list[str]:
    """Why a part of the student's line is not to be seen."""
    remarks = []
    low, high = np.transpose(limits)
    if (outside := yours[(yours < low) | (yours > high)]).size:
        farthest = number(outside[np.abs(outside).argmax()])
        remarks.append(f"Your result goes outside the picture, as far as {farthest}.")
    if np.isnan(yours).any():
        remarks.append(
            "Where your line is missing, your function gave no number that can be drawn."
        )
    return remarks
