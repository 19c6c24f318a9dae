import re

import pytest
from playwright.sync_api import expect
from reader import PARZEN, PHONE


def search(page, words):
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type(words)
    page.keyboard.press("Enter")
    page.wait_for_selector("#search-results .search-summary")
    return page.locator("#search-results li")


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("KDE", "Parzen windows"),
        ("verosimiglianza", "Italian and English"),
        ("densita di probabilita", "Italian and English"),
        ("Silverman's rule", "The best bandwidth"),
        ("nearest neighbor", "nearest"),
        ("k-NN ties", "k-nearest-neighbour classifier"),
        ("standardize", "More than one dimension"),
        ("LOOCV", "Other names"),
        ("loo_bandwidth", "The library"),
        ("Geiger", "a boundary"),
        ("what is overfitting", "Let the data choose"),
        ("knn classifier", "10. The k-nearest-neighbour classifier"),
        ("chapter 6", "6. Parzen windows"),
        ("k/(nV)", "5. Counting in a region"),
        ("bandwith", "7. Choosing the bandwidth"),
        ("Bayes theorem", "Other names"),
    ],
)
def test_the_best_place_comes_first(visit, words, place):
    expect(search(visit(PARZEN), words).first.locator("a")).to_contain_text(place)


def test_snippets_are_sentences_that_hold_the_word(visit):
    page = visit(PARZEN)
    hits = search(page, "bandwidth")
    hits.locator("mjx-container").first.wait_for()
    assert hits.count() > 10
    for hit in hits.all():
        assert "bandwidth" in hit.inner_text().lower()
        assert not re.search(r"[\\{}$#`]|Show the code|Copy link", hit.inner_text())


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_a_hit_leads_to_its_passage_even_inside_a_fold(visit, screen):
    page = visit(PARZEN, **screen)
    search(page, "Jensen").first.locator("a").click()
    page.wait_for_url("**/12-error-bounds.html#*")
    page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready; }")
    expect(page.locator("p", has_text="Jensen")).to_be_in_viewport(ratio=1)


def test_odd_queries_get_a_plain_message(visit):
    page = visit(PARZEN)
    for words in "<img src=x> zzz", "the", "\\(x\\) zzz (", "constructor":
        expect(search(page, words)).to_have_count(0)
        expect(page.locator(".search-summary")).to_contain_text(f"“{words}” was not found")


def test_the_magnifier_is_beside_the_typed_text(visit):
    page = visit("search.html?q=kernel")
    form = page.locator("form.bd-search:visible")
    glass, field = form.locator("i").bounding_box(), form.locator("input").bounding_box()
    assert glass["x"] + glass["width"] <= field["x"]
