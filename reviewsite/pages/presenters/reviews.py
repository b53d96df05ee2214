"""Reviews as `partials/review.html` renders them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from reviewsite.listings.reviews import AnalysedReview, attach_analyses
from reviewsite.numeric.lru import LocalCache
from reviewsite.pages.fragments import render_fragment
from reviewsite.pages.markdown import render_highlights, render_markdown
from reviewsite.pages.presenters.cards import Card, CardLoader
from reviewsite.reviews.models import Review
from sentiment.engine.highlights import highlight_opinions

REVIEW_PAGE_SIZE = 10
_MAX_UNCOLLAPSED_LENGTH = 900
_LINE_LENGTH = 80
"""A line break counts as this many characters towards `_MAX_UNCOLLAPSED_LENGTH`."""

_body_cache = LocalCache[SafeString](500)


@dataclass(frozen=True)
class ReviewPresenter(AnalysedReview):
    card: Card | None = None
    """The reviewed item, on a page that is not about that item."""
    shared_feature_names: Sequence[str] = ()
    """Features that both this review and the reader's reviews mention."""

    @property
    def is_long(self) -> bool:
        text = self.review.text
        return len(text) + _LINE_LENGTH * text.count("\n") > _MAX_UNCOLLAPSED_LENGTH

    @property
    def title_html(self) -> SafeString:
        opinions = (opinion for opinion in self.opinions if opinion.raw_opinion.in_title)
        return render_highlights(highlight_opinions(self.review.title, opinions))

    @property
    def text_html(self) -> SafeString:
        opinions = (opinion for opinion in self.opinions if not opinion.raw_opinion.in_title)
        return render_markdown(highlight_opinions(self.review.text, opinions))


def build_review_presenters(
    reviews: Iterable[Review], card_loader: CardLoader | None = None
) -> list[ReviewPresenter]:
    """Wrap `reviews`. With a `card_loader`, each presenter also has its item's card."""
    return [
        ReviewPresenter(
            analysed.review,
            analysed.resolver,
            card=card_loader.add_card(analysed.review.item) if card_loader else None,
        )
        for analysed in attach_analyses(reviews)
    ]


def render_review_body(presenter: ReviewPresenter, is_expanded: bool) -> SafeString:
    """Render the title, text and analysis, which are the same for every reader, through a cache.

    A long text is collapsed unless `is_expanded`.
    """
    return _body_cache.get_or_compute(
        (presenter.cache_key, is_expanded),
        lambda: render_fragment(
            "partials/review_body.html",
            presenter=presenter,
            review=presenter.review,
            analysis=presenter.analysis,
            is_collapsed=presenter.is_long and not is_expanded,
        ),
    )
