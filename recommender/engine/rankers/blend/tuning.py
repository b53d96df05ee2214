"""Tuning the EASE penalty and the component weights by cross-validation over members."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
lazy from scipy.optimize import minimize

from recommender.engine.dataset import Dataset
from recommender.engine.item_features import ItemFeatures
from recommender.engine.rankers.blend.config import Component, HybridConfig
from recommender.engine.rankers.blend.ease import EASEScorer
from recommender.engine.rankers.blend.ensemble import Ensemble
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.loss import RankingBatch, SmoothNDCGLoss, compute_rank_gains
from recommender.engine.rankers.blend.validation import HoldoutBatch, TuningHoldout
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray


class TunedParameters(NamedTuple):
    ease_l2_penalty: float
    component_weights: FloatArray
    """In the order of `Component`. They apply to normalised scores."""
    popularity_exponent: float
    """The weighted sum is multiplied by the item's popularity to this power, which is at most 0."""


class _Fold(NamedTuple):
    train_dataset: Dataset
    holdout: TuningHoldout
    """Cases of the members who are not in `train_dataset`."""


def tune_parameters(
    dataset: Dataset, features: ItemFeatures, config: HybridConfig
) -> TunedParameters:
    """Select the EASE penalty on the first fold, then optimise the weights on all folds used.

    With few holdout cases the weights stay near their initial values, and with none at them.
    """
    is_enabled = np.array([component not in config.without for component in Component])
    initial_weights = np.array(config.tuning.initial_weights, np.float32) * is_enabled
    l2_penalties = config.ease.l2_penalties
    batches: list[RankingBatch] = []
    case_weights = []
    for fold in _split_folds(dataset, config):
        l2_penalty, ease = _select_ease(fold, features, l2_penalties, config)
        l2_penalties = (l2_penalty,)
        batches += _mine_hard_negatives(
            Ensemble.fit(fold.train_dataset, features, ease, config), fold, config
        )
        case_weights.append(fold.holdout.case_weights)
    if not batches:
        return TunedParameters(l2_penalties[-1], initial_weights, popularity_exponent=0.0)

    loss = SmoothNDCGLoss(
        RankingBatch.concatenate(batches),
        np.concatenate(case_weights),
        initial_parameters=np.append(initial_weights, [0.0]),
        config=config.tuning,
    )
    weight_bounds = [(0, None if enabled else 0) for enabled in is_enabled]
    solution = minimize(
        loss.compute_loss_and_gradient,
        loss.initial_parameters,
        jac=True,
        method="L-BFGS-B",
        bounds=[*weight_bounds, (config.tuning.min_popularity_exponent, 0)],
    ).x
    return TunedParameters(l2_penalties[0], solution[:-1], popularity_exponent=float(solution[-1]))


def _split_folds(dataset: Dataset, config: HybridConfig) -> Iterator[_Fold]:
    """Yield folds of members until their holdouts have enough cases in total."""
    tuning = config.tuning
    shuffled_rows = np.random.default_rng(0).permutation(len(dataset.interactions))
    fold_by_member = shuffled_rows % tuning.fold_count
    remaining_cases = min(
        tuning.max_holdout_cases, tuning.max_holdout_scores // (len(dataset.items) + 1)
    )
    for fold_index in range(tuning.fold_count):
        is_held_out = fold_by_member == fold_index
        held_out = dataset.interactions.take_rows(np.flatnonzero(is_held_out))
        is_liked = dataset.items.scale.is_liked(held_out.stars.data)
        holdout = TuningHoldout.sample(
            held_out, is_liked, remaining_cases, tuning.early_rating_weight
        )
        if len(holdout):
            yield _Fold(dataset.take_members(np.flatnonzero(~is_held_out)), holdout)
            remaining_cases -= len(holdout)


