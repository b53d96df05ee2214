"""Compare the engines with established libraries, on a site's own data.

    DATA_DIR=... python -m benchmarks.peers movies [rules] [fitting] [suggesting] [reading]

Each side receives its input in memory, in its preferred format, and may use every core.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from statistics import mean, median
from typing import Any, NamedTuple

import django
import numpy as np
from scipy.sparse import csr_matrix
lazy from implicit.als import AlternatingLeastSquares
lazy from lightfm import LightFM
lazy from mlxtend.frequent_patterns import apriori, fpgrowth
lazy from pandas import DataFrame
lazy from surprise import SVD, Reader
lazy from surprise import Dataset as SurpriseDataset
lazy from threadpoolctl import threadpool_limits

from benchmarks import reading
from benchmarks.tables import Row, print_table
from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, Interactions
from recommender.engine.predictors.gaussian_process import GaussianProcessPredictor
from recommender.engine.rankers.blend.ranker import HybridRanker
from recommender.engine.rules.mining import mine_rules
from recommender.engine.top_k import score_candidates, select_top_k
from reviewsite.numeric.sparse import filter_entries, get_row_indices, to_indicator
lazy from recommender.loaders.ratings import load_dataset
lazy from reviewsite.catalogue.models import Catalogue
lazy from reviewsite.reviews.models import Review

HEADER = ("Task", "Ours (s)", "Peer (s)", "Speed-up")

_MIN_SUPPORTS = (0.01, 0.02, 0.05)
_TOP_K = 10
_SAMPLED_MEMBER_COUNT = 200
_MIN_TEXT_COUNT = 1000
_MAX_TEXT_COUNT = 3000


class Timing(NamedTuple):
    label: str
    our_seconds: float
    peer_seconds: float


def compare_rule_mining(dataset: Dataset) -> Iterator[Timing]:
    """Mine crisp likes. mlxtend only finds frequent pairs; ours also scores and selects rules."""
    is_liked = dataset.items.scale.is_liked(dataset.stars.data)
    likes = to_indicator(filter_entries(dataset.stars, is_liked))
    transactions = DataFrame(likes.toarray() > 0)
    for min_support in _MIN_SUPPORTS:
        our_seconds = median(
            _measure_seconds(mine_rules, likes, min_support=min_support) for _ in range(3)
        )
        peer_seconds = _measure_seconds(
            apriori, transactions, min_support, max_len=2, low_memory=True
        )
        with _abort_after(peer_seconds):  # fpgrowth can take many minutes
            fpgrowth_seconds = _measure_seconds(fpgrowth, transactions, min_support, max_len=2)
            peer_seconds = min(peer_seconds, fpgrowth_seconds)
        yield Timing(f"Mining rules, at a support of {min_support:.0%}", our_seconds, peer_seconds)


def compare_fitting(dataset: Dataset) -> Iterator[Timing]:
    """Fit both default models, with their tuning, against three libraries' models in sequence."""
    stars = dataset.stars
    scale = dataset.items.scale
    surprise_dataset = SurpriseDataset.load_from_df(
        DataFrame({"user": get_row_indices(stars), "item": stars.indices, "stars": stars.data}),
        Reader(rating_scale=(scale.min_stars, scale.max_stars)),
    )
    matrix = csr_matrix(stars, copy=True)
    seconds_by_peer = {
        "implicit's ALS": _measure_seconds(_fit_als, matrix),
        "LightFM": _measure_seconds(LightFM().fit, matrix.tocoo(), epochs=15),
        "Surprise's SVD": _measure_seconds(SVD().fit, surprise_dataset.build_full_trainset()),
    }
    our_seconds = _measure_seconds(HybridRanker.fit, dataset)
    our_seconds += _measure_seconds(GaussianProcessPredictor.fit, dataset)
    for peer, peer_seconds in seconds_by_peer.items():
        yield Timing(f"Fitting, against {peer}", our_seconds, peer_seconds)
    yield Timing("Fitting, against all three", our_seconds, sum(seconds_by_peer.values()))


def compare_recommendation(dataset: Dataset) -> Iterator[Timing]:
    """Rank and explain the top items for random members, with no per-member state cached."""
    matrix = csr_matrix(dataset.stars, copy=True)
    ranker = HybridRanker.fit(dataset)
    als = _fit_als(matrix)
    item_mask = np.ones(len(dataset.items), bool)

    def recommend_with_ranker(interactions: Interactions) -> None:
        query = RankingQuery.from_interactions(interactions, item_mask, _TOP_K)
        ranker.explain(query, select_top_k(score_candidates(ranker, query)[0], _TOP_K))

    def recommend_with_als(member_row: Any) -> None:
        member_weights = None
        item_indices, _ = als.recommend(0, member_row, N=_TOP_K, recalculate_user=True)
        for item_index in item_indices:
            *_, member_weights = als.explain(0, member_row, item_index, member_weights)

    rng = np.random.default_rng(1)
    our_samples = []
    peer_samples = []
    for row_index in rng.permutation(len(dataset.interactions))[:_SAMPLED_MEMBER_COUNT]:
        interactions = dataset.interactions.take_rows(row_index[None])
        our_samples.append(_measure_seconds(recommend_with_ranker, interactions))
        peer_samples.append(_measure_seconds(recommend_with_als, matrix[row_index]))
    label = f"Top {_TOP_K} with explanations"
    yield Timing(f"{label}, median", median(our_samples), median(peer_samples))
    yield Timing(f"{label}, mean", mean(our_samples), mean(peer_samples))


def compare_text_analysis(dataset: Dataset) -> Iterator[Timing]:
    """Analyse the site's review texts, if there are enough. `dataset` holds none, so is unused."""
    texts = list(Review.objects.exclude(text="").values_list("text", flat=True)[:_MAX_TEXT_COUNT])
    if len(texts) >= _MIN_TEXT_COUNT:
        throughputs = reading.compare(texts)
        yield Timing("Analysing a review", 1 / throughputs["ours"], 1 / throughputs["textblob"])


COMPARISONS = {
    "rules": compare_rule_mining,
    "fitting": compare_fitting,
    "suggesting": compare_recommendation,
    "reading": compare_text_analysis,
}


def _measure_seconds(function: Callable[..., object], *args: Any, **kwargs: Any) -> float:
    start_time = time.perf_counter()
    function(*args, **kwargs)
    return time.perf_counter() - start_time


@contextmanager
def _abort_after(timeout_seconds: float) -> Iterator[None]:
    """Leave the block silently once `timeout_seconds` have passed."""

    def raise_timeout(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, raise_timeout)
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_REAL, timeout_seconds)
        yield
        signal.setitimer(signal.ITIMER_REAL, 0)


def _fit_als(matrix: Any) -> Any:
    with threadpool_limits(1, "blas"):  # as implicit recommends, since it has its own threads
        model = AlternatingLeastSquares()
        model.fit(matrix, show_progress=False)
    return model


def _format_row(timing: Timing) -> Row:
    speed_up = timing.peer_seconds / timing.our_seconds
    return (
        timing.label,
        f"{timing.our_seconds:.3g}",
        f"{timing.peer_seconds:.3g}",
        f"{speed_up:.2f}",
    )


def main(catalogue_slug: str, *comparison_names: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
    django.setup()
    dataset = load_dataset(Catalogue.objects.get_by_slug(catalogue_slug))
    import_module("scipy.optimize")  # so that no measurement includes this import
    timings = (
        timing for name in comparison_names or COMPARISONS for timing in COMPARISONS[name](dataset)
    )
    print_table(HEADER, map(_format_row, timings))


if __name__ == "__main__":
    main(*sys.argv[1:])
