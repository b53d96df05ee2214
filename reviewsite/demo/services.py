"""Importing the demo's items, and saving simulated members and reviews."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import batched
from pathlib import Path

from django.utils import timezone

from reviewsite.accounts.models import Origin
from reviewsite.accounts.services import get_or_create_source_members
from reviewsite.catalogue.models import Catalogue, Category, Item, ItemAttribute
from reviewsite.core.progress import create_progress_bar
from reviewsite.demo.engine.records import CatalogueItem, SimulatedReview
from reviewsite.demo.engine.simulator import simulate_reviews
from reviewsite.reviews.services.reviews import save_reviews
from reviewsite.reviews.updates import ReviewUpdate
from reviewsite.transfer.formats.native import read_items
from reviewsite.transfer.formats.records import SourceDataset
from reviewsite.transfer.importers.dataset import DatasetImporter

CATALOGUE_DIRECTORY = Path(__file__).with_name("catalogues")

_SAVE_BATCH_SIZE = 10_000


@dataclass(frozen=True, kw_only=True)
class SimulationConfig:
    """The demo's defaults for the arguments of `simulate_reviews`, which describes them."""

    member_count: int = 400
    reviews_per_member: int = 30
    text_share: float = 0.25
    unrated_share: float = 0.08
    seed: int = 1


def import_demo_items(catalogue: Catalogue) -> None:
    """Import the bundled CSV file that is named after the catalogue's slug, if there is one."""
    path = CATALOGUE_DIRECTORY / f"{catalogue.slug}.csv"
    if not path.exists():
        return
    dataset = SourceDataset(
        format_label="The demo", source="demo", read_items=partial(read_items, path)
    )
    importer = DatasetImporter(dataset, catalogue, source=dataset.source)
    importer.validate()
    importer.write()


def add_simulated_reviews(catalogue: Catalogue, config: SimulationConfig) -> int:
    """Return the number of reviews created. A second call with the same `config` creates none."""
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    reviews = simulate_reviews(
        _load_items(catalogue),
        catalogue_slug=catalogue.slug,
        star_step=catalogue.star_step,
        member_count=config.member_count,
        reviews_per_member=config.reviews_per_member,
        text_share=config.text_share,
        unrated_share=config.unrated_share,
        seed=config.seed,
    )
    source = f"{catalogue.slug}:simulated"
    description = f"Simulating {catalogue.slug}"
    created_count = 0
    with create_progress_bar(description, config.member_count, "members") as progress_bar:
        for batch in batched(reviews, _SAVE_BATCH_SIZE):
            source_ids = {
                review.member_index: f"s{config.seed}-{review.member_index + 1}" for review in batch
            }
            member_ids = get_or_create_source_members(source, source_ids.values(), Origin.SIMULATED)
            updates = [
                _build_review_update(review, member_ids[source_ids[review.member_index]], today)
                for review in batch
            ]
            created_count += save_reviews(updates).created
            progress_bar.update(batch[-1].member_index + 1 - progress_bar.n)
    return created_count


def _build_review_update(review: SimulatedReview, member_id: int, today: datetime) -> ReviewUpdate:
    return ReviewUpdate(
        member_id=member_id,
        item_id=review.item_id,
        stars=review.stars,
        title=review.title,
        text=review.text,
        date=today - timedelta(days=review.days_ago),
    )


def _load_items(catalogue: Catalogue) -> list[CatalogueItem]:
    lineages = Category.get_lineages(catalogue)
    category_links = Item.categories.through.objects.filter(item__catalogue=catalogue)
    categories_by_item: dict[int, list[str]] = defaultdict(list)
    for item_id, category_id in category_links.order_by("id").values_list("item_id", "category_id"):
        categories_by_item[item_id] += map(str, lineages.get(category_id, ()))

    attribute_rows = ItemAttribute.objects.filter(item__catalogue=catalogue).values_list(
        "item", "attribute__type__slug", "attribute__value"
    )
    attributes_by_item = defaultdict(list)
    for item_id, type_slug, value in attribute_rows:
        attributes_by_item[item_id].append((type_slug, value))

    return [
        CatalogueItem(
            id=item_id,
            title=title,
            categories=tuple(dict.fromkeys(categories_by_item[item_id])),
            attributes=tuple(attributes_by_item[item_id]),
        )
        for item_id, title in catalogue.items.published().values_list("id", "title")
    ]
