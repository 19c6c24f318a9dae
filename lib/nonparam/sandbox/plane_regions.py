"""The outlines of the regions in which a classifier gives each answer.

Asking about every pixel is too slow. So ask on a coarse grid, then halve its step again and again,
and ask only where neighbouring answers differ.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from contourpy import contour_generator

from nonparam.formulas.arrays import Array, Indices, Mask

Classify = Callable[[Array], Indices]


def outlines(
    classify: Classify, box: Array, seeds: Array, class_count: int, draft: bool, budget: int
) -> list[list[Array]]:
    """Each class's closed rings. A small island is found if it has one of the ``seeds`` on it.

    The grid stops getting finer before it costs much more than ``budget`` queries.
    """
    corner, size, asked = box[::2], box[1::2] - box[::2], 0

    def ask(shares: Array) -> Indices:
        nonlocal asked
        asked += len(shares)
        return classify(corner + shares * size)

    grid = _Grid(ask, (21, 15) if draft else (81, 57))
    for _ in range(1 if draft else 2):
        if asked + 6 * grid.border_length() > budget:
            break
        grid.halve_step()
        grid.follow_borders((seeds - corner) / size, rounds=2 if draft else 12)
    crossings = grid.crossings(halvings=2 if asked + 2 * grid.border_length() <= budget else 1)
    return [[corner + ring * size for ring in grid.rings(j, crossings)] for j in range(class_count)]


class _Grid:
    """Answers at evenly spaced nodes, by column and row. Places run from 0 to 1 each way."""

    def __init__(self, ask: Classify, shape: tuple[int, int]) -> None:
        self.ask = ask
        self.answers = np.zeros(shape, dtype=np.int8)
        self.is_asked = np.zeros(shape, dtype=bool)
        self._ask_about(~self.is_asked)

    @property
    def last(self) -> Indices:
        return np.array(self.answers.shape) - 1

    def _ask_about(self, wanted: Mask) -> bool:
        """Returns whether any guess was wrong."""
        new = np.divmod(np.flatnonzero(wanted & ~self.is_asked), wanted.shape[1])
        if not len(new[0]):
            return False
        guesses = self.answers[new]
        self.answers[new], self.is_asked[new] = self.ask(np.column_stack(new) / self.last), True
        return bool((guesses != self.answers[new]).any())

    def _changes(self) -> tuple[Mask, Mask]:
        """Whether the answer changes from each node to the next one across, and the next one up."""
        return self.answers[:-1] != self.answers[1:], self.answers[:, :-1] != self.answers[:, 1:]

    def border_length(self) -> int:
        return sum(int(np.count_nonzero(changes)) for changes in self._changes())

    def halve_step(self) -> None:
        """Each new node starts with a guess: the answer of the node beside it."""
        self.answers = self.answers.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1]
        was_asked, self.is_asked = self.is_asked, np.zeros(self.answers.shape, dtype=bool)
        self.is_asked[::2, ::2] = was_asked

    def follow_borders(self, seeds: Array, rounds: int) -> None:
        """Ask at the seeds, and at the corners of each square that a border goes through."""
        wanted = np.zeros(self.answers.shape, dtype=bool)
        wanted[tuple(np.rint(seeds.clip(0, 1) * self.last).astype(np.intp).T)] = True
        for _ in range(rounds):
            across, up = self._changes()
            is_mixed = across[:, :-1] | across[:, 1:] | up[:-1]
            for columns in (slice(-1), slice(1, None)):
                for rows in (slice(-1), slice(1, None)):
                    wanted[columns, rows] |= is_mixed
            if not self._ask_about(wanted):
                break

    def crossings(self, halvings: int) -> Array:
        """At which share of the step from each node, across and up, the answer changes."""
        edges = [np.argwhere(changes) for changes in self._changes()]
        axis, starts = np.repeat([0, 1], [len(part) for part in edges]), np.concatenate(edges)
        own, shares = self.answers[tuple(starts.T)], np.full(len(starts), 0.5)
        for done in range(halvings if len(starts) else 0):
            is_same = self.ask((starts + shares[:, None] * np.eye(2)[axis]) / self.last) == own
            shares += np.where(is_same, 0.25, -0.25) / 2**done
        table = np.full((2, *self.answers.shape), 0.5)
        table[axis, starts[:, 0], starts[:, 1]] = shares
        return table

    def rings(self, j: int, crossings: Array) -> list[Array]:
        # An empty frame around the grid closes the outlines, half a step outside the picture.
        inside = np.pad(self.answers == j, 1).T.astype(float)
        lines = contour_generator(z=inside, line_type="ChunkCombinedOffset").lines(0.5)
        (corners,), (offsets,) = cast(Any, lines)
        if corners is None:
            return []
        # Each corner is now half-way between two nodes. Move it to where the answer changes.
        corners = np.rint(2 * corners) / 2 - 1
        rows = np.flatnonzero(((corners >= 0) & (corners <= self.last)).all(axis=1))
        starts, axis = corners[rows].astype(np.intp), (corners[rows] % 1).argmax(axis=1)
        corners[rows, axis] += crossings[axis, starts[:, 0], starts[:, 1]] - 0.5
        # A straight run, as along the frame, needs only its ends.
        is_level = corners[1:] == corners[:-1]
        is_needed = np.concatenate([[True], ~(is_level[1:] & is_level[:-1]).any(axis=1), [True]])
        ends = offsets[1:-1].astype(np.intp)
        is_needed[ends] = is_needed[ends - 1] = True
        return np.split(corners[is_needed] / self.last, is_needed.cumsum()[ends - 1])
