"""Show the library's own code for a formula, folded, in a chapter."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from IPython.display import HTML
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

TITLE = "The library’s code"


def show_source(*functions: Callable[..., Any]) -> HTML:
    """The functions' source in a fold. Make it the last line of a cell."""
    # JupyterLab's styles would hide the triangle that shows that it can be opened.
    style = "display:list-item;list-style:revert;cursor:pointer"
    summary = f'<summary style="{style}">{TITLE}</summary>'
    return HTML(f"<details>{summary}{source_html(*functions)}</details>")


def source_html(*functions: Callable[..., Any]) -> str:
    source = "\n".join(inspect.getsource(function) for function in functions)
    # A formula's decorator only saves time or memory, and would need explaining.
    source = re.sub(r"^@.*\n", "", source, flags=re.MULTILINE)
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    lines = "".join(map(_wrapping_line, source.splitlines(), coloured.splitlines()))
    # tex2jax_ignore keeps MathJax away from the code.
    return f'<div class="highlight tex2jax_ignore"><pre>{lines}</pre></div>'


def _wrapping_line(plain: str, coloured: str) -> str:
    """On a narrow screen a long line goes on further right, so that the indentation still shows."""
    hang = len(plain) - len(plain.lstrip()) + 2
    style = f"display:block;white-space:pre-wrap;padding-left:{hang}ch;text-indent:-{hang}ch"
    return f'<span style="{style}">{coloured}\n</span>'
