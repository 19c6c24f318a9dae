"""Take figures out of the notebooks' outputs: markup into the page, frames into files."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonparam.front_end import SITE_MIME_TYPE

_NO_RUNNER = "<p>To move these points, download the notebook.</p>"


def raw_html(html: str, passages: Sequence[tuple[str, str]] = ()) -> nodes.raw:
    """``passages`` are what a search can find in it: each an anchor, and text with $TeX$."""
    return nodes.raw("", html, format="html", passages=list(passages))


def notes(env: BuildEnvironment, docname: str) -> dict[str, Any]:
    """What the extension knows of a page. Sphinx clears and merges it with the page's metadata."""
    return env.metadata[docname].setdefault("nonparam", {"figures": [], "tasks": []})


def numbered_title(env: BuildEnvironment, docname: str) -> str:
    number = env.toc_secnumbers.get(docname, {}).get("", ())
    return "".join(f"{part}. " for part in number) + env.titles[docname].astext()


def _frame_store(env: BuildEnvironment) -> Path:
    # Beside Sphinx's own cache, so that frames last as long as the pages that name them.
    return Path(env.doctreedir) / "frames"


class BookOutputs:
    """A myst-nb plugin, named in pyproject.toml."""

    mime_priority_overrides: ClassVar[Sequence[tuple[str, str, int]]] = [("*", SITE_MIME_TYPE, 1)]

    @staticmethod
    def handle_mime(renderer: Any, data: Any, inline: bool) -> list[nodes.Element] | None:
        if data.mime_type != SITE_MIME_TYPE:
            return None
        env, figure = renderer.renderer.sphinx_env, dict(data.content)
        if not env.config.nonparam_runner:  # a sandbox then stays a still picture
            figure["html"] = re.sub(r' data-start="[^"]*">', f">{_NO_RUNNER}", figure["html"])
        _frame_store(env).mkdir(parents=True, exist_ok=True)
        for name, script in figure["files"].items():
            (_frame_store(env) / name).write_text(script, encoding="ascii")
        notes(env, env.docname)["figures"].append({**figure, "files": list(figure["files"])})
        words = f"{figure['title']}. {figure['caption']}"
        return [raw_html(figure["html"], [(figure["name"], words)])]


def _publish_frames(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    wanted = {
        name
        for docname in app.env.found_docs
        for figure in notes(app.env, docname)["figures"]
        for name in figure["files"]
    }
    store, published = _frame_store(app.env), Path(app.outdir) / "_static" / "frames"
    published.mkdir(parents=True, exist_ok=True)
    for path in [*store.glob("*.js"), *published.glob("*.js")]:
        if path.name not in wanted:
            path.unlink()
    for name in wanted:
        shutil.copyfile(store / name, published / name)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _publish_frames)
