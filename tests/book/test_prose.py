"""The helper that holds a notebook's numbers to its results."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nonparam.explore.prose import NotebookText

MARKDOWN = (
    "The error is\n0.159, from 1,797 images, with 14 wrong. It has 3.5 rows and −2 degrees. "
    "About nine features. On 80 days, and again on 80 days."
)


@pytest.fixture
def text(tmp_path):
    cells = [
        new_markdown_cell(MARKDOWN),
        new_code_cell('Explorer(f, caption="Of 219 " "penguins.", alt=("A peak at 2.3."))'),
        new_code_cell("plt.show()", metadata={"mystnb": {"image": {"alt": "A dip at 4.1."}}}),
        new_code_cell('text.says("only in code 5")'),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "trial.ipynb")
    return NotebookText(tmp_path / "trial.ipynb")


def test_it_reads_markdown_captions_and_alt_texts(text):
    for phrase in "error is 0.159", "Of 219 penguins", "peak at 2.3", "dip at 4.1":
        text.says(phrase)
    text.says("80 days", times=2)
    phrases = "error is {}", "from {} images", "About {} features", "peak at {}"
    assert [text.number(phrase) for phrase in phrases] == [0.159, 1797, 9, 2.3]


@pytest.mark.parametrize(
    "phrase",
    [
        *("error is 0.158", "error is 0.15", "error is 0", "from 1", "797 images", "4 wrong"),
        *("5 rows", "2 degrees", "80 days", "only in code 5"),
    ],
)
def test_another_number_a_part_of_one_or_an_uncounted_copy_fails(text, phrase):
    with pytest.raises(AssertionError, match=r"trial\.ipynb has"):
        text.says(phrase)
