"""The short account that read_table prints."""

from hashlib import sha256
from itertools import zip_longest

import numpy as np

from nonparam.datasets.dataset import Dataset
from nonparam.datasets.tables.account import class_sizes, counted, listed, quoted
from nonparam.datasets.tables.features import Features


def summary(data: Dataset, label: str, unwanted: list[str], features: Features) -> str:
    lines = [f"Read {counted(len(data.X), 'row')}."]
    if label:
        lines.append(f"Classes in {label!r}: {class_sizes(data.y.tolist())}")
    lines.append(f"{counted(len(data.features), 'feature')}: {listed(data.features, 20)}")
    if features.missing:
        rows = counted(int(np.isnan(data.X).any(axis=1).sum()), "row")
        most = sorted(features.missing.items(), key=lambda item: -item[1])
        columns = listed((f"{name} ({count})" for name, count in most), 3)
        lines.append(f"Gaps, kept as NaN, in {rows}: {columns}")
    else:
        lines.append("No gaps.")
    if repeats := _repeated_rows(data):
        lines.append(f"Repeated rows, all kept: {repeats} equal to an earlier row.")
    else:
        lines.append("No repeated rows.")
    if unwanted:
        lines.append(f"Left out, as you asked: {quoted(unwanted)}.")
    return "\n".join([*lines, *why_left_out(features), *features.account.notes])


def why_left_out(features: Features) -> list[str]:
    return [
        f"Left out {quoted(names)}: {reason}. To undo, pass keep={names[:12]}."
        for reason, names in features.left_out.items()
    ]


def _repeated_rows(data: Dataset) -> int:
    # A long row is remembered by its digest, which takes less memory.
    rows = (row.tobytes() for row in data.X)
    keys = (row if len(row) < 200 else sha256(row).digest() for row in rows)
    return len(data.X) - len(set(zip_longest(keys, data.y.tolist())))
