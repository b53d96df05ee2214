"""Functions that the backup tests run inside a separate site, through `manage.py shell`."""

from django.contrib.auth.models import Group
from django.core.files.base import ContentFile

from reviewsite.accounts.api_tokens import issue_token
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.search.query import search_items
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.feedback import set_helpful_vote
from reviewsite.transfer.services import create_upload
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review, create_two_genre_ratings


def populate_site():
    """Create rows in most tables, with a picture, an upload, and text that needs escaping."""
    item = create_two_genre_ratings(Catalogue.objects.get(slug="movies"))["Western 1"]
    item.picture.save("a.jpg", ContentFile(b"pixels"))
    author = create_member("zoë", password="a long and lonely road")
    author.groups.add(Group.objects.first())
    for text in ("First words", 'The "music" is superb.\r\n\\N \u2028 🎬 %s'):
        set_helpful_vote(create_member(), create_review(item, 4.5, text, author), True)
    issue_token(author, "script")
    create_upload(author, ContentFile(b"rows", "history.csv"))
    analyse_pending_reviews()


def exercise_restored_site():
    """Insert rows, to test the sequences. Then print what the indexes and the storage return."""
    restored_item = Item.objects.get(title="Western 1")
    new_item = create_item(restored_item.catalogue, "Shane", ["Western > Late"])
    create_review(new_item, 3, "Fine music.", create_member("late"))
    print(
        Review.objects.matching("music").count(),
        len(search_items("western").item_ids),
        restored_item.picture.read(),
    )
