"""Describe an exception that a student's code raised."""

import sys
import traceback

_IN_THE_PAGE = (
    "The Python in this page has numpy, the standard library (such as math), nonparam.datasets "
    "and nonparam.formulas, and nothing else. Every exercise can be solved with those, so remove "
    "this import. To use scipy, scikit-learn, pandas, matplotlib or the rest of nonparam, download "
    "the chapter's notebook."
)


def describe_error(error: BaseException, filename: str) -> str:
    """The exception, the last line of the student's own code on the way to it, and any advice."""
    lines = [f"{type(error).__name__}: {error}"]
    own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == filename]
    if own:
        lines.append(f"It happened on line {own[-1].lineno} of your code:\n    {own[-1].line}")
    if isinstance(error, ModuleNotFoundError) and sys.platform == "emscripten":
        lines.append(_IN_THE_PAGE)
    return "\n".join(lines)
