"""Write each exercise's statement and starter from its module into a notebook's cells."""

import json
import re
from hashlib import sha256
from typing import Any

from nonparam.exercises import catalogue
from nonparam.exercises.model import Exercise

Cell = dict[str, Any]

EXERCISE_CELL = re.compile(r'^exercises\.check\("([a-z0-9-]+)"', re.MULTILINE)
# In a cell's metadata: a digest of the text that was last written into it.
_WRITTEN = "exercise_digest"


def exercise_heading(exercise: Exercise) -> str:
    return next(
        f"Exercise {number}.{chapter.exercises.index(exercise) + 1}: {exercise.title}"
        for number, chapter in catalogue.chapters().items()
        if exercise in chapter.exercises
    )


def synced(text: str) -> str:
    """A notebook's JSON with its exercises up to date, or ValueError if that would lose text."""
    notebook = json.loads(text)
    cells: list[Cell] = []
    for cell in notebook["cells"]:
        match = EXERCISE_CELL.search("".join(cell["source"]))
        if match and cell["cell_type"] == "code":
            exercise = catalogue.exercise(match[1])
            if not (cells and _is_statement(cells[-1])):
                cells.append({"cell_type": "markdown", "metadata": {}, "source": []})
                if "id" in cell:  # older notebook formats allow none
                    cells[-1]["id"] = f"statement-{_digest(exercise.name)}"
            _write(cells[-1], f"### {exercise_heading(exercise)}\n\n{exercise.statement}", exercise)
            _write(cell, exercise.notebook_cell, exercise)
        cells.append(cell)
    notebook["cells"] = cells
    if notebook == json.loads(text):
        return text
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def _is_statement(cell: Cell) -> bool:
    has_heading = "".join(cell["source"]).startswith("### Exercise ")
    return cell["cell_type"] == "markdown" and (has_heading or _WRITTEN in cell["metadata"])


def _digest(text: str) -> str:
    return sha256(text.strip().encode()).hexdigest()[:12]


def _write(cell: Cell, wanted: str, exercise: Exercise) -> None:
    present, marker = "".join(cell["source"]).strip(), f'exercises.check("{exercise.name}")'
    is_untouched = cell["metadata"].get(_WRITTEN) == _digest(present)
    if not is_untouched and present not in ("", marker, wanted.strip()):
        module = f"lib/{exercise.solution.__module__.replace('.', '/')}.py"
        if cell["cell_type"] == "markdown":
            part, remedy = "statement", "delete the notebook's cell"
        else:
            part, remedy = "starter", f"leave only {marker} in the notebook's cell"
        raise ValueError(
            f"the {part} of {exercise.name!r} was edited in the notebook, but it comes from "
            f"{module}. Make your change there, and then {remedy}. It will be written again."
        )
    cell["source"] = wanted.splitlines(keepends=True)
    cell["metadata"][_WRITTEN] = _digest(wanted)
