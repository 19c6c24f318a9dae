"""Update the exercises in the chapters' files: ``python -m nonparam.site.sync``, beside book/."""

import sys
from pathlib import Path

from nonparam.site.exercise_cells import synced


def sync_folder(folder: Path) -> list[str]:
    """Update every notebook that can be updated, and return what is wrong with the others."""
    problems = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        before = path.read_text(encoding="utf-8")
        try:
            after = synced(before)
        except ValueError as problem:
            problems.append(f"{path}: {problem}")
            continue
        if after != before:
            path.write_text(after, encoding="utf-8", newline="\n")
            print(f"Updated the exercises in {path}")
    return problems


if __name__ == "__main__":
    if found := sync_folder(Path("book")):
        print(*found, sep="\n", file=sys.stderr)
        sys.exit(0 if "--warn-only" in sys.argv else 1)
