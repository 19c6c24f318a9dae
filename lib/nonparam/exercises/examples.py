"""Run an example as a notebook runs a cell: its last expression is shown."""

import ast
from dataclasses import dataclass
from typing import Any

from nonparam.exercises.errors import SOURCE_NAME, describe_error, describe_syntax, remember
from nonparam.sandbox import Sketch

# More than this would make the page itself hang.
_LONGEST_PICTURE = 2_000_000
_LONGEST_ERROR = 4000
_ADVICE_ON_IMPORTS = "To draw, use Sketch from nonparam.sandbox."


@dataclass(frozen=True)
class Shown:
    """``picture`` is HTML, and ``error`` is plain text. Any other value has been printed."""

    picture: str = ""
    error: str = ""


def run_example(source: str) -> Shown:
    remember(source)
    try:
        value = _last_value(source)
        if isinstance(value, Sketch):
            picture = value.html()
            if len(picture) > _LONGEST_PICTURE:
                return Shown(error="This sketch is too large for the page. Draw fewer points.")
            return Shown(picture)
        if value is not None:
            print(repr(value))
    except SyntaxError as error:
        return Shown(error=describe_syntax(error))
    except (Exception, SystemExit) as error:
        text = f"Your code stopped with {describe_error(error, SOURCE_NAME, _ADVICE_ON_IMPORTS)}"
        if isinstance(error, NameError):
            text += "\nAn example runs alone. It cannot use names from other cells or earlier runs."
        return Shown(error=text[:_LONGEST_ERROR])
    return Shown()


def _last_value(source: str) -> Any:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    code = ast.parse(source, SOURCE_NAME)
    last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
    if code.body and isinstance(code.body[-1], ast.Expr):
        last = ast.Expression(code.body[-1].value)
        code.body.pop()
    exec(compile(code, SOURCE_NAME, "exec"), namespace)
    return eval(compile(last, SOURCE_NAME, "eval"), namespace)
