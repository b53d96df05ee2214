"""The default dataset: simulated reviews of the demo's films, for measuring speed only."""

import csv
import shutil
from pathlib import Path

from benchmarks.temporary_site import PROJECT_ROOT
from reviewsite.demo.engine.records import CatalogueItem
from reviewsite.demo.engine.simulator import simulate_reviews

_MOVIES_PATH = PROJECT_ROOT / "reviewsite" / "demo" / "catalogues" / "movies.csv"


def write_simulated_dataset(output_directory: Path, member_count: int) -> None:
    output_directory.mkdir()
    shutil.copy(_MOVIES_PATH, output_directory / "items.csv")
    movies = list(csv.DictReader(_MOVIES_PATH.read_text("utf-8").splitlines()))
    items = [
        CatalogueItem(
            id=index,
            title=movie["title"],
            categories=(),
            attributes=(("director", movie["director"]),),
        )
        for index, movie in enumerate(movies)
    ]
    reviews = simulate_reviews(
        items,
        catalogue_slug="movies",
        star_step=0.5,
        member_count=member_count,
        reviews_per_member=30,
        text_share=0.25,
        unrated_share=0.08,
        seed=1,
    )
    with (output_directory / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["user", "item", "rating", "title", "text"])
        for review in reviews:
            item_id = movies[review.item_id]["item"]
            writer.writerow([review.member_index, item_id, review.stars, review.title, review.text])
