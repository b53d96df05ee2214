"""Seeding an empty site with the demo's items, reviews, accounts and trained models."""

import secrets

from django.conf import settings

from recommender.services.training import train_catalogue, train_thesis_rankers
from reviewsite.accounts.models import Member, Origin
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.core.exceptions import InputError
from reviewsite.demo.models import Demo
from reviewsite.demo.services import SimulationConfig, add_simulated_reviews, import_demo_items
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import save_reviews
from reviewsite.reviews.updates import ReviewUpdate
from sentiment.services import analyse_pending_reviews

MEMBER_USERNAME = "demo"
STAFF_USERNAME = "staff"

_COPIED_RATING_COUNT = 10
_COPIED_TEXT_REVIEW_COUNT = 8


def seed_demo(config: SimulationConfig | None = None) -> None:
    """Seed the site, unless that is done. Every step is idempotent, so it is safe to interrupt."""
    demo = Demo.objects.first() or _mark_empty_site_as_demo()
    if demo.is_seeded:
        return
    catalogues = Catalogue.objects.all()
    member = _get_or_create_account(MEMBER_USERNAME)
    for catalogue in catalogues:
        import_demo_items(catalogue)
        add_simulated_reviews(catalogue, config or SimulationConfig())
        _copy_simulated_reviews(catalogue, member)
    analyse_pending_reviews()
    for catalogue in catalogues:
        train_catalogue(catalogue)
        train_thesis_rankers(catalogue)
    Demo.objects.update(is_seeded=True)


def reset_demo_passwords() -> list[tuple[str, str]]:
    """Give the demo's two accounts random passwords, and return (username, password) pairs."""
    credentials = []
    for username in (MEMBER_USERNAME, STAFF_USERNAME):
        password = secrets.token_hex(6)
        account = _get_or_create_account(username)
        account.set_password(password)
        account.save(update_fields=["password"])
        credentials.append((username, password))
    return credentials


def _mark_empty_site_as_demo() -> Demo:
    if Member.objects.exists() or Item.objects.exists():
        raise InputError(
            f"The site in {settings.DATA_DIR} holds real data, so it cannot become the demo. "
            "Omit --demo, or unset DATA_DIR and DATABASE_URL."
        )
    return Demo.objects.create()


def _get_or_create_account(username: str) -> Member:
    is_staff = username == STAFF_USERNAME
    account, _ = Member.objects.get_or_create(
        username=username,
        defaults={"is_staff": is_staff, "is_superuser": is_staff, "origin": Origin.SIMULATED},
    )
    return account


def _copy_simulated_reviews(catalogue: Catalogue, member: Member) -> None:
    """Copy one simulated member's highest ratings to `member`, to personalise their pages."""
    rated = Review.objects.filter(item__catalogue=catalogue).exclude(stars=None).order_by("id")
    source_member = rated.filter(stars=5).values("member")[:1]
    source_reviews = rated.filter(member__in=source_member).order_by("-stars", "id")
    top_ratings = source_reviews[:_COPIED_RATING_COUNT]
    top_text_reviews = source_reviews.with_text()[:_COPIED_TEXT_REVIEW_COUNT]
    updates = [
        ReviewUpdate(
            member_id=member.id,
            item_id=review.item_id,
            stars=review.stars,
            title=review.title,
            text=review.text,
            date=review.written_at,
        )
        for review in dict.fromkeys([*top_ratings, *top_text_reviews])
    ]
    save_reviews(updates)
