"""Make the plots of ordinary matplotlib cells sharp, and legible on a phone.

The settings reach the notebooks through the build's environment, so a cell needs no line of its
own for them. ``page.css`` gives the pictures their width and their dark look.
"""

import os
from pathlib import Path

from sphinx.application import Sphinx

from nonparam.plotting.style import ACCENT, CLASS_COLORS, ESTIMATE

# The hues are in the order of matplotlib's own cycle, so the text fits both.
_COLORS = [color.removeprefix("#") for color in (*CLASS_COLORS, ACCENT, ESTIMATE)]
_SETTINGS = f"""\
figure.figsize: 4.6, 3.1
figure.dpi: 200
font.size: 11
axes.titlesize: medium
axes.spines.top: False
axes.spines.right: False
axes.prop_cycle: cycler(color={_COLORS})
"""


def _prepare_kernels(app: Sphinx) -> None:
    settings = Path(app.doctreedir) / "matplotlibrc"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(_SETTINGS, encoding="utf-8")
    os.environ["MATPLOTLIBRC"] = str(settings)
    os.environ.pop("MPLBACKEND", None)  # with another backend, a cell would give no picture


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _prepare_kernels)
