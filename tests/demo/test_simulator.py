"""Simulated reviews are valid and deterministic, and contain patterns that a model can learn."""

import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice, permutations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewsite.demo.engine.item_aspects import sample_item_aspects
from reviewsite.demo.engine.phrases import common, get_phrase_set
from reviewsite.demo.engine.simulator import CatalogueItem, simulate_reviews

GENRES = ("Comedy", "Horror", "Romance", "Action", "Western", "Musical", "War")
# Thirty directors with eight movies each. Genre is independent of director.
MOVIES = [
    CatalogueItem(
        id=1000 + index,
        title=f"Film {index}",
        categories=(GENRES[index % 7],),
        attributes=(("director", f"Director {index // 8}"),),
    )
    for index in range(240)
]
DIRECTOR_BY_ID = {movie.id: dict(movie.attributes)["director"] for movie in MOVIES}
MEMBER_COUNT = 300
DEFAULT_OPTIONS = {
    "catalogue_slug": "movies",
    "star_step": 0.5,
    "member_count": MEMBER_COUNT,
    "reviews_per_member": 30,
    "text_share": 0.5,
    "unrated_share": 0.05,
    "seed": 1,
}


def run_simulator(items=MOVIES, **overrides):
    return list(simulate_reviews(items, **DEFAULT_OPTIONS | overrides))


def extract_words(text):
    return set(re.findall(r"[\w']+", text.lower()))


@pytest.fixture(scope="module")
def reviews():
    return run_simulator()


@pytest.fixture(scope="module")
def text_reviews(reviews):
    return [review for review in reviews if review.text]


items_strategy = st.lists(
    st.builds(
        CatalogueItem,
        id=st.integers(0, 10**6),
        title=st.just("Anything"),
        categories=st.lists(st.sampled_from(["Animation", "Beaches", "Other"])).map(tuple),
        attributes=st.lists(
            st.tuples(st.sampled_from(["city", "cast"]), st.sampled_from("abc")), max_size=3
        ).map(tuple),
    ),
    max_size=15,
    unique_by=lambda item: item.id,
)
options_strategy = st.fixed_dictionaries(
    {
        "catalogue_slug": st.sampled_from(["movies", "attractions", "books"]),
        "star_step": st.sampled_from([0.25, 0.5, 1, 2, 5]),
        "member_count": st.integers(0, 8),
        "reviews_per_member": st.integers(0, 20),
        "text_share": st.floats(0, 1),
        "unrated_share": st.floats(0, 1),
        "seed": st.integers(),
    }
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(items=items_strategy, options=options_strategy)
def test_reviews_are_valid_for_any_catalogue(items, options):
    reviews = run_simulator(items, **options)
    reviewed_ids = {review.item_id for review in reviews}
    assert reviewed_ids <= {item.id for item in items}
    assert len(items) - len(reviewed_ids) >= round(options["unrated_share"] * len(items))
    assert len({(review.member_index, review.item_id) for review in reviews}) == len(reviews)
    assert reviews == sorted(reviews, key=lambda review: (review.member_index, -review.days_ago))
    for review in reviews:
        assert 0 <= review.member_index < options["member_count"]
        assert review.days_ago >= 0
        assert review.text or (review.stars is not None and not review.title)
        if review.stars is not None:
            assert options["star_step"] <= review.stars <= 5
            assert review.stars % options["star_step"] == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("star_step", 0),
        ("star_step", 6),
        ("member_count", -1),
        ("reviews_per_member", -1),
        ("text_share", 1.5),
        ("unrated_share", -0.1),
    ],
)
def test_invalid_argument_is_rejected_before_iteration(name, value):
    with pytest.raises(ValueError, match=rf"{name} must .*; got {value}"):
        simulate_reviews(MOVIES, **DEFAULT_OPTIONS | {name: value})


def test_duplicate_item_id_is_rejected():
    with pytest.raises(ValueError, match=r"unique ids.*1000"):
        simulate_reviews([MOVIES[0], MOVIES[0]], **DEFAULT_OPTIONS)


def test_output_depends_on_the_seed_and_not_on_item_order():
    assert run_simulator(member_count=10) == run_simulator(MOVIES[::-1], member_count=10)
    assert run_simulator(member_count=10) != run_simulator(member_count=10, seed=2)


def test_output_does_not_depend_on_the_hash_seed(request):
    options = DEFAULT_OPTIONS | {"member_count": 5}
    script = (
        "from reviewsite.demo.engine.simulator import CatalogueItem, simulate_reviews;"
        f"print(ascii(list(simulate_reviews({MOVIES[:40]}, **{options}))))"
    )
    stdout = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=request.config.rootpath,
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert stdout.strip() == ascii(run_simulator(MOVIES[:40], **options))


def test_reviews_are_generated_lazily():
    stream = simulate_reviews(MOVIES, **DEFAULT_OPTIONS | {"member_count": 10**12})
    assert len(list(islice(stream, 100))) == 100


def test_review_counts_match_the_options(reviews, text_reviews):
    assert len(reviews) / MEMBER_COUNT == pytest.approx(30, rel=0.1)
    assert len(text_reviews) / len(reviews) == pytest.approx(0.5, abs=0.03)
    assert mean(review.stars is None for review in text_reviews) == pytest.approx(0.08, abs=0.02)


