from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

import numpy as np

from recommender.engine.dataset import Interactions, ItemIndex
from recommender.engine.protocols import Ranker, Scorer
from recommender.engine.top_k import rank_items
from recommender.loaders.items import load_item_ids
from recommender.loaders.ratings import (
    build_interactions,
    load_dataset,
    load_reviews_and_dismissals,
)
from recommender.model_types import RANKER
from recommender.selectors import filter_recommendable
from recommender.serving import ServingModels
from reviewsite.accounts.models import Member
from reviewsite.catalogue.external_ids import load_item_id_map, load_member_id_map
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.commands import parse_positive_int
from reviewsite.core.progress import create_progress_bar
from reviewsite.snapshots.commands import ModelCommand


class Command(ModelCommand):
    help = "Print every member's suggestions as CSV: user, item, rank, score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--model", choices=RANKER.specs, help="the site's, if not given")
        parser.add_argument(
            "-n", type=parse_positive_int, default=10, help="suggestions for each member"
        )
        parser.add_argument("--new-only", action="store_true", help="items nobody has reviewed")

    def run(self, catalogue: Catalogue, options: dict[str, Any]) -> None:
        ranker = self._get_ranker(catalogue, options["model"])
        member_cells = load_member_id_map(catalogue).to_csv_cells()
        item_cells = load_item_id_map(catalogue).to_csv_cells()
        interactions = _load_interactions(catalogue, member_cells.keys(), ranker.items)
        recommendable_items = filter_recommendable(catalogue.items.all(), options["new_only"])
        is_allowed = np.isin(ranker.items.ids, load_item_ids(recommendable_items))
        rankings = rank_items(ranker, interactions, is_allowed, options["n"])
        writer = self.create_csv_writer(["user", "item", "rank", "score"])
        with create_progress_bar("Suggesting", len(member_cells), "members") as progress_bar:
            for member_cell, (item_ids, scores) in zip(
                member_cells.values(), rankings, strict=True
            ):
                scored_items = zip(item_ids.tolist(), scores.tolist(), strict=True)
                writer.writerows(
                    (member_cell, item_cells[item_id], rank, f"{score:.6g}")
                    for rank, (item_id, score) in enumerate(scored_items, 1)
                )
                progress_bar.update()

    def _get_ranker(self, catalogue: Catalogue, name: str | None) -> Scorer:
        if name is None:
            return ServingModels(catalogue).ranker
        model_class = RANKER.get_spec(name).model_class
        return self.load_or_fit_model(catalogue, RANKER.job, name, model_class, _fit_ranker)


def _fit_ranker(catalogue: Catalogue, name: str) -> Ranker:
    return RANKER.get_spec(name).fit(load_dataset(catalogue))


def _load_interactions(
    catalogue: Catalogue, member_ids: Iterable[int], items: ItemIndex
) -> Interactions:
    last_logins = dict(Member.objects.exclude(last_login=None).values_list("id", "last_login"))
    return build_interactions(
        load_reviews_and_dismissals(item__catalogue=catalogue),
        {member_id: last_logins.get(member_id) for member_id in member_ids},
        items,
    )
