"""The working: how the shapes become densities, the three errors, and the simulation's table."""

from nonparam import formulas
from nonparam.formulas.arrays import Array
from nonparam.formulas.piecewise import average_over_pieces
from nonparam.sandbox.axes import number
from nonparam.sandbox.bound_records import TEST_SIZE, trial_count
from nonparam.sandbox.bound_shapes import Attempt
from nonparam.sandbox.kind import Working


def of_densities(attempt: Attempt, classes: list[str]) -> Working:
    rows = [
        [name, number(area), number(prior), number(prior / area)]
        for name, area, prior in zip(classes, attempt.areas, attempt.priors, strict=True)
    ]
    return Working(
        "From shapes to densities",
        [
            "Straight lines join the handles of a class. Outside them its shape is 0. "
            "A density must have area 1, so we divide each shape by its area."
        ],
        [["class", "area", "prior", "prior / area"], *rows],
        ["The second picture shows each shape times the last column. That is p(x | Cⱼ) P(Cⱼ)."],
    )


def of_errors(attempt: Attempt) -> Working:
    best = attempt.bayes_error
    variance = average_over_pieces(lambda q: (formulas.bayes_risk(q) - best) ** 2, attempt.pieces)
    steps = [
        "The risk ε is the smaller of the two posteriors at x.",
        f"P* = E[ε] = {best:.4f}. It is the area under the lower of the two curves.",
        f"P₁ = E[2ε(1 − ε)] = {attempt.limit:.4f}",
        f"2P*(1 − P*) = 2 × {best:.4f} × {1 - best:.4f} = {attempt.bound:.4f}",
        f"The gap from P₁ up to the bound is 2 Var[ε] = {2 * variance:.4f}. "
        "A variance is never negative, so no shapes can break the bound.",
    ]
    return Working("The three errors", steps)


def of_simulation(simulated: Array) -> Working:
    rows = [
        [f"{n:.0f}", str(trial_count(int(n))), f"{error:.4f}", f"{stderr:.4f}"]
        for n, error, stderr in simulated
    ]
    return Working(
        "The simulation",
        [f"Each trial draws n training points, and tests 1-NN on {TEST_SIZE} new points."],
        [["n", "trials", "error", "standard error"], *rows],
        ["In the picture, a bar reaches two standard errors each way."],
    )
