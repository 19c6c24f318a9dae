"""Densities on a line that are weighted sums of others."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from nonparam.base.arguments import generator, numbers, probabilities, whole
from nonparam.formulas.arrays import Array, Indices, Seed
from nonparam.parametric.normal import Normal

MAX_SAMPLE_VALUES = 4 * 10**7


class Distribution(Protocol):
    """``Normal``, or any frozen continuous distribution of ``scipy.stats``."""

    def logpdf(self, x: ArrayLike) -> Array: ...
    def cdf(self, x: ArrayLike) -> Array: ...
    def ppf(self, q: ArrayLike) -> Array: ...
    def rvs(self, size: int, random_state: np.random.Generator) -> Array: ...


class Mixture:
    """p(x) = Σⱼ wⱼ pⱼ(x) on a line (chapters 4 to 12).

    ``components`` are ``Normal``, frozen ``scipy.stats`` distributions, or mixtures. ``pdf``,
    ``logpdf`` and ``cdf`` keep the shape of their argument.

    >>> twin_peaks = Mixture([0.5, 0.5], [Normal(-2, 1), Normal(2, 1)])
    >>> twin_peaks.pdf([0, 2]).round(3), twin_peaks.sample(100, seed=0).shape
    (array([0.054, 0.2  ]), (100,))
    """

    def __init__(self, weights: ArrayLike, components: Sequence["Distribution | Mixture"]) -> None:
        for component in components:
            if not all(hasattr(component, method) for method in ("logpdf", "cdf", "rvs")):
                raise ValueError(
                    "each density must be a Normal, a Mixture or a frozen continuous distribution "
                    f"such as scipy.stats.laplace(0, 1), got {component!r}"
                )
        self.weights = probabilities("weights", weights, len(components))
        self.components = list(components)

    def __repr__(self) -> str:
        return f"Mixture({self.weights.tolist()}, {self.components})"

    def log_parts(self, x: ArrayLike) -> Array:
        """log wⱼ pⱼ(x), with one leading row for each component."""
        with np.errstate(divide="ignore", over="ignore"):
            pairs = zip(self.weights, self.components, strict=True)
            return np.array([np.log(weight) + part.logpdf(x) for weight, part in pairs])

    def logpdf(self, x: ArrayLike) -> Array:
        return np.logaddexp.reduce(self.log_parts(x), axis=0)

    def pdf(self, x: ArrayLike) -> Array:
        return np.exp(self.logpdf(x))

    def cdf(self, x: ArrayLike) -> Array:
        return np.tensordot(self.weights, [part.cdf(x) for part in self.components], axes=1)

    def landmarks(self, levels: Array) -> Array:
        """Every component's quantiles at ``levels``: the places where the mass is."""
        return np.concatenate(
            [
                part.landmarks(levels) if isinstance(part, Mixture) else part.ppf(levels)
                for part in self.components
            ]
        )

    def draw(self, n: int, rng: np.random.Generator) -> tuple[Array, Indices]:
        """n independent points, and the component that each came from."""
        chance = rng.random(n)
        origin = np.zeros(n, dtype=np.intp)
        for threshold in np.cumsum(self.weights)[:-1]:
            origin += chance >= threshold
        points = np.empty(n)
        for j, part in enumerate(self.components):
            rows = np.flatnonzero(origin == j)
            points[rows] = part.rvs(size=len(rows), random_state=rng)
        return points, origin

    def rvs(self, size: int, random_state: np.random.Generator) -> Array:
        return self.draw(size, random_state)[0]

    def sample(self, n: int, seed: Seed) -> Array:
        """n independent points, shape (n,)."""
        return self.rvs(sample_size("n", n, d=1), generator(seed))


def sample_size(name: str, n: int, d: int) -> int:
    if whole(name, n) * d > MAX_SAMPLE_VALUES:
        raise ValueError(
            f"{name}={n:,} in {d} dimensions is past the limit of {MAX_SAMPLE_VALUES:.0e} numbers; "
            "draw fewer at a time"
        )
    return int(n)


def gaussian_mixture(weights: ArrayLike, means: ArrayLike, sds: ArrayLike) -> Mixture:
    """The mixture Σⱼ wⱼ N(μⱼ, σⱼ²) on a line, from three sequences of one length (chapter 7).

    >>> gaussian_mixture([0.3, 0.7], means=[0, 4], sds=[1, 0.5]).cdf(2).round(3)
    np.float64(0.293)
    """
    centres, spreads = numbers("means", means), numbers("sds", sds)
    if centres.ndim != 1 or centres.shape != spreads.shape:
        raise ValueError(f"means and sds must be sequences of one length, got {means!r}, {sds!r}")
    return Mixture(weights, [Normal(*pair) for pair in zip(centres, spreads, strict=True)])
