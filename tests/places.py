"""Where the book is, and what to do when a test lacks something that it needs."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_build" / "html"
CHAPTERS = sorted((ROOT / "book").glob("[0-9][0-9]-*.ipynb"))


def __getattr__(name):
    """PAGES, found on first use, since the library's tests must also run without Sphinx."""
    if name != "PAGES":
        raise AttributeError(name)
    from nonparam.site.preview import pages

    return pages(ROOT)


def named_chapter(name):
    """The notebook of ``06-parzen-windows`` or of its page. Skips the test if it was dropped."""
    path = ROOT / "book" / f"{Path(name).stem}.ipynb"
    if path not in CHAPTERS:
        pytest.skip(f"this book has no chapter {path.stem}")
    return path


def cells(notebook, kind=None):
    """Each cell's source and tags."""
    everything = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    chosen = [cell for cell in everything if kind in (None, cell["cell_type"])]
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in chosen]


def examples(notebook):
    """The source of each cell that has Edit and run."""
    return [source for source, tags in cells(notebook, "code") if "edit-and-run" in tags]


def unavailable(reason):
    (pytest.fail if os.environ.get("NONPARAM_REQUIRE_BROWSER") else pytest.skip)(reason)
