"""The simulator plants preferences, and text that follows the stars. Experiments must find both."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from recommender.engine.aspect_profiles import FeatureWeighting
from recommender.engine.candidates import RankingQuery
from recommender.engine.rankers.farams import mine_category_rules
from recommender.engine.rules.measures import RuleMeasure
from recommender.engine.top_k import rank_items
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.experiments import clare, compare, farams, pref
from recommender.evaluation.experiments.ms_baseline import ThesisMSRanker
from recommender.evaluation.rating_scales import FOUR_POINT
from recommender.evaluation.registry import EXPERIMENTS
from recommender.model_types import PREDICTOR, RANKER
from reviewsite.core.exceptions import InputError
from reviewsite.snapshots.selections import SelectedModel
from sentiment.engine.registry import RATING_MODELS
from tests.evaluation.factories import ITEM_COUNT
from tests.sentiment.factories import make_term_document

pytestmark = pytest.mark.django_db  # Without it, pytest-django creates no database for a lone test.

TWO_SPLITS = ExperimentConfig(split_count=2)


@pytest.fixture
def holdout(evaluation_data):
    return evaluation_data.hold_out_one_per_member(np.random.default_rng(0))


def get_means(table, metric, condition=""):
    summaries = table.filter_summaries(metric=metric, condition=condition)
    return {summary.model: summary.mean for summary in summaries}


def keep_first_members(data, member_count):
    member_ids = data.reviews.member_ids
    reviews = data.reviews.take_rows(member_ids < member_ids[0] + member_count)
    documents = [
        document for document in data.load_documents() if document.member_id in reviews.member_ids
    ]
    return replace(data, reviews=reviews, load_documents=lambda: documents)


def replace_labels(data, **labels):
    return replace(data, dataset=replace(data.dataset, **labels))


def test_compare_lists_every_model_best_first(get_experiment):
    tables = get_experiment("compare").tables
    assert set(tables["recommend"].models) == set(RANKER.specs)
    assert set(tables["predict"].models) == {*PREDICTOR.specs, "the item’s average"}
    assert set(tables["analyse"].models) == set(RATING_MODELS)
    assert tables["analyse"].models[0] == "blend"
    assert tables["predict"].models[-1] == "random"
    ndcgs = get_means(tables["recommend"], "NDCG")
    assert ndcgs["blend"] > ndcgs["random"]


def test_compare_adds_the_selected_model_and_notes_skipped_jobs(evaluation_data):
    selected_models = {"recommend": SelectedModel("recommend", "far", "longest_body=2")}
    data = replace(evaluation_data, load_documents=tuple, selected_models=selected_models)
    result = compare.run_experiment(data, TWO_SPLITS)
    assert "far longest_body=2" in result.tables[0].models
    assert result.notes == [
        "“Stars from words” needs at least 300 rated reviews with words in English; the data has 0."
    ]


def test_two_item_rule_bodies_match_an_exhaustive_search(holdout):
    """The search covers the bodies whose items are each correlated with the head."""
    dataset = holdout.train_dataset
    ranker = RANKER.get_spec("far", "longest_body=2").fit(dataset)
    likes = ranker.encoder.encode_heads(dataset.stars).toarray().astype(float)
    item_count = likes.shape[1]
    head = likes.sum(axis=0).argmax()
    other_items = np.delete(np.arange(item_count), head).tolist()
    supports = {
        body: degrees @ likes[:, head]
        for body in [*combinations(other_items, 1), *combinations(other_items, 2)]
        if np.cov(degrees := likes[:, body].prod(axis=1), likes[:, head])[0, 1] > 1e-9
    }
    supports = {
        body: support
        for body, support in supports.items()
        if all((item,) in supports for item in body)
    }
    multi_item_bodies = ranker.multi_item_bodies.toarray()
    mined_bodies = {
        (row,)
        if row < item_count
        else tuple(np.flatnonzero(multi_item_bodies[:, row - item_count]).tolist())
        for row in np.flatnonzero(ranker.item_rule_weights.toarray()[:, head]).tolist()
    }
    mined_supports = sorted(supports[body] for body in mined_bodies)
    assert mined_supports == pytest.approx(sorted(supports.values())[-100:])


def test_farams_recall_grows_with_list_length(get_experiment):
    table = get_experiment("farams").tables["rivals"]
    assert table.conditions == ["10", "20", "30", "40", "50"]
    recalls = [summary.mean for summary in table.filter_summaries(model="farams")]
    assert 10 / ITEM_COUNT < recalls[0] < recalls[2] < recalls[4] <= 1


def test_lists_of_several_lengths_match_ranking_at_each_length(holdout):
    ranker = RANKER.get_spec("farams", "least_confidence=0.25").fit(holdout.train_dataset)
    interactions = holdout.test_member_interactions
    is_allowed = np.ones(len(ranker.items), bool)
    lengths = (3, 10, 40)
    for length, lists in zip(lengths, holdout.rank_test_members(ranker, lengths), strict=True):
        expected_lists = [ids for ids, _ in rank_items(ranker, interactions, is_allowed, length)]
        assert lists.list_lengths.tolist() == list(map(len, expected_lists))
        test_item_ids = holdout.test_reviews.item_ids
        for gains, item_ids, test_id in zip(
            lists.gains, expected_lists, test_item_ids, strict=True
        ):
            assert np.flatnonzero(gains).tolist() == np.flatnonzero(item_ids == test_id).tolist()
    unfilled_lists = rank_items(ranker, interactions, is_allowed, 40, backfill=False)
    assert sum(len(item_ids) for item_ids, _ in unfilled_lists) < lists.list_lengths.sum()


def test_clare_tries_each_feature_set_on_items_with_no_training_review(get_experiment):
    experiment = get_experiment("clare")
    coverage = get_means(experiment.tables["coverage"], "Coverage", "10")
    assert coverage["categories"] >= coverage["director + cast"] >= coverage["director"] > 0
    default_f1 = get_means(experiment.tables["attributes"], "F1", "30")["director"]
    assert get_means(experiment.tables["measures"], "F1", "30")["FC, CORR"] == default_f1
    for holdout in experiment.holdouts:
        assert not np.isin(holdout.test_reviews.item_ids, holdout.train_reviews.item_ids).any()
        assert (holdout.test_reviews.stars >= 4).all()


def test_clare_and_ms_are_compared_on_the_same_features(get_experiment):
    tables = get_experiment("clare").tables
    f1_scores = get_means(tables["categories"], "F1", "10")
    assert list(f1_scores) == ["clare", "ms", "ms, as printed"]
    assert f1_scores["clare"] == get_means(tables["attributes"], "F1", "10")["categories"]
    assert tables["rivals"].models == ["clare", "naive-bayes", "random"]


def test_clare_skips_ms_without_categories(evaluation_data):
    categories = evaluation_data.dataset.categories
    no_categories = categories.filter_labels(np.zeros(len(categories), bool))
    data = replace_labels(evaluation_data, categories=no_categories)
    result = clare.run_experiment(data, TWO_SPLITS)
    assert "categories" not in [table.key for table in result.tables]
    assert result.notes == ["No item has a category, so MS is left out."]


def test_thesis_ms_matches_the_loop_of_its_algorithm(holdout):
    dataset = holdout.train_dataset
    interactions = holdout.test_member_interactions.take_rows(np.array([0]))
    ranker = ThesisMSRanker.fit(dataset)
    [stars] = interactions.stars.toarray()
    rules = mine_category_rules(dataset, ranker.encoder)
    is_in_category = dataset.categories.matrix.toarray() > 0
    expected = np.zeros(len(stars))
    for index, (body, head) in enumerate(zip(rules.bodies, rules.heads, strict=True)):
        if len(body_stars := stars[is_in_category[:, body] & (stars > 0)]):
            weight = 2 / (1 / rules.confidence[index] + 1 / rules.correlation[index])
            like_degree = dataset.items.scale.to_like_degrees(body_stars.mean())
            expected[is_in_category[:, head]] += weight * like_degree
    assert expected.any()
    query = RankingQuery.from_interactions(interactions, np.ones(len(stars), bool), 10)
    np.testing.assert_allclose(ranker.score(query)[0], expected, 1e-4)


@pytest.mark.parametrize(
    "measures", [(RuleMeasure.SUPPORT,), (RuleMeasure.SUPPORT, RuleMeasure.CORRELATION)]
)
def test_rescoring_clare_equals_refitting_for_cold_items(evaluation_data, measures):
    is_hidden = evaluation_data.reviews.item_ids % 5 == 0
    dataset = evaluation_data.hold_out(is_hidden, is_hidden).train_dataset
    spec = RANKER.get_spec("clare")
    rescored = spec.fit(dataset).with_score(measures).rule_weights.toarray()
    refitted = spec.with_config(score=measures).fit(dataset).rule_weights.toarray()
    is_cold = dataset.items.is_new
    assert rescored[:, is_cold].any()
    np.testing.assert_allclose(rescored[:, is_cold], refitted[:, is_cold], 1e-5)


def test_unknown_attribute_type_error_lists_the_valid_ones(evaluation_data):
    with pytest.raises(InputError, match=r"'plot' .* Valid types: director, cast"):
        clare.run_experiment(evaluation_data, ExperimentConfig(attribute_slugs=["plot"]))


def test_clare_uses_categories_if_the_only_attribute_type_has_one_value(evaluation_data):
    """An example is the city, on a site about one city."""
    attributes = evaluation_data.dataset.attributes
    one_value = attributes.filter_labels(np.arange(len(attributes)) == 0)
    result = clare.run_experiment(replace_labels(evaluation_data, attributes=one_value), TWO_SPLITS)
    tables = {table.key: table for table in result.tables}
    assert tables["attributes"].models == ["categories"]
    assert get_means(tables["rivals"], "Recall", "30")["clare"] > 0


def test_pref_beats_the_majority_and_improves_with_data(get_experiment):
    tables = get_experiment("pref").tables
    assert tables["balanced"].conditions == ["3-point", "4-point", "2-point"]
    assert set(RATING_MODELS) - set(tables["balanced"].models) == {"blend", "summed-strengths-2"}
    for scale in ("3-point", "4-point"):
        natural_errors = get_means(tables["natural"], "MSE", scale)
        assert natural_errors["pref"] < natural_errors["majority"]
        default_error = get_means(tables["balanced"], "MSE", scale)["pref"]
        weight_errors = get_means(tables["weights"], "MSE", scale)
        assert weight_errors["weight 3"] == default_error != weight_errors["weight 1"]
        assert get_means(tables["negation"], "MSE", scale)["ignored"] != default_error
    learning_curve = tables["learning-3"].filter_summaries(model="pref", metric="MSE")
    assert learning_curve[-1].mean < learning_curve[0].mean


def test_errors_on_a_coarse_scale_are_in_classes():
    train = [make_term_document(*review) for review in [(5, "fine"), (4, "fine"), (1, "dull")]]
    test = [make_term_document(stars, "fine") for stars in (4.5, 3.5, 2, 1.5)]
    fold = pref.Fold(
        FOUR_POINT, FOUR_POINT.quantise_documents(train), FOUR_POINT.quantise_documents(test)
    )
    trainers = {"majority": fold.get_trainers()["majority"]}
    scores = fold.evaluate_models(fold.build_corpus([2]), trainers)["majority"].scores
    assert scores["MAE"].value == pytest.approx((0 + 1 + 2 + 3) / 4)
    assert scores["MSE"].value == pytest.approx((0 + 1 + 4 + 9) / 4)


def test_pref_names_the_class_that_is_too_small(evaluation_data):
    documents = [
        document for document in evaluation_data.load_documents() if (document.stars or 0) > 1.5
    ]
    data = replace(evaluation_data, load_documents=lambda: documents)
    with pytest.raises(InputError, match=r"at least 30 .* at 0.5 to 1.5 stars; the data has 0"):
        pref.run_experiment(data, ExperimentConfig())


def test_inferred_stars_raise_the_coverage_of_user_knn(get_experiment):
    tables = get_experiment("pref-cf").tables
    as_given = get_means(tables["as-given"], "Coverage", "3-point, plain")
    withheld = get_means(tables["withheld"], "Coverage", "3-point, plain")
    assert withheld["stated"] < as_given["stated"] < as_given["both"]
    assert withheld["stated"] < withheld["both"]


def test_predictors_tables_agree_on_shared_configurations(get_experiment):
    tables = get_experiment("predictors").tables
    errors = get_means(tables["models"], "MAE")
    assert {label.split()[0] for label in errors} == {f"M{number}" for number in range(1, 9)}
    assert max(errors, key=errors.get) == "M8 random"
    for percentage in ("1", "100"):
        expected = pytest.approx(errors[f"M6 review-features, {percentage}%"])
        assert get_means(tables["selection"], "MAE", percentage)["information-gain"] == expected
        by_source = get_means(tables["orientation"], "MAE", f"information-gain, {percentage}%")
        assert by_source["orientations"] == expected != by_source["ratings"]


def test_m5_has_five_neighbours_by_default_and_covers_more_with_fifty(holdout, get_experiment):
    spec = PREDICTOR.get_spec("review-category-knn")
    default_model = spec.fit(holdout.train_dataset)
    five_neighbour_model = spec.with_config(neighbour_count=5).fit(holdout.train_dataset)
    np.testing.assert_equal(
        holdout.predict_ratings(five_neighbour_model), holdout.predict_ratings(default_model)
    )
    coverage = get_means(get_experiment("predictors").tables["models"], "Coverage")
    assert coverage["M5 review-category-knn, 50 nearest"] > coverage["M5 review-category-knn"]


@pytest.mark.parametrize("weighting", FeatureWeighting)
def test_selecting_features_after_fitting_equals_refitting(holdout, weighting):
    spec = PREDICTOR.get_spec("review-features", f"weighting={weighting}")
    pruned = spec.fit(holdout.train_dataset).with_share_kept(0.2)
    refitted = spec.with_options("share_kept=0.2").fit(holdout.train_dataset)
    np.testing.assert_allclose(
        holdout.predict_ratings(pruned), holdout.predict_ratings(refitted), 1e-5
    )


def test_seed_determines_the_result(evaluation_data, get_experiment):
    expected = get_experiment("farams").result
    assert farams.run_experiment(evaluation_data, TWO_SPLITS) == expected
    assert farams.run_experiment(evaluation_data, replace(TWO_SPLITS, seed=2)) != expected


@pytest.mark.parametrize("member_count", [0, 3])
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_too_little_data_error_states_the_minimum(evaluation_data, name, member_count):
    with pytest.raises(InputError, match=r"needs at least [\d,]+ .*; the data has \d+\.$"):
        EXPERIMENTS[name].run(keep_first_members(evaluation_data, member_count), ExperimentConfig())
