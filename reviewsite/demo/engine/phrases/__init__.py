"""The phrases of simulated reviews. They evaluate the item, and never name a person."""

from reviewsite.demo.engine.phrases.attractions import ATTRACTION_PHRASES
from reviewsite.demo.engine.phrases.movies import MOVIE_PHRASES
from reviewsite.demo.engine.phrases.neutral import NEUTRAL_PHRASES
from reviewsite.demo.engine.phrases.phrase_set import PhraseSet

_PHRASE_SETS_BY_SLUG = {"movies": MOVIE_PHRASES, "attractions": ATTRACTION_PHRASES}


def get_phrase_set(catalogue_slug: str) -> PhraseSet:
    """Return the catalogue's phrases, or domain-neutral ones if it has none."""
    return _PHRASE_SETS_BY_SLUG.get(catalogue_slug, NEUTRAL_PHRASES)
