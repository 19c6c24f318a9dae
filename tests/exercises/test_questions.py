import json
import re
import shutil
import subprocess
from importlib.resources import files

import numpy as np
import pytest

from nonparam.exercises import catalogue
from nonparam.exercises.model import ChoiceQuestion, NumberQuestion
from nonparam.exercises.quiz import Quiz, roundings

QUESTIONS = [
    question for chapter in catalogue.chapters().values() for question in chapter.questions
]
CHOICES = [question for question in QUESTIONS if isinstance(question, ChoiceQuestion)]
NUMBERS = {
    question.name: question for question in QUESTIONS if isinstance(question, NumberQuestion)
}

# Runs quiz.js on stand-ins for a form's elements, and prints the position of each reply shown.
MARKER = """
import { readFileSync } from "node:fs";
const [address, forms] = JSON.parse(readFileSync(0, "utf8"));
const { mark } = await import(address);
globalThis.HTMLElement = globalThis.HTMLInputElement = Object;
globalThis.RadioNodeList = class {};
console.log(JSON.stringify(forms.map(([value, datasets]) => {
  const classList = { remove() {}, contains() {} };
  const replies = [...datasets, {}].map((dataset) => ({ dataset, classList }));
  mark({
    elements: { namedItem: () => ({ value }) },
    querySelectorAll: (selector) => (selector === ".reply" ? replies : replies.slice(0, -1)),
    querySelector: () => replies.at(-1),
  });
  return replies.findIndex((reply) => !reply.hidden);
})));
"""


def replies_to(typed):
    """For pairs of a question and a text: 0 if right, and then the slips in order."""
    node = shutil.which("node") or pytest.skip("needs Node.js")

    def datasets(question):
        tags = re.findall(r"<p [^>]*data-value[^>]*>", Quiz([question]).markup())
        return [dict(re.findall(r'data-(\w+)="(.*?)"', tag)) for tag in tags]

    address = (files("nonparam") / "site" / "browser" / "quiz.js").as_uri()
    job = json.dumps([address, [(text, datasets(question)) for question, text in typed]])
    done = subprocess.run(
        [node, "--input-type=module", "-e", MARKER],
        input=job,
        text=True,
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.name)
def test_every_answer_has_its_own_explanation(question):
    if isinstance(question, ChoiceQuestion):
        texts, reasons = zip(question.right, *question.wrong, strict=True)
        assert len(set(texts)) == len(set(filter(None, reasons))) == len(texts) >= 2
    else:
        values = np.sort([question.answer, *question.slips])
        assert (np.diff(values) > 2 * question.tolerance).all()
        assert abs(question.answer) < 1000  # 1.000 is a thousand to an Italian reader


@pytest.mark.parametrize("extreme", [max, min], ids=["longest", "shortest"])
@pytest.mark.parametrize(
    "shown", [str, lambda text: re.sub(r"\\[a-z]+|[$^_{}]", "", text)], ids=["source", "on-screen"]
)
def test_the_length_of_an_option_gives_nothing_away(extreme, shown):
    lengths = [[len(shown(text)) for text, _ in (q.right, *q.wrong)] for q in CHOICES]
    hits = sum((row[0] == extreme(row)) / row.count(extreme(row)) for row in lengths)
    chances = np.array([1 / len(row) for row in lengths])
    # Three standard deviations, so that adding or dropping fair questions does not fail by chance.
    assert abs(hits - chances.sum()) <= 3 * np.sqrt(np.sum(chances * (1 - chances)))


def test_a_rounded_answer_is_right_and_a_rounded_slip_is_still_that_slip():
    wanted = [
        (question, f"{value:.{digits}g}", position)
        for question in NUMBERS.values()
        for position, value in enumerate([question.answer, *question.slips])
        for digits in (2, 3, 4)
    ]
    assert replies_to([row[:2] for row in wanted]) == [row[2] for row in wanted]


def test_a_half_may_round_either_way_but_nothing_between_is_right():
    texts = ["0.13", "13%", "0,12", "0.129", "0.1", "0.14"]
    question = NumberQuestion("an-eighth", "", 0.125, 0.001, "Right.", "Try again.")
    replies = replies_to([(question, text) for text in texts])
    assert [reply == 0 for reply in replies] == [True, True, True, False, False, False]


def test_roundings_keep_two_significant_digits_or_more():
    assert roundings(0.01234) == [0.012, 0.0123, 0.01234]
    assert roundings(-146) == [-150, -146]
