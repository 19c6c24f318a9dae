"""What the sandbox remembers: past attempts, and a simulation that runs one n at a time.

``attempts`` has rows (P*, P₁), and ``simulated`` has rows (n, error, standard error). ``run`` has
one row: a fingerprint of the problem that was simulated, and the number of the run.
"""

from zlib import crc32

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array
from nonparam.formulas.piecewise import Pieces, draw_from_pieces, line_trial_error
from nonparam.sandbox.bound_challenges import SMALL_N
from nonparam.sandbox.bound_shapes import Attempt, handles_of, shapes_of
from nonparam.sandbox.state import State

SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
TEST_SIZE = 200
# A link carries the attempts, so they are few and rounded.
MOST_ATTEMPTS, DECIMALS = 100, 5
_COLUMNS = {"attempts": 2, "run": 2, "simulated": 3}


def check_records(state: State) -> None:
    """A link may carry anything, even a dot outside the band."""
    for name, rows in state.records.items():
        if name not in _COLUMNS or (rows != [] and np.shape(rows)[1:] != (_COLUMNS[name],)):
            raise ValueError("The saved results are damaged.")
    attempts, run, simulated = (_table(state, name) for name in _COLUMNS)
    slack = 2 * 10.0**-DECIMALS
    bayes_error, limit = attempts.clip(-1, 1).T
    bound = formulas.cover_hart_bound(bayes_error, 2)
    is_sound = (
        ((bayes_error - slack <= limit) & (limit <= bound + slack)).all()
        and ((run >= 0) & (run < 2.0**32)).all()
        and tuple(simulated[:, 0]) == SIZES[: len(simulated)]
        and ((simulated[:, 1:] >= 0) & (simulated[:, 1:] <= 1)).all()
    )
    if not is_sound:
        raise ValueError("The saved results are damaged.")


def past_attempts(state: State) -> Array:
    return _table(state, "attempts")[-MOST_ATTEMPTS:]


def keep_attempt(state: State, attempt: Attempt) -> None:
    dot = [round(attempt.bayes_error, DECIMALS), round(attempt.limit, DECIMALS)]
    dots = past_attempts(state).tolist()
    if dot not in dots:
        state.records["attempts"] = [*dots, dot][-MOST_ATTEMPTS:]


def simulated_errors(state: State) -> Array:
    """The results so far. There are none if the shapes or the prior have changed since."""
    return _table(state, "simulated") if _has_run(state) else np.empty((0, 3))


def is_simulating(state: State) -> bool:
    return _has_run(state) and len(simulated_errors(state)) < len(SIZES)


def start_simulation(state: State) -> None:
    """Each run of the same problem gets new random numbers."""
    earlier = state.records["run"][0][1] if _has_run(state) else 0
    state.records |= {"run": [[_fingerprint(state), earlier % 10**6 + 1]], "simulated": []}


def simulate_next_size(state: State, attempt: Attempt) -> None:
    done = simulated_errors(state).tolist()
    n = SIZES[len(done)]
    rng = np.random.default_rng([*map(int, state.records["run"][0]), n])
    errors = trial_errors(attempt.pieces, n, rng)
    mean, stderr = float(errors.mean()), float(errors.std(ddof=1) / np.sqrt(len(errors)))
    state.records["simulated"] = [*done, [n, round(mean, DECIMALS), round(stderr, DECIMALS)]]


def trial_count(n: int) -> int:
    """Most for the n that decides a challenge. Fewer for a large n, to keep the page quick."""
    return 2000 if n == SMALL_N else min(200, 100_000 // n)


def trial_errors(pieces: Pieces, n: int, rng: np.random.Generator) -> Array:
    """Each trial has new training points and new test points."""
    trials = trial_count(n)
    x, y = draw_from_pieces(trials * (n + TEST_SIZE), pieces, rng)
    samples = zip(x.reshape(trials, -1), y.reshape(trials, -1), strict=True)
    return np.array([line_trial_error(places, labels, n) for places, labels in samples])


def _has_run(state: State) -> bool:
    run = _table(state, "run")
    return len(run) == 1 and run[0, 0] == _fingerprint(state)


def _fingerprint(state: State) -> int:
    # Adding 0 turns −0 into 0, as a trip through the browser does.
    numbers = np.append(handles_of(shapes_of(state)), state.settings["prior"]) + 0.0
    return crc32(numbers.tobytes())


def _table(state: State, name: str) -> Array:
    return np.array(state.records.get(name, []), dtype=float).reshape(-1, _COLUMNS[name])
