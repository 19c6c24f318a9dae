"""The short account that read_table prints."""

import numpy as np

from nonparam.datasets.dataset import Dataset
from nonparam.datasets.tables.account import class_sizes, counted, listed, quoted
from nonparam.datasets.tables.features import Features
from nonparam.formulas.arrays import Indices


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
    if repeats := _repeated_rows(data, features.classes):
        lines.append(f"Repeated rows, all kept: {repeats} equal to an earlier row.")
    else:
        lines.append("No repeated rows.")
    if features.encoded:
        lines.append(f"Text turned into columns of 0 and 1: {quoted(features.encoded)}.")
    if features.units:
        lines.append(f"Numbers read without their unit: {listed(features.units)}.")
    if unwanted:
        lines.append(f"Left out, as you asked: {quoted(unwanted)}.")
    return "\n".join([*lines, *why_left_out(features), *features.account.notes])


def why_left_out(features: Features) -> list[str]:
    return [
        f"Left out {quoted(names)}: {reason}. To undo, pass keep={names[:12]}."
        for reason, names in features.left_out.items()
    ]


def _repeated_rows(data: Dataset, classes: Indices | None) -> int:
    """Each row's bits are stirred into one number, since sorting whole rows would be slow."""
    keys = np.zeros(len(data.X), np.uint64) if classes is None else classes.astype(np.uint64)
    for column in data.X.T:
        for _ in range(2):
            keys *= np.uint64(0x9E3779B97F4A7C15)  # a large odd number
            keys ^= keys >> np.uint64(32)
        keys ^= column.view(np.uint64)
    keys.sort()
    return int((keys[1:] == keys[:-1]).sum())
