"""Imports run one way, as docs/architecture.md draws them."""

import ast
from pathlib import Path

import pytest

import nonparam

UPWARDS = [
    *["front_end", "formulas", "datasets", "sandbox", "exercises", "base", "fast"],
    *["parametric", "density", "classify", "regression", "theory", "plotting", "explore", "site"],
]
PACKAGE = Path(nonparam.__file__).parent


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "folder", sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py"))
)
def test_a_folder_imports_only_from_below(folder):
    names = {name for path in (PACKAGE / folder).rglob("*.py") for name in imported(path)}
    ours = {name.split(".")[1] for name in names if name.startswith("nonparam.")}
    assert ours <= set(UPWARDS[: UPWARDS.index(folder) + 1])
