"""What an exercise and a question consist of. Texts are Markdown with $mathematics$."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nonparam.exercises.draws import Draw
from nonparam.exercises.pictures import Picture

Case = tuple[Any, ...]
_IMPORTS = "import numpy as np\n\n\n"


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students are likely to write, and what to tell them, in plain text.

    The check sees results and not code, so ``diagnosis`` must be true of any function that gives
    these results.
    """

    function: Callable[..., Any]
    diagnosis: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function for the student to write.

    ``solution`` uses numpy alone; its signature and docstring make the starter. ``cases`` takes a
    seeded generator and returns argument tuples. ``lesson`` is plain text, shown on success.

    ``draw`` makes one small random input, and ``allows`` says whether the statement allows an
    input. ``units`` names the parameters that change with the unit of measurement.

    A number is right within ``rtol`` of its own size, plus ``atol`` of the result's scale, which
    covers rounding in a difference such as 1 - p. Set ``atol=0`` where tiny results matter.

    With a ``picture``, the verdict draws the student's result over the right one.
    """

    name: str
    title: str
    statement: str
    solution: Callable[..., Any]
    cases: Callable[[np.random.Generator], Sequence[Case]]
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    lesson: str
    rtol: float = 1e-6
    atol: float = 1e-13
    draw: Callable[[Draw], Case] | None = None
    allows: Callable[..., Any] = lambda *_: True
    units: Sequence[str] = ()
    picture: Picture | None = None

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def function_name(self) -> str:
        return self.solution.__name__

    @property
    def worked_solution(self) -> str:
        return _IMPORTS + inspect.getsource(self.solution)

    @property
    def starter(self) -> str:
        return _IMPORTS + self._stub

    @property
    def notebook_cell(self) -> str:
        return f'{self._stub}\n\nexercises.check("{self.name}", {self.function_name})'

    @property
    def _stub(self) -> str:
        # Without the annotations, the first line fits a phone.
        parameters = ", ".join(self.parameters)
        return (
            f"def {self.function_name}({parameters}):\n"
            f'    """{inspect.getdoc(self.solution)}"""\n'
            "    return ...  # your code here\n"
        )


@dataclass(frozen=True)
class ChoiceQuestion:
    """``right`` and each of ``wrong`` are (option, explanation).

    Readers' browsers store an option's position, so add new ones at the end and never reorder.
    """

    name: str
    prompt: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class NumberQuestion:
    """``slips`` maps likely wrong values to explanations; ``nudge`` answers any other."""

    name: str
    prompt: str
    answer: float
    tolerance: float
    explanation: str
    nudge: str
    slips: Mapping[float, str] = field(default_factory=dict)


Question = ChoiceQuestion | NumberQuestion


@dataclass(frozen=True)
class Chapter:
    exercises: Sequence[Exercise]
    questions: Sequence[Question]
