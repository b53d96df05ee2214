from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

from reviewsite.accounts.models import Member, Origin
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.core.commands import SiteCommand, parse_positive_int
from reviewsite.core.exceptions import InputError
from reviewsite.demo.models import Demo
from reviewsite.demo.services import SimulationConfig, add_simulated_reviews, import_demo_items
from reviewsite.reviews.models import Review


class Command(SiteCommand):
    help = "Add simulated members and reviews. An empty catalogue gets the demo's items first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        defaults = SimulationConfig()
        parser.add_argument("--catalogue", metavar="SLUG", help="all, if not given")
        parser.add_argument("--members", type=parse_positive_int, default=defaults.member_count)
        parser.add_argument(
            "--reviews-each", type=parse_positive_int, default=defaults.reviews_per_member
        )
        parser.add_argument("--text-share", type=_parse_fraction, default=defaults.text_share)
        parser.add_argument("--unrated-share", type=_parse_fraction, default=defaults.unrated_share)
        parser.add_argument("--seed", type=parse_positive_int, default=defaults.seed)

    def handle(self, *args: Any, **options: Any) -> None:
        slug = options["catalogue"]
        catalogues = [Catalogue.objects.get_by_slug(slug)] if slug else Catalogue.objects.all()
        _prepare_site()
        config = SimulationConfig(
            member_count=options["members"],
            reviews_per_member=options["reviews_each"],
            text_share=options["text_share"],
            unrated_share=options["unrated_share"],
            seed=options["seed"],
        )
        for catalogue in catalogues:
            if not catalogue.items.exists():
                import_demo_items(catalogue)
            created_count = add_simulated_reviews(catalogue, config)
            self.write_status(f"{catalogue}: {created_count:,} simulated reviews added.")


def _prepare_site() -> None:
    """Mark an empty site as a demo. Raise `InputError` if any other site has real reviews."""
    if Demo.objects.exists():
        return
    if Review.objects.exclude(member__origin=Origin.SIMULATED).exists():
        raise InputError(
            "This site holds real reviews, and simulated ones would skew them. "
            "Set DATA_DIR to another directory, and run `migrate` there first."
        )
    if not (Member.objects.exists() or Item.objects.exists()):
        Demo.objects.create()


def _parse_fraction(raw_value: str) -> float:
    with suppress(ValueError):
        if 0 <= (fraction := float(raw_value)) <= 1:
            return fraction
    raise ArgumentTypeError(f"expected a number between 0 and 1; got {raw_value!r}")
