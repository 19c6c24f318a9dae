"""Read an estimator's ``kernel`` argument: a name, a ``Kernel``, or the reader's own φ."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from nonparam.base.arguments import one_of
from nonparam.formulas.arrays import Array
from nonparam.formulas.bayes import log
from nonparam.formulas.kernels import KERNELS, Kernel

KernelArgument = str | Callable[[Array], Array]


def read_kernel(kernel: KernelArgument) -> Kernel:
    if isinstance(kernel, Kernel):
        return kernel
    if callable(kernel):
        log_phi = partial(_log_of, kernel)
        return Kernel("your own", log_phi=log_phi, variance=_unknown_variance, roughness=math.nan)
    return KERNELS[one_of("kernel, if not a function,", kernel, KERNELS)]


def _unknown_variance(d: int) -> float:
    return math.nan


def _log_of(phi: Callable[[Array], Array], u: Array) -> Array:
    # One row for each u, so that axis=1 and axis=-1 mean the same to the reader's φ.
    shape, u = u.shape[:-1], u.reshape(-1, u.shape[-1])
    try:
        values = np.asarray(phi(u), dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"kernel failed on an array u of shape {u.shape}. It gets many u at once, so use "
            f"np.where in place of `if`, and np.exp in place of math.exp. The error was: {error}"
        ) from error
    if values.shape == u.shape and u.shape[-1] == 1:  # on a line, φ may keep u's shape
        values = values[..., 0]
    if values.shape != u.shape[:-1]:
        raise ValueError(
            f"kernel must turn u of shape (m, d) into shape (m,), but it turned {u.shape} into "
            f"{values.shape}. Sum or multiply over the last axis, with axis=-1."
        )
    if not (valid := np.isfinite(values) & (values >= 0)).all():
        raise ValueError(
            f"kernel must be finite and never negative, but at u = {u[~valid][0]} it is "
            f"{values[~valid][0]:g}"
        )
    return log(values).reshape(shape)
