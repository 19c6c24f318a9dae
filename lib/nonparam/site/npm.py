"""Run npm on a copy of ``browser/``, so that nothing is installed in the source tree."""

import shutil
from hashlib import sha256
from pathlib import Path

SOURCES = Path(__file__).parent / "browser"
MANIFESTS = ("package.json", "package-lock.json")
INSTALL = ("ci", "--no-audit", "--no-fund", "--ignore-scripts")
# With this variable set, it is an error if Node.js is missing.
REQUIRED = "NONPARAM_REQUIRE_RUNNER"


def program() -> str | None:
    """The path of npm, if both it and Node.js are installed."""
    return shutil.which("node") and shutil.which("npm")


def work_folder(parent: Path, names: tuple[str, ...], extra: str = "") -> Path:
    """A folder with copies of these files. Other contents, or another ``extra``, get a new one."""
    contents = {name: (SOURCES / name).read_bytes() for name in names}
    folder = parent / sha256(extra.encode() + b"".join(contents.values())).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return folder
