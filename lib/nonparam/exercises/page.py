"""What the in-page runner calls."""

import io
import json
import os
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import asdict
from itertools import count

from nonparam.exercises import check
from nonparam.exercises.checking import Result
from nonparam.exercises.errors import SOURCE_NAME
from nonparam.exercises.examples import Shown, run_example
from nonparam.exercises.isolation import undoing_changes

LONGEST_OUTPUT = 5000
_INTERRUPTS_BEFORE_EXIT = 3


class _ShortOutput(io.TextIOBase):
    """Hands text over as it is printed, so that none is lost if the code has to be stopped."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._room = show, LONGEST_OUTPUT

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            self._show(text[: self._room])
            self._room -= len(text)
            if self._room < 0:
                self._show(f"\n… (cut after {LONGEST_OUTPUT:,} characters)")
        return len(text)


@contextmanager
def _stoppable() -> Iterator[None]:
    """Once time is up, the worker interrupts again and again. A bare ``except:`` can catch that."""
    interrupts = count(1)

    def interrupt(*_: object) -> None:
        if next(interrupts) >= _INTERRUPTS_BEFORE_EXIT:
            os._exit(1)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def run(name: str, source: str, show: Callable[[str], object]) -> str:
    """Check an answer to the exercise ``name``."""
    return _guarded(lambda: check(name, source), show)


def example(source: str, show: Callable[[str], object]) -> str:
    return _guarded(lambda: run_example(source), show)


def _guarded(job: Callable[[], Result | Shown], show: Callable[[str], object]) -> str:
    """As JSON, the job's result or the line at which it was stopped. ``show`` gets its prints."""
    printed = _ShortOutput(show)
    try:
        with undoing_changes(), redirect_stdout(printed), redirect_stderr(printed), _stoppable():
            result = job()
    except KeyboardInterrupt as stop:
        steps = traceback.extract_tb(stop.__traceback__)
        lines = [step.lineno for step in steps if step.filename == SOURCE_NAME]
        return json.dumps({"stopped": True, "line": lines[-1] if lines else None})
    return json.dumps(asdict(result))
