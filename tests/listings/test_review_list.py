"""Review lists and their analyses, independent of any interface."""

import pytest

from reviewsite.listings.reviews import ReviewSort, attach_analyses, list_reviews
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import set_reviews_hidden
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


@pytest.mark.parametrize("with_text_only", [False, True])
def test_count_equals_the_rows_visible_to_each_reader(item, member, with_text_only):
    create_review(item, 4, "Cold.")
    create_review(item, 3)
    create_review(item, 1, "Dull.", member)
    set_reviews_hidden(member.reviews.all(), True)
    public_count = 1 if with_text_only else 2
    for reader, expected_count in ((None, public_count), (member, public_count + 1)):
        reviews = list_reviews(reader, with_text_only=with_text_only)
        assert reviews.count() == len(reviews[:10]) == expected_count


def test_personal_sort_ranks_shared_features_first(item, member):
    create_review(create_item(item.catalogue, "Heat"), 5, "The music is great.", member)
    about_music = create_review(item, 2, "The music is dull.")
    about_plot = create_review(item, 4, "The plot is great.")
    analyse_pending_reviews()
    item.refresh_from_db()
    assert list_reviews(member, item=item, sort=ReviewSort.PERSONAL)[:2] == [
        about_music,
        about_plot,
    ]
    assert list_reviews(None, item=item, sort=ReviewSort.PERSONAL)[:2] == [about_plot, about_music]
    assert list_reviews(None, item=item, feature="music")[:2] == [about_music]


@pytest.mark.parametrize(
    "arguments", [{"stars": 4}, {"feature": "music"}, {"sort": ReviewSort.PERSONAL}]
)
def test_item_specific_arguments_require_an_item(arguments):
    with pytest.raises(ValueError, match="require an item"):
        list_reviews(None, **arguments)


def test_edited_review_has_no_analysis_until_it_is_reanalysed(item, member):
    def load_analysed_review():
        [analysed_review] = attach_analyses(Review.objects.for_display(None))
        return analysed_review

    create_review(item, 4, "The music is great.", member)
    analyse_pending_reviews()
    assert [opinion.feature_text for opinion in load_analysed_review().opinions] == ["music"]
    create_review(item, 4, "Snow.", member)
    assert load_analysed_review().analysis is None
    assert load_analysed_review().opinions == []
