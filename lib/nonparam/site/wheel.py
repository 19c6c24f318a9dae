"""Publish the library with the site, and say how to install it. ``{install-steps}`` shows that."""

import tomllib
from pathlib import Path

from docutils import nodes
from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

_STEPS = """\
1. Put a chapter's notebook and the book's library, `{wheel}`, in one folder. On the book's \
website, the links to both are under each chapter's title.
2. Open a terminal in that folder. You need Python 3.11 or later. On Linux or macOS, type

   ```sh
   python3 -m venv .venv
   .venv/bin/python -m pip install "{wheel}[notebooks]"
   .venv/bin/python -m jupyterlab
   ```

   On Windows, type

   ```bat
   py -m venv .venv
   .venv\\Scripts\\python -m pip install "{wheel}[notebooks]"
   .venv\\Scripts\\python -m jupyterlab
   ```
3. In JupyterLab, open the notebook and choose *Run → Run All Cells*.

Next time, and for any other chapter in that folder, the last command is enough."""


def install_steps(config: Config) -> str:
    """As Markdown."""
    return _STEPS.format(wheel=config.nonparam_wheel)


class InstallSteps(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return self.parse_text_to_nodes(install_steps(self.config))


def _settle_name(app: Sphinx, config: Config) -> None:
    project = tomllib.loads((Path(app.srcdir) / "pyproject.toml").read_text("utf-8"))["project"]
    config.nonparam_wheel = f"{project['name']}-{project['version']}-py3-none-any.whl"


def _publish(app: Sphinx, error: Exception | None) -> None:
    if not error:
        static = Path(app.outdir) / "_static"
        list(WheelBuilder(str(app.srcdir)).build(directory=str(static), versions=["standard"]))


def setup(app: Sphinx) -> None:
    app.add_config_value("nonparam_wheel", "", "env")
    app.add_directive("install-steps", InstallSteps)
    app.connect("config-inited", _settle_name)
    app.connect("build-finished", _publish)
