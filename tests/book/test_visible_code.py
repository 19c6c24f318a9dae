"""A reader who copies the cells on show, in order, gets code that runs as it does in the book."""

import ast
import builtins
import json
import symtable

import pytest
from places import ROOT, cells

NOTEBOOKS = sorted(ROOT.glob("book/**/[!.]*.ipynb"))
pytestmark = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


def is_visible(tags):
    return not {"hide-input", "remove-cell"}.intersection(tags)


def globals_read(scope):
    own = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(globals_read, scope.get_children()))


def test_visible_cells_use_no_name_from_a_folded_one(notebook):
    known = set(dir(builtins))
    for source, tags in cells(notebook, "code"):
        for statement in ast.parse(source).body:
            scope = symtable.symtable(ast.unparse(statement), "cell", "exec")
            bound = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_local()}
            if is_visible(tags):
                # A loop reads what it binds. A plain assignment must find its inputs ready.
                own = bound if hasattr(statement, "body") else comprehension_variables(statement)
                assert globals_read(scope) - known - own == set(), ast.unparse(statement)
                known |= bound
            elif not isinstance(statement, ast.Import | ast.ImportFrom):
                known -= bound - comprehension_variables(statement)  # the copy has another value


def comprehension_variables(statement):
    """From Python 3.12, ``symtable`` may list these with the names around them."""
    targets = [node.target for node in ast.walk(statement) if isinstance(node, ast.comprehension)]
    return {n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}


def test_a_plot_is_shown_and_has_alt_text(notebook):
    for cell in json.loads(notebook.read_text("utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and "plt.subplots(" in source:
            assert source.count("plt.show()") == 1, f"show one figure in this cell:\n{source}"
            alt = cell["metadata"].get("mystnb", {}).get("image", {}).get("alt", "")
            assert len(alt) > 50, f"describe it in the metadata, as mystnb.image.alt:\n{source}"


def test_only_the_last_cell_holds_assertions(notebook):
    """A student who changes a number should not meet a bare AssertionError."""
    for source, tags in cells(notebook, "code"):
        if "remove-cell" not in tags:
            assert not any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(source)))
