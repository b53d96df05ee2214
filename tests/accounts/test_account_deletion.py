import pytest
from django.core.files.storage import storages

from recommender.services.scheduling import is_training_due
from recommender.services.training import train_catalogue
from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Attribute, Item
from reviewsite.catalogue.services.proposals import create_proposal
from reviewsite.reviews.models import Report, Review, Revision
from reviewsite.reviews.services.account_deletion import delete_member
from reviewsite.reviews.services.feedback import report_review, set_helpful_vote
from reviewsite.reviews.services.reviews import delete_reviews
from reviewsite.reviews.services.watchlist import set_watchlisted
from reviewsite.snapshots.models import Snapshot
from sentiment.models import Analysis, WordCount
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review
from tests.snapshots.factories import backdate_training_runs

DELETION_PATH = "/settings/delete/"
PASSWORD = "a long and odd phrase"


@pytest.fixture
def member(db, client):
    """A member who has a password, and is logged in to `client`."""
    member = create_member("leaver", password=PASSWORD)
    client.force_login(member)
    return member


def test_deletion_requires_the_password(client, member):
    assert client.post(DELETION_PATH, {"password": "a guess"}).context["form"].errors
    assert Member.objects.exists()


def test_the_only_superuser_cannot_be_deleted(client, member):
    Member.objects.update(is_superuser=True)
    assert "only account" in client.post(DELETION_PATH, {"password": PASSWORD}).text
    assert Member.objects.exists()


def test_deletion_removes_the_member_from_totals_dictionary_and_models(
    client, member, movie_catalogue
):
    item = create_item(movie_catalogue, "Fargo")
    other_review = create_review(item, 2, "The plot is dull.")
    create_review(item, 5, "First words.", member)
    member_review = create_review(item, 5, "The acting is superb.", member)
    set_helpful_vote(member, other_review, True)
    set_helpful_vote(other_review.member, member_review, True)
    report_review(member, other_review, "spam")
    set_watchlisted(member, item, True)
    draft = ItemDraft("", {"title": "Heat"}, attributes={"director": ["Me"]})
    create_proposal(member, movie_catalogue, draft)
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    old_file_names = set(Snapshot.objects.values_list("file", flat=True))

    assert "is deleted" in client.post(DELETION_PATH, {"password": PASSWORD}, follow=True).text
    assert list(Member.objects.all()) == [other_review.member]
    assert Review.objects.get().helpful_count == 0
    assert Item.objects.get().rating_count == 1
    assert Item.objects.get().star_points == 20_000
    assert Revision.objects.count() == Report.objects.count() == Attribute.objects.count() == 0

    analyse_pending_reviews()
    assert list(WordCount.objects.values_list("word", flat=True)) == ["dull"]
    assert Analysis.objects.count() == 1

    backdate_training_runs(30)
    assert is_training_due(movie_catalogue)
    train_catalogue(movie_catalogue)
    assert not any(storages["models"].exists(name) for name in old_file_names)
    assert not is_training_due(movie_catalogue)


def test_old_models_are_purged_if_reviews_go_first_and_deletion_runs_twice(member, movie_catalogue):
    create_review(create_item(movie_catalogue, "Fargo"), 5, member=member)
    train_catalogue(movie_catalogue)
    old_snapshot_ids = list(Snapshot.objects.values_list("id", flat=True))
    delete_reviews(member.reviews.all())
    for instance in (Member.objects.get(), Member.objects.get()):
        delete_member(instance)
    train_catalogue(movie_catalogue)
    assert not Snapshot.objects.filter(id__in=old_snapshot_ids).exists()
