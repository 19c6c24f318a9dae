"""Describe an exception that a student's code raised."""

import linecache
import sys
import traceback

SOURCE_NAME = "<your code>"
_IN_THE_PAGE = (
    "The Python in this page has numpy, the standard library (such as math), nonparam.datasets "
    "and nonparam.formulas. {advice} To use scipy, scikit-learn, pandas, matplotlib or the "
    "library's estimators, download the chapter's notebook."
)
_FOR_EXERCISES = "Every exercise can be solved with those, so remove this import."


def remember(source: str) -> None:
    """Let a traceback quote the lines of code that is in no file."""
    linecache.cache[SOURCE_NAME] = (len(source), None, source.splitlines(True), SOURCE_NAME)


def describe_syntax(error: SyntaxError) -> str:
    return (
        f"Python cannot read line {error.lineno}. {type(error).__name__}: {error.msg}\n"
        f"    {(error.text or '').strip()}"
    )


def describe_error(error: BaseException, filename: str, on_imports: str = _FOR_EXERCISES) -> str:
    """The exception, the last line of the student's own code on the way to it, and any advice."""
    lines = [f"{type(error).__name__}: {error}"]
    own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == filename]
    if own:
        lines.append(f"It happened on line {own[-1].lineno} of your code:\n    {own[-1].line}")
    if isinstance(error, ModuleNotFoundError) and sys.platform == "emscripten":
        lines.append(_IN_THE_PAGE.format(advice=on_imports))
    return "\n".join(lines)
