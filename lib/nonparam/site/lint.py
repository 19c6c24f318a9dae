"""Check the JavaScript. Run from the book's folder: ``python -m nonparam.site.lint``."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nonparam.site import npm

_CHECKS = ("lint", "types", "types-of-worker")  # scripts in package.json


def check(sources: Path, cache: Path) -> bool:
    """Whether eslint and tsc accept the folder ``sources``. They are installed under ``cache``."""
    program = str(npm.program())
    tools = npm.work_folder(cache, npm.MANIFESTS)
    if not (tools / "installed").exists():
        print("Fetching eslint and tsc", flush=True)
        install = [program, *npm.INSTALL, "--include=dev", "--loglevel=error"]
        if subprocess.call(install, cwd=tools):
            return False
        (tools / "installed").touch()
    # Packages are looked for in the folders above a file, so the checks run on a copy.
    with TemporaryDirectory(dir=tools) as copy:
        shutil.copytree(
            sources, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules")
        )
        passed = True
        for name in _CHECKS:
            done = subprocess.run(
                [program, "run", "--silent", name],
                cwd=copy,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
            print(done.stdout.replace(copy, str(sources)), end="")
            passed &= done.returncode == 0
    return passed


def main() -> None:
    if not npm.program():
        if os.environ.get(npm.REQUIRED):
            sys.exit(f"{npm.REQUIRED} is set, but checking the JavaScript needs Node.js and npm")
        print("Skipped the JavaScript's checks, because Node.js and npm were not found.")
    elif check(npm.SOURCES, Path.cwd() / "_build" / ".lint"):
        print("The JavaScript passes eslint and tsc.")
    else:
        sys.exit(f"The checks of the JavaScript in {npm.SOURCES} failed.")


if __name__ == "__main__":
    main()
