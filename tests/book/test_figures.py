"""The book's pictures, against the models that they claim to show."""

import pytest
from figures import explorers_that_use, figure, some_settings, wrongly_shaded

from nonparam import plotting


@pytest.mark.parametrize(("chapter", "name"), explorers_that_use("decision_regions("))
def test_shading_is_what_the_model_predicts(chapter, name, monkeypatch):
    scene, _ = figure(chapter, name)
    draw, errors = plotting.decision_regions, []

    def draw_and_judge(ax, model, **options):
        regions = draw(ax, model, **options)
        errors.append(wrongly_shaded(ax, model))
        return regions

    monkeypatch.setattr(plotting, "decision_regions", draw_and_judge)
    for positions in some_settings(scene, 5):
        errors.clear()
        scene.frame(positions)
        # What is allowed is a speck or two, of a few pixels each.
        assert max(errors) <= 3e-4, scene.arguments(positions)


def test_the_vote_offers_three_neighbours_and_every_k_that_links_may_hold():
    assert {1, 2, 3, 5, 15} <= set(figure("10-knn-classifier", "knn-vote")[0].dials["k"].values)
