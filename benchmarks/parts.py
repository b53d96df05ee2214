"""An ablation study of the default ranker and predictor, on a site's own data.

    DATA_DIR=... python -m benchmarks.parts movies

It prints Markdown table rows: each model in full, then without each component or kernel. The
ranker is scored by NDCG@10 on one held-out like per member: the last or, without dates, a random
one. The predictor is scored by RMSE on a held-out tenth of the ratings.
"""

import os
import sys
from collections.abc import Callable, Sequence

import django

from recommender.engine.predictors.kernels import KERNEL_NAMES
from recommender.engine.rankers.blend.config import COMPONENT_NAMES
from recommender.engine.registry import DEFAULT_MODEL_NAME, PREDICTOR_SPECS, RANKER_SPECS
from recommender.evaluation.holdout import hold_out_last_likes, hold_out_ratings
from recommender.evaluation.pipeline import evaluate_predictor, evaluate_ranker
from reviewsite.numeric.config import ModelSpec, Trainable
lazy from recommender.loaders.ratings import load_dataset
lazy from reviewsite.catalogue.models import Catalogue


def print_ablations[ModelT: Trainable](
    metric_name: str,
    spec: ModelSpec[ModelT],
    component_names: Sequence[str],
    evaluate: Callable[[ModelSpec[ModelT]], float],
) -> None:
    print(f"| {metric_name} | full model | {evaluate(spec):.4f} |", flush=True)
    for name in component_names:
        value = evaluate(spec.with_options(f"without={name}"))
        print(f"| {metric_name} | without `{name}` | {value:.4f} |", flush=True)


def main(catalogue_slug: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
    django.setup()
    dataset = load_dataset(Catalogue.objects.get_by_slug(catalogue_slug))
    like_holdout = hold_out_last_likes(dataset)
    print_ablations(
        "NDCG@10",
        RANKER_SPECS[DEFAULT_MODEL_NAME],
        COMPONENT_NAMES,
        lambda spec: evaluate_ranker(like_holdout, spec).scores["NDCG"].value,
    )
    rating_holdout = hold_out_ratings(dataset)
    print_ablations(
        "RMSE",
        PREDICTOR_SPECS[DEFAULT_MODEL_NAME],
        KERNEL_NAMES,
        lambda spec: evaluate_predictor(rating_holdout, spec).scores["RMSE"].value,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
