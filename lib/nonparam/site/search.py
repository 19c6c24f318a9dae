"""An index of passages, each with an anchor. Sphinx's own search finds only whole pages."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config

from nonparam.site.outputs import notes, numbered_title

_BLOCKS = (nodes.title, nodes.rubric, nodes.paragraph, nodes.row, addnodes.desc_signature)


def _words(node: nodes.Node) -> str:
    """Plain text, with mathematics between dollar signs."""
    if isinstance(node, nodes.math):
        return f"${node.astext()}$"
    if isinstance(node, nodes.row):
        return " · ".join(filter(None, map(_words, node.children)))
    if isinstance(node, addnodes.desc_signature):
        return str(node.get("fullname", ""))
    if isinstance(node, nodes.Element):
        return "".join(map(_words, node.children))
    return node.astext()


def _blocks(node: nodes.Element) -> Iterator[nodes.Element]:
    """The paragraphs, headings, table rows and raw HTML in ``node``, in reading order."""
    for child in node.children:
        if isinstance(child, (*_BLOCKS, nodes.raw)):
            yield child
        elif isinstance(child, nodes.Element) and not isinstance(child, nodes.thead):
            yield from _blocks(child)


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    passages = notes(app.env, app.env.docname)["passages"] = []
    heading = ""
    for number, block in enumerate(_blocks(doctree)):
        terms = ""
        if isinstance(block, nodes.raw):
            found = block.get("passages", [])
        elif isinstance(block, nodes.title):
            if not isinstance(block.parent, nodes.section):
                continue  # a box's title, such as "Predict, then try"
            heading = terms = _words(block)
            found = [(block.parent["ids"][0], "")]
        else:
            block["ids"] = block["ids"] or [f"passage-{number}"]
            found = [(block["ids"][0], _words(block))]
            # The book sets a term in bold where it defines it.
            defined = [block] if "fullname" in block else block.findall(nodes.strong)
            terms = " · ".join(map(_words, defined))
        for anchor, text in found:
            text = " ".join(text.replace("`", "").split())
            passages.append({"anchor": anchor, "heading": heading, "text": text, "terms": terms})


def _write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    pages = [
        {
            "address": app.builder.get_target_uri(docname),
            "title": numbered_title(app.env, docname),
            "passages": notes(app.env, docname)["passages"],
        }
        for docname in sorted(app.env.found_docs)
    ]
    # A script, because a page opened from disk may not fetch files.
    script = f"document.currentScript.pages = {json.dumps(pages, separators=(',', ':'))};\n"
    (Path(app.outdir) / "_static" / "passages.js").write_text(script, encoding="ascii")


def _add_templates(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).parent / "templates")]


def _add_mathjax(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if page == "search":
        app.add_js_file(None, body=f"window.MathJax = {json.dumps(app.config.mathjax3_config)}")
        app.add_js_file(app.config.mathjax_path, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _add_templates)
    app.connect("doctree-read", _collect, priority=900)  # after the exercises are in place
    app.connect("html-page-context", _add_mathjax)
    app.connect("build-finished", _write_index)
