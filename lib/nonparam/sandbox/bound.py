"""The sandbox in which the reader tries to break the Cover–Hart bound (chapter 12)."""

import re
from typing import ClassVar

import numpy as np

from nonparam.formulas.arrays import Array
from nonparam.sandbox import bound_panels as panels
from nonparam.sandbox import bound_records as records
from nonparam.sandbox import bound_working as working
from nonparam.sandbox.axes import padded
from nonparam.sandbox.bound_challenges import HINTS, NO_CHALLENGE, judge
from nonparam.sandbox.bound_shapes import STARTS, Attempt, attempt_of, handles_of
from nonparam.sandbox.controls import Button, Choice, Control, Menu, Number, even_stops
from nonparam.sandbox.kind import Kind, Picture
from nonparam.sandbox.sketch import Sketch
from nonparam.sandbox.state import Setting, State

NEXT_SIZE = "next size"
ALT = (
    "Four plots: the two shapes; their densities times their priors; the attempts, in the band "
    "between P* and 2P*(1 − P*); and the simulated 1-NN error against n."
)


class Bound(Kind):
    """A point is a handle (x, height, class) of one of two shapes."""

    name, dimensions, class_count = "bound", 2, 2
    takes_data, point_name = False, "handle"
    defaults: ClassVar[dict[str, Setting]] = {"prior": 0.5, "challenge": NO_CHALLENGE}

    def controls(self, state: State) -> list[Control]:
        records.check_records(state)
        has_hint = state.settings["challenge"] != NO_CHALLENGE
        return [
            Button("simulate", "Simulate", group="problem"),
            Number(
                "prior", f"prior of {state.classes[0]}", even_stops(0, 1), 0, 1, group="problem"
            ),
            Choice("challenge", "challenge", [NO_CHALLENGE, *HINTS], group="task"),
            Button("hint", "Hint", group="task", shown=has_hint),
            Menu("start", "start from", list(STARTS), group="task"),
        ]

    def fit_box(self, state: State) -> None:
        x, heights = state.points[:, 0], state.points[:, 1]
        across = (0.0, 1.0)
        if ((x < 0) | (x > 1)).any():
            across = padded(np.array([np.floor(x.min()), np.ceil(x.max())]))
        highest = heights.max(initial=0)
        top = 1.25 * highest if highest > 1e-9 else 1
        state.box = np.array([*across, heights.min(initial=0), top])

    def act(self, state: State, key: str, option: str) -> str:
        if key == "hint":
            return HINTS.get(state.settings["challenge"], "First choose a challenge.")
        if key == "start":
            self.start_from(state, option)
            return ""
        attempt = attempt_of(state)
        if isinstance(attempt, str):
            return "There is nothing to simulate yet."
        if key == "simulate":
            records.start_simulation(state)
        # The reader may have moved a handle since this part was asked for.
        if records.is_simulating(state):
            records.simulate_next_size(state, attempt)
        return ""

    def start_from(self, state: State, name: str) -> None:
        first, second, prior = STARTS[Choice("start", "", list(STARTS)).read(name)]
        state.points = handles_of([np.array(first, dtype=float), np.array(second, dtype=float)])
        state.settings["prior"] = prior
        self.fit_box(state)

    def picture(self, state: State, draft: bool) -> Picture:
        attempt = attempt_of(state)
        if isinstance(attempt, str):
            return Picture(_panels(state, None, is_met=False), attempt, f"{ALT} {attempt}")
        if not draft:
            records.keep_attempt(state, attempt)
        simulated, challenge = records.simulated_errors(state), state.settings["challenge"]
        sentences, is_met = _sentences(state, attempt, simulated), False
        if challenge != NO_CHALLENGE:
            verdict = judge(challenge, attempt, simulated)
            sentences, is_met = [*sentences, verdict.words], verdict.is_met
        steps = [working.of_densities(attempt, state.classes), working.of_errors(attempt)]
        if len(simulated):
            steps.append(working.of_simulation(simulated))
        again = NEXT_SIZE if records.is_simulating(state) else ""
        # No-break spaces keep a number beside its name on a narrow screen.
        readout = re.sub(r" ([=±−→]) ", "\u00a0\\1\u00a0", " ".join(sentences))
        return Picture(_panels(state, attempt, is_met), readout, f"{ALT} {readout}", steps, again)


def _panels(state: State, attempt: Attempt | None, is_met: bool) -> list[Sketch]:
    challenge = state.settings["challenge"]
    return [
        panels.shapes_panel(state, is_met),
        panels.densities_panel(state, attempt),
        panels.attempts_panel(records.past_attempts(state), attempt, challenge),
        panels.simulation_panel(records.simulated_errors(state), attempt, challenge),
    ]


def _sentences(state: State, attempt: Attempt, simulated: Array) -> list[str]:
    sentences = [
        f"Bayes error P* = {attempt.bayes_error:.3f}, 1-NN limit P₁ = {attempt.limit:.3f}, "
        f"bound 2P*(1 − P*) = {attempt.bound:.3f}."
    ]
    if len(simulated):
        n, error, stderr = simulated[-1]
        sentences.append(f"Simulation with n = {n:.0f} gives {error:.3f} ± {stderr:.3f}.")
    if 0 in attempt.priors:
        sentences.append("One class has prior 0, so it never appears and there are no mistakes.")
    elif attempt.bayes_error == 0:
        sentences.append("The classes do not overlap, so the band closes at 0.")
    if (state.points[:, 1] < 0).any():
        sentences.append("A density cannot be negative, so a height below 0 counts as 0.")
    return sentences


KIND = Bound()
