"""The page for the reader's own data, run in a kernel as a reader runs it."""

import os
import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from places import ROOT

PAGE = ROOT / "book" / "14b-your-own-data.ipynb"
TYPED = {
    "right": 'classification_project("sorted.csv", "esito")',
    "wrong name": 'classification_project("sorted.cvs", "esito")',
    "wrong column": 'classification_project("sorted.csv", "peso")',
    "no quotes": 'classification_project(sorted.csv, "esito")',
    "rare": 'classification_project("rare.csv", -1)',
    "density": 'density_project("sorted.csv", "peso")',
    "text column": 'density_project("sorted.csv", "colore")',
}


def write_tables(folder):
    rng = np.random.default_rng(0)
    # The features are noise, and only Id follows the class.
    lines = ["Id;peso;colore;esito"]
    for i in range(300):
        weight = "" if i % 10 == 3 else f"{rng.lognormal(3):.2f}".replace(".", ",")
        lines.append(f"{i + 1};{weight};{rng.choice(['blu', 'rosso'])};{'$$' if i < 150 else '$'}")
    (folder / "sorted.csv").write_text("\n".join(lines), "utf-8")
    sick = rng.random(1500) < 0.04
    lines = [f"{rng.normal(2 * s):.4f},{rng.normal():.4f},{'sick' if s else 'well'}" for s in sick]
    (folder / "rare.csv").write_text("\n".join(lines), "utf-8")


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """For each typed line: its printed text, its tables and its number of figures."""
    if not PAGE.exists():
        pytest.skip("this book has no page for the reader's own data")
    folder = tmp_path_factory.mktemp("project")
    write_tables(folder)
    notebook = nbformat.read(PAGE, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if not cell.metadata.get("tags")]
    notebook.cells += [nbformat.v4.new_code_cell(line) for line in TYPED.values()]
    variables = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    NotebookClient(notebook, allow_errors=True).execute(cwd=folder, env=variables)
    found = {}
    for name, cell in zip(TYPED, notebook.cells[-len(TYPED) :], strict=True):
        shown = [output["data"] for output in cell.outputs if "data" in output]
        found[name] = (
            "".join(output.get("text", output.get("ename", "")) for output in cell.outputs),
            [data["text/plain"] for data in shown if "text/html" in data],
            sum("image/png" in data for data in shown),
        )
    return found


def percentages(table, row):
    line = next(line for line in table.splitlines() if line.startswith(row))
    return [float(number) for number in re.findall(r"([\d.]+)%", line)]


def test_a_file_sorted_by_class_gives_a_whole_report_and_no_false_skill(outputs):
    text, (summary, _), figures = outputs["right"]
    assert figures == 4
    assert "'Id'" in text
    assert "200 rows for training, and 100 for the test" in text  # the rows with gaps too
    for name in "baseline", "GDA", "softmax", "Parzen", "kNN":
        assert percentages(summary, name)[0] > 30


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("wrong name", "No results: there is no file"),
        ("wrong column", "No results: a comparison needs"),
        ("no quotes", "AttributeError"),
        ("text column", "so it has no density"),
    ],
)
def test_a_refusal_after_a_good_run_shows_no_result(outputs, case, said):
    text, tables, figures = outputs[case]
    assert said in text
    assert (tables, figures) == ([], 0)


def test_a_rare_class_is_reported_and_found(outputs):
    _, (summary, recalls), _ = outputs["rare"]
    assert percentages(summary, "baseline")[0] == 50
    baseline, *others = percentages(recalls, "sick")
    assert baseline == 0
    assert min(others) > 50


def test_a_skewed_column_with_gaps_gets_its_density(outputs):
    text, (summary,), figures = outputs["density"]
    assert figures == 2
    assert "Gaps left out: 30" in text
    assert "log scale" in next(line for line in summary.splitlines() if "the best" in line)


def test_no_cell_outside_the_readers_own_reads_their_results():
    """So Shift+Enter through the rest of the page cannot bring back an older file's."""
    if not PAGE.exists():
        pytest.skip("this book has no page for the reader's own data")
    cells = nbformat.read(PAGE, as_version=4).cells
    typed_in = [cell.source for cell in cells if "remove-output" in cell.metadata.get("tags", [])]
    assert [source.partition("(")[0] for source in typed_in] == [
        "classification_project",
        "density_project",
    ]