def _select_ease(
    fold: _Fold, features: ItemFeatures, l2_penalties: Sequence[float], config: HybridConfig
) -> tuple[float, EASEScorer]:
    """Try `l2_penalties` in order, stop when the holdout gain falls, and return the best."""
    scorers = EASEScorer.fit_path(fold.train_dataset, features, l2_penalties, config)
    best_penalty = l2_penalties[0]
    best_scorer = next(scorers)
    if len(l2_penalties) == 1:
        return best_penalty, best_scorer
    best_gain = _evaluate_ease(best_scorer, fold, config)
    for l2_penalty, scorer in zip(l2_penalties[1:], scorers, strict=True):
        gain = _evaluate_ease(scorer, fold, config)
        if gain < best_gain:
            break
        best_penalty = l2_penalty
        best_scorer = scorer
        best_gain = gain
    return best_penalty, best_scorer


def _evaluate_ease(ease: EASEScorer, fold: _Fold, config: HybridConfig) -> float:
    """Return the weighted sum of the targets' rank gains. A tie counts against the target."""
    scale = fold.train_dataset.items.scale

    def rank_targets(batch: HoldoutBatch) -> IntArray:
        scores = ease.score_all(FeedbackWeights(batch.interactions, scale, config.feedback).likes)
        target_scores = np.take_along_axis(scores, batch.target_indices[:, None], axis=1)
        ranks: IntArray = ((scores >= target_scores) & batch.negative_mask).sum(axis=1)
        return ranks

    ranks = np.concatenate(fold.holdout.map_batches(rank_targets), dtype=float)
    return float(compute_rank_gains(ranks, config.tuning.rank_decay) @ fold.holdout.case_weights)


def _mine_hard_negatives(
    ensemble: Ensemble, fold: _Fold, config: HybridConfig
) -> list[RankingBatch]:
    """Return the component scores of each case's target and of its highest-ranked negatives.

    Negatives are mined for every direction in which the parameters can move. Otherwise the
    optimiser would move in a direction for which the batch has none.
    """
    tuning = config.tuning
    scale = fold.train_dataset.items.scale
    initial_weights = np.array(tuning.initial_weights, np.float32)
    boost = tuning.component_boost * initial_weights.sum()
    top_scores = ensemble.estimate_top_scores(fold.train_dataset, config).astype(np.float32)
    discounts = np.exp(tuning.min_popularity_exponent * ensemble.log_popularity).astype(np.float32)

    def build_ranking_batch(batch: HoldoutBatch) -> RankingBatch:
        feedback = FeedbackWeights(batch.interactions, scale, config.feedback)
        scores = ensemble.score_all_components(feedback) / top_scores[:, None, None]
        # einsum does not call BLAS, whose threads would contend with those of `map_batches`.
        totals = np.einsum("c,cmi->mi", initial_weights, scores)
        mask = batch.negative_mask
        hard_negatives = [
            _find_top_columns(totals, mask, tuning.top_negative_count),
            _find_top_columns(totals * discounts, mask, tuning.discounted_negative_count),
            *(
                _find_top_columns(totals + boost * boosted, mask, tuning.component_negative_count)
                for boosted in scores
            ),
        ]
        item_indices = np.column_stack([batch.target_indices, np.sort(np.hstack(hard_negatives))])
        rows = np.arange(len(item_indices))[:, None]
        is_first_occurrence = np.diff(item_indices, prepend=-1) != 0
        return RankingBatch(
            component_scores=scores[:, rows, item_indices].swapaxes(0, 1),
            log_popularity=ensemble.log_popularity[item_indices].astype(np.float32),
            is_negative=mask[rows, item_indices] & is_first_occurrence,
        )

    return fold.holdout.map_batches(build_ranking_batch)


def _find_top_columns(scores: FloatArray, mask: BoolArray, k: int) -> IntArray:
    """Return each row's `k` top columns within `mask`, unordered; others if `mask` has too few."""
    k = min(k, scores.shape[1])
    return np.argpartition(np.where(mask, -scores, np.inf), k - 1)[:, :k]
