"""Give *Edit and run* to the code cells that are tagged for it."""

from hashlib import sha256
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from nonparam.site.outputs import raw_html

TAG = "edit-and-run"


def _tools(source: str) -> str:
    # An edit is stored under this name. So it follows a cell that is moved, and an example that
    # its author has changed starts afresh.
    name = sha256(source.encode()).hexdigest()[:12]
    return (
        f'<div class="code-example nonparam" data-name="{name}" data-source="{escape(source)}">'
        '<div class="exercise-editor" hidden></div><div class="exercise-tools">'
        '<button type="button" data-tool="edit">Edit and run</button>'
        '<button type="button" data-tool="run" hidden>Run</button>'
        '<button type="button" data-tool="reset" hidden>Reset</button></div>'
        '<div aria-live="polite"><pre class="exercise-result" hidden></pre>'
        '<pre class="example-output" tabindex="0" hidden></pre>'
        '<div class="example-picture"></div></div></div>'
    )


def _add_tools(app: Sphinx, doctree: nodes.document) -> None:
    """Between the code and its built output, which both stay as they are."""
    if not app.config.nonparam_runner:
        return
    for cell in list(doctree.findall(nodes.container)):
        if cell.get("nb_element") == "cell_code" and f"tag_{TAG}" in cell["classes"]:
            cell.insert(1, raw_html(_tools(cell.next_node(nodes.literal_block).astext())))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _add_tools)
