"""Jobs that are refused before they start. docs/architecture.md lists every limit."""

from nonparam.formulas.arrays import Array
from nonparam.formulas.rounding import constant_features

# Distances and variances square their values, and a float ends at 1e308.
LARGEST = 1e120
SIZE_LIMIT = f"sizes must lie between {1 / LARGEST:.0e} and {LARGEST:.0e}"
MAX_FEATURES = 5000
# The most numbers in a table that a job must hold whole: 400 MB, of which it may need a few copies.
MAX_CELLS = 5 * 10**7
FEWER_CLASSES = "If y holds row numbers or a measurement, it is not a column of classes."


def most_pairs(d: int) -> int:
    return min(10**11, 10**12 // d)


def refuse_too_many_pairs(m: int, n: int, d: int) -> None:
    if m * n > most_pairs(d):
        raise ValueError(
            f"{n:,} points against {m:,} queries is past the limit of {most_pairs(d):.0e} pairs "
            f"in {d} dimensions. Fit on a random subsample, or ask for fewer queries at a time."
        )


def refuse_too_many_features(points: Array) -> None:
    if points.shape[1] > MAX_FEATURES:
        raise ValueError(
            f"X has {points.shape[1]:,} features, past the limit of {MAX_FEATURES:,} for a model "
            "with a d × d matrix. Select or combine features first."
        )


def refuse_too_many_cells(cells: int, what: str, advice: str) -> None:
    if cells > MAX_CELLS:
        raise ValueError(
            f"{what} is past the limit of {MAX_CELLS:.0e} numbers held at once. {advice}"
        )


def refuse_constant(groups: list[Array], argument: str) -> None:
    if all(constant_features(points).all() for points in groups):
        where = " within each class" if len(groups) > 1 else ""
        raise ValueError(
            f"the data is constant{where} (n_samples={sum(map(len, groups))}), so no {argument} "
            f"can be chosen from it; give {argument} as a number"
        )
