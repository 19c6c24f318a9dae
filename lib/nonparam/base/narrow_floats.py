"""float32 keeps 0.7 as 0.69999999, which lies in another bin. These read it as it was typed."""

import numpy as np

from nonparam.formulas.arrays import Array, Mask

NARROW = (np.float32, np.float16)


def short_decimals(values: Array, stored_as: type) -> tuple[Array, Mask]:
    """The nearest decimals that the type can tell apart, and which values are just those."""
    limits: np.finfo[np.floating] = np.finfo(stored_as)
    size = np.abs(values)
    places = limits.precision - 1 - np.floor(np.log10(np.where(size > 0, size, 1)))
    scale = 10 ** np.clip(places, 0, 22)
    decimals = np.rint(values * scale) / scale
    return decimals, np.abs(decimals - values) <= limits.eps * size


def as_typed(values: Array, stored_as: type) -> Array:
    """The values as short decimals if they all are; otherwise exactly as they are."""
    if stored_as not in NARROW:
        return values
    decimals, typed = short_decimals(values, stored_as)
    return decimals if typed.all() else values
