"""A reader who has only the site downloads a chapter, and does what it says."""

import json
import os
import re
import subprocess

import pytest
from places import CHAPTERS, cells
from reader import PARZEN

from nonparam.site.exercise_cells import synced


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_a_download_is_the_chapter_without_the_authors_checks(built, chapter, tmp_path):
    current = tmp_path / chapter.name
    current.write_text(synced(chapter.read_text("utf-8")), "utf-8")
    first, _, *rest = cells(built / "_sources" / "book" / chapter.name)
    assert [first, *rest] == [cell for cell in cells(current) if "remove-cell" not in cell[1]]
    assert not any(re.search(r"^\s*assert ", source, re.MULTILINE) for source, _ in rest)


def test_its_steps_work_in_an_empty_folder(visit, tmp_path):
    page, folder = visit(PARZEN), tmp_path / "i miei appunti"
    for link in "Download the notebook", "Download the library":
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        download.value.save_as(folder / download.value.suggested_filename)
    notebook = folder / "06-parzen-windows.ipynb"
    language = "bat" if os.name == "nt" else "sh"
    steps = re.search(f"```{language}\n(.*?)```", cells(notebook)[1][0], re.DOTALL)[1]
    *install, start = (line.strip() for line in steps.strip().splitlines())
    page.get_by_role("link", name="How to run them").click()
    assert all(line in page.locator(":target").inner_text() for line in [*install, start])

    # In place of the clicks in JupyterLab: see that it starts, and run every cell.
    run_all = start.replace("jupyterlab", f"nbconvert --execute --inplace {notebook.name}")
    variables = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    for command in *install, f"{start} --version", run_all:
        subprocess.run(command, shell=True, cwd=folder, env=variables, check=True)
    outputs = [
        output
        for cell in json.loads(notebook.read_text("utf-8"))["cells"]
        for output in cell.get("outputs", [])
    ]
    assert "density 0.5882" in str(outputs)
    assert not any(output.get("name") == "stderr" for output in outputs)
