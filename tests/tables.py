"""Save a table in a file, and read it as a reader would."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from nonparam.datasets import read_table


def read(text, *arguments, encoding="utf-8", **settings):
    """The Dataset and the printed account. In ``text``, " / " stands for a line break."""
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as printed:
        path = Path(folder) / "table.csv"
        path.write_bytes(text.replace(" / ", "\n").encode(encoding))
        return read_table(path, *arguments, **settings), printed.getvalue()


def as_text(columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def undone(account, containing):
    """The arguments that the account's line offers, as a dictionary."""
    line = next(line for line in account.splitlines() if containing in line)
    return eval(f"dict({line.rpartition('pass ')[2].rstrip('.')})")