@pytest.mark.parametrize("unrated_share", [0, 0.05, 0.5])
def test_cold_item_count_is_exact_and_each_has_a_reviewed_sibling(unrated_share):
    reviews = run_simulator(unrated_share=unrated_share, member_count=60, text_share=0)
    reviewed_ids = {review.item_id for review in reviews}
    cold_ids = DIRECTOR_BY_ID.keys() - reviewed_ids
    assert len(cold_ids) == len(MOVIES) * unrated_share
    cold_directors = {DIRECTOR_BY_ID[item_id] for item_id in cold_ids}
    assert cold_directors <= {DIRECTOR_BY_ID[item_id] for item_id in reviewed_ids}


def test_top_tenth_of_items_get_over_a_fifth_of_the_reviews(reviews):
    top_items = Counter(review.item_id for review in reviews).most_common(len(MOVIES) // 10)
    assert sum(count for _, count in top_items) > len(reviews) / 5


def test_strong_association_rules_link_movies_of_one_director_or_genre(reviews):
    liked_ids_by_member = defaultdict(list)
    for review in reviews:
        if review.stars and review.stars >= 4:
            liked_ids_by_member[review.member_index].append(review.item_id)
    transactions = liked_ids_by_member.values()
    item_support = Counter(item_id for item_ids in transactions for item_id in item_ids)
    pair_support = Counter(pair for item_ids in transactions for pair in permutations(item_ids, 2))
    # Each rule needs a support of 9, a confidence of 0.5 and a lift of 3.
    rules = [
        (body, head)
        for (body, head), support in pair_support.items()
        if support >= 9
        and support / item_support[body] >= max(0.5, 3 * item_support[head] / MEMBER_COUNT)
    ]
    assert len(rules) >= 50
    same_director_rate = mean(DIRECTOR_BY_ID[body] == DIRECTOR_BY_ID[head] for body, head in rules)
    same_genre_rate = mean((body - head) % len(GENRES) == 0 for body, head in rules)
    # Of random pairs, 3% share a director and 14% share a genre.
    assert same_director_rate > 0.4
    assert same_director_rate + same_genre_rate > 0.8


def test_members_rate_frequently_reviewed_directors_higher():
    reviews = run_simulator([replace(movie, categories=()) for movie in MOVIES], text_share=0)
    review_counts = Counter(
        (review.member_index, DIRECTOR_BY_ID[review.item_id]) for review in reviews
    )
    frequent_stars = []
    other_stars = []
    for review in reviews:
        is_frequent = review_counts[review.member_index, DIRECTOR_BY_ID[review.item_id]] >= 4
        (frequent_stars if is_frequent else other_stars).append(review.stars)
    assert mean(frequent_stars) > mean(other_stars) + 0.4


def test_texts_are_varied_and_have_one_to_six_sentences(text_reviews):
    texts = [review.text for review in text_reviews]
    assert len(set(texts)) > 0.9 * len(texts)
    assert {len(re.findall(r"[.!]", text)) for text in texts} == {1, 2, 3, 4, 5, 6}
    assert 0.2 < mean(bool(review.title) for review in text_reviews) < 0.7
    for word in ("but", "not"):
        assert 0.05 < mean(word in extract_words(text) for text in texts) < 0.5


def test_common_adjectives_correlate_with_the_rating_but_occur_in_every_class(text_reviews):
    def compute_class_frequencies(word):
        return [
            mean(
                word in extract_words(review.text)
                for review in text_reviews
                if review.stars in class_stars
            )
            for class_stars in ((1, 1.5, 2), (2.5, 3, 3.5), (4, 4.5, 5))
        ]

    low, middle, high = compute_class_frequencies("great")
    assert 0 < low < middle < high
    low, middle, high = compute_class_frequencies("disappointing")
    assert low > middle > high > 0


def test_item_strengths_are_praised_and_weaknesses_criticised():
    reviews = run_simulator(MOVIES[:1], member_count=1500, text_share=1)
    all_text = " ".join(review.text for review in reviews)
    item_aspects = sample_item_aspects(MOVIES[0], get_phrase_set("movies"), DEFAULT_OPTIONS["seed"])
    positive_adjectives = common.ADJECTIVES[1] + common.ADJECTIVES[2]
    negative_adjectives = common.ADJECTIVES[-1] + common.ADJECTIVES[-2]
    for aspect, offset in zip(item_aspects.aspects, item_aspects.sentiment_offsets, strict=True):
        adjectives = re.findall(rf"{aspect.noun} (?:is|are|was|were) (\w+)", all_text)
        positive_count = sum(adjective in positive_adjectives for adjective in adjectives)
        negative_count = sum(adjective in negative_adjectives for adjective in adjectives)
        if offset > 0:
            assert positive_count > 3 * negative_count
        if offset < 0:
            assert negative_count > 3 * positive_count


@pytest.mark.parametrize(
    ("catalogue_slug", "categories", "expected_noun", "unexpected_nouns"),
    [
        ("attractions", ("Nature", "Beaches"), "sand", {"exhibits", "tickets", "rides"}),
        ("attractions", ("Museums", "Science museums"), "exhibits", {"sand", "scenery"}),
        ("movies", ("Animation",), "animation", {"acting", "photography"}),
        ("movies", ("Documentary",), "footage", {"acting", "plot", "jokes"}),
        ("books", ("Beaches", "Animation"), "quality", {"sand", "animation", "film", "visit"}),
    ],
)
def test_aspects_match_the_item_categories(
    catalogue_slug, categories, expected_noun, unexpected_nouns
):
    items = [CatalogueItem(item_id, "Anything", categories, ()) for item_id in range(10)]
    reviews = run_simulator(items, catalogue_slug=catalogue_slug, member_count=30, text_share=1)
    words = extract_words(" ".join(f"{review.title} {review.text}" for review in reviews))
    assert expected_noun in words
    assert not words & unexpected_nouns
