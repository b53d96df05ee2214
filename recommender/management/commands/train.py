from argparse import ArgumentParser
from typing import Any

from recommender.services.training import ALL_MODEL_NAMES, acquire_training_lock, train_catalogue
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.commands import SiteCommand
from sentiment.services import analyse_pending_reviews


class Command(SiteCommand):
    help = "Read pending reviews, then train. It needs no running worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--catalogue", metavar="SLUG", help="all that have items, if not given")
        parser.add_argument(
            "--model", choices=ALL_MODEL_NAMES, help="also train the models of this name"
        )
        parser.add_argument("--options", default="", help='for that model: "longest_body=2"')

    def handle(self, *args: Any, **options: Any) -> None:
        catalogues = _get_catalogues(options["catalogue"])
        analyse_pending_reviews()
        for catalogue in catalogues:
            with acquire_training_lock(catalogue, wait=False) as acquired:
                if not acquired:
                    self.write_status(
                        f"Waiting for the training of {catalogue.slug} that is under way."
                    )
                train_catalogue(catalogue, options["model"], options["options"])
        slugs = ", ".join(catalogue.slug for catalogue in catalogues)
        self.write_status(f"Trained: {slugs or 'nothing, since no catalogue has items'}.")


def _get_catalogues(slug: str | None) -> list[Catalogue]:
    if slug:
        return [Catalogue.objects.get_by_slug(slug)]
    return [catalogue for catalogue in Catalogue.objects.all() if catalogue.items.exists()]
