"""A site with data for every page, for the tests that visit them all."""

from urllib.parse import quote

from recommender.services.feedback import set_dismissed, set_interests
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.services.proposals import create_proposal
from reviewsite.reviews.services.feedback import set_helpful_vote
from reviewsite.reviews.services.watchlist import set_watchlisted
from reviewsite.transfer.models import UploadEntry
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review

MISSING_PAGE_URL = "/no/such/page/"


class SampleSite:
    """Every text field contains `text`. `reader` is the member who visits the private pages."""

    def __init__(self, catalogue, reader, text):
        self.catalogue = catalogue
        self.reader = reader
        self.text = text
        self.row_count = 0
        self.author = create_member(text)
        self.item = self.add_item(text)
        self.reader_review = self.add_review(self.item, reader)
        self.author_review = self.add_review(self.item, self.author)
        set_interests(reader, catalogue.categories.all())
        self.upload = reader.uploads.create(name=text, state="preview")

    def add_item(self, title, director=None):
        text = self.text
        year = 1900 + 10 * (self.row_count % 12)
        fields = {"description": text, "year": year, "imdb_id": text[:20]}
        attributes = {"director": [text, director or text], "city": [text], text[:40]: [text]}
        return create_item(self.catalogue, title, [text, f"{text} > {title}"], fields, **attributes)

    def add_review(self, item, member, suffix=""):
        text = f"The music is great. The plot is dull. {self.text} is great {self.text}{suffix}"
        return create_review(item, 5, text, member, title=f"Great {self.text}")

    def add_rows(self, row_count):
        """Lengthen every list on the site by at least `row_count` rows."""
        for _ in range(row_count):
            self.row_count += 1
            name = f"{self.text} {self.row_count}"
            rated, watchlisted, dismissed = (self.add_item(name + suffix, name) for suffix in "abc")
            set_helpful_vote(self.reader, self.add_review(self.item, create_member(name)), True)
            self.add_review(self.item, self.reader, suffix=name)  # adds a revision
            self.add_review(rated, self.reader)
            self.add_review(rated, self.author)
            self.add_review(watchlisted, self.author)
            set_watchlisted(self.reader, watchlisted, True)
            set_dismissed(self.reader, dismissed, True)
            draft = ItemDraft("", {"title": name})
            self.upload.entries.create(
                action=UploadEntry.Action.ASK,
                initial_action=UploadEntry.Action.ASK,
                is_on_watchlist=False,
                candidate_ids=[rated.id],
                item_data=draft.to_json(),
                review_data=[[4, "", name, None, None]],
            )
            create_proposal(self.reader, self.catalogue, draft)
        analyse_pending_reviews()

    def list_urls(self):
        item_url = self.item.get_absolute_url()
        author_url = self.author.get_absolute_url()
        query_string = f"?q={quote(self.text)}"
        return [
            "/",
            "/movies/",
            "/movies/?sort=you",
            "/for-you/movies/",
            "/taste/",
            "/to-see/",
            "/welcome/",
            "/welcome/rate/",
            "/settings/",
            "/settings/delete/",
            "/settings/tokens/",
            "/settings/data/",
            f"/settings/data/{self.upload.id}/",
            MISSING_PAGE_URL,
            "/robots.txt",
            "/sitemap.xml",
            "/sitemap-items.xml",
            "/sitemap-names.xml",
            "/sitemap-categories.xml",
            "/propose/movies/",
            f"/propose/movies/{query_string}",
            f"/search/{query_string}",
            "/search/?q=odd&in=reviews",
            f"/search/suggest/{query_string}",
            self.item.categories.first().get_absolute_url(),
            *(link.attribute.get_absolute_url() for link in self.item.item_attributes.all()),
            item_url,
            f"{item_url}?feature=music&stars=5&sort=lowest",
            f"{item_url}feed/",
            f"{item_url}review/",
            f"{item_url}review/delete/",
            f"{item_url}cover.svg",
            f"{item_url}opinions/?feature=music",
            author_url,
            f"{author_url}ratings/",
            f"{author_url}feed/",
            f"/reviews/{self.reader_review.id}/",
            f"/reviews/{self.reader_review.id}/read/?with_item",
            f"/reviews/{self.author_review.id}/report/",
        ]
