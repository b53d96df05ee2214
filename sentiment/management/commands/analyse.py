import json
from argparse import ArgumentParser
from itertools import batched
from pathlib import Path
from typing import Any

from reviewsite.catalogue.external_ids import load_item_id_map, load_member_id_map
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.csv_reader import CSVReader
from reviewsite.core.db import bulk
from reviewsite.core.progress import create_progress_bar
from reviewsite.reviews.models import Review, validate_review_length
from reviewsite.snapshots.commands import ModelCommand
from sentiment.dictionary_store import QUERY_BATCH_SIZE
from sentiment.engine.corpus import RatingModel
from sentiment.engine.registry import DEFAULT_RATING_MODEL, RATING_MODELS
from sentiment.inference import ANALYSIS_JOB, ReviewInput, get_serving_model
from sentiment.previews import ReviewPreview, preview_reviews
from sentiment.training import fit_rating_model


class Command(ModelCommand):
    help = "Read texts without storing them. Prints a JSON line of stars and opinions for each row."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV: text, and optionally title, user, item")
        super().add_arguments(parser)
        parser.add_argument("--model", choices=RATING_MODELS, default=DEFAULT_RATING_MODEL)

    def run(self, catalogue: Catalogue, options: dict[str, Any]) -> None:
        reviews = _attach_review_ids(_read_reviews(options["file"], catalogue))
        model = self._load_model(catalogue, options["model"])
        with create_progress_bar("Reading", len(reviews), "reviews") as progress_bar:
            for preview in preview_reviews(catalogue, reviews, model):
                self.stdout.write(_format_json_line(preview))
                progress_bar.update()

    def _load_model(self, catalogue: Catalogue, model_name: str) -> RatingModel:
        if model_name == DEFAULT_RATING_MODEL:
            return get_serving_model(catalogue)
        model_class = RATING_MODELS[model_name].model_class
        return self.load_or_fit_model(
            catalogue, ANALYSIS_JOB, model_name, model_class, fit_rating_model
        )


def _read_reviews(path: Path, catalogue: Catalogue) -> list[ReviewInput]:
    reader = CSVReader(path, ["text"], keep_blank_rows=True)
    member_id_map = load_member_id_map(catalogue)
    item_id_map = load_item_id_map(catalogue)
    reviews = []
    for line_number, row in reader.read_rows():
        with reader.add_line_context(line_number):
            title = row.get("title", "")
            validate_review_length(title, row["text"])
            review = ReviewInput(
                title=title,
                text=row["text"],
                member_id=member_id_map.find_pk(row.get("user", "")),
                item_id=item_id_map.find_pk(row.get("item", "")),
            )
            reviews.append(review)
    return reviews


def _attach_review_ids(reviews: list[ReviewInput]) -> list[ReviewInput]:
    """Set `review_id` where the member has reviewed the item, so that its rating is withheld."""
    keys = {(review.member_id, review.item_id) for review in reviews}
    key_rows = [
        {"member_id": member_id, "item_id": item_id}
        for member_id, item_id in keys
        if member_id is not None and item_id is not None
    ]
    review_id_by_key: dict[tuple[int | None, int | None], int] = {}
    for batch in batched(bulk.select_ids(Review, key_rows), QUERY_BATCH_SIZE):
        rows = Review.objects.filter(id__in=batch).values_list("member_id", "item_id", "id")
        for member_id, item_id, review_id in rows:
            review_id_by_key[member_id, item_id] = review_id
    return [
        review._replace(review_id=review_id_by_key.get((review.member_id, review.item_id)))
        for review in reviews
    ]


def _format_json_line(preview: ReviewPreview) -> str:
    opinions = [
        {
            "feature": opinion.feature_text,
            "opinion": opinion.opinion_text,
            "polarity": opinion.polarity,
        }
        for opinion in preview.opinions
    ]
    return json.dumps(
        {"rating": preview.stars, "confidence": preview.confidence, "opinions": opinions}
    )
