"""Call an answer for a picture. The verdict is already made, and nothing here may disturb it."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

import numpy as np

from nonparam.exercises.outcomes import outcome_of, same_shape
from nonparam.exercises.pictures import Picture
from nonparam.formulas.arrays import Array

SECONDS_ALLOWED = 1.5
_NEVER_STOPPED = {"nonparam", "numpy", *sys.stdlib_module_names}


class _TooSlow(BaseException):
    """Not an Exception, so that an answer's own ``except Exception`` lets it through."""


def results_of(answer: Callable[..., Any], picture: Picture, right: Array) -> Array | None:
    """Stacked like ``right``, with NaN for what is of no use. None if it takes too long."""
    deadline, found = time.monotonic() + SECONDS_ALLOWED, []
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            for case in picture.cases:
                with _stopping_at(deadline):
                    found.append(outcome_of(answer, case).numbers)
    except _TooSlow:
        return None
    if picture.any_length and found[0] is not None and found[0].ndim == 1:
        results = found[0][None, : 10 * right.size]
    else:
        results = np.full(right.shape, np.nan)
        for row, numbers in enumerate(found):
            if numbers is not None and same_shape(numbers, right[row]):
                results[row] = numbers.reshape(right.shape[1:])
    return np.where(np.isfinite(results), results, np.nan)


@contextmanager
def _stopping_at(deadline: float) -> Iterator[None]:
    """Look at the clock before each line. Neither the page nor Windows has an alarm signal."""

    def look(frame: FrameType, event: str, _: object) -> Any:
        # Stopped halfway, a library could leave its settings changed.
        if frame.f_globals.get("__name__", "").partition(".")[0] in _NEVER_STOPPED:
            return None
        if time.monotonic() > deadline:
            raise _TooSlow
        return look

    if time.monotonic() > deadline:
        raise _TooSlow
    before = sys.gettrace()
    sys.settrace(look)
    try:
        yield
    finally:
        sys.settrace(before)
