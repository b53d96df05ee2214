"""Loading database rows as the engine's input types."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from itertools import batched
from typing import NamedTuple

from reviewsite.catalogue.models import Catalogue, Item, ItemAttribute
from sentiment.dictionary_store import QUERY_BATCH_SIZE, compute_removal_delta, load_dictionary
from sentiment.engine.aspect_opinions import get_role_name
from sentiment.engine.corpus import Corpus, Document
from sentiment.engine.dictionary import DictionaryCounter
from sentiment.engine.reading.feature_keys import make_feature_key
from sentiment.engine.records import Subject, Term, TextAnalysis
from sentiment.models import Analysis
from sentiment.serialisation import decode_opinions, decode_terms


class DocumentBatch(NamedTuple):
    analysis_ids: list[int]
    """The `Analysis` row of each element of `documents`."""
    documents: list[Document]


def load_subjects(catalogue: Catalogue, item_ids: Collection[int]) -> dict[int | None, Subject]:
    """Return each item's `Subject`. Any other key gives one with only the catalogue's nouns."""
    item_nouns = catalogue.item_nouns
    subjects: dict[int | None, Subject] = defaultdict(lambda: Subject(item_nouns=item_nouns))
    for batch in batched(item_ids, QUERY_BATCH_SIZE):
        name_rows = ItemAttribute.objects.filter(
            item_id__in=batch, attribute__type__is_name=True
        ).values_list("item", "attribute__value", "attribute__type__slug")
        names_by_item = defaultdict(list)
        for item_id, name, type_slug in name_rows:
            names_by_item[item_id].append((name, type_slug))
        for item_id, title in Item.objects.filter(id__in=batch).values_list("id", "title"):
            subjects[item_id] = Subject(title, item_nouns, tuple(names_by_item[item_id]))
    return subjects


def build_corpus(
    catalogue: Catalogue, documents: Sequence[Document], delta: DictionaryCounter | None = None
) -> Corpus:
    """Return a corpus that uses the catalogue's stored dictionary, with `delta` added."""
    return Corpus(
        documents=documents,
        load_dictionary=partial(load_dictionary, catalogue.id, delta=delta),
        min_stars=catalogue.star_step,
        feature_weights=load_feature_weights(catalogue),
    )


def build_held_out_corpus(catalogue: Catalogue, documents: Sequence[Document]) -> Corpus:
    """Return a corpus whose dictionary excludes the stored analyses of the `documents`' reviews."""
    stored_analyses = Analysis.objects.filter(review_id__in=get_review_ids(documents))
    return build_corpus(catalogue, documents, compute_removal_delta(stored_analyses))


def get_review_ids(documents: Sequence[Document]) -> list[int]:
    return [document.review_id for document in documents if document.review_id is not None]


def load_feature_weights(catalogue: Catalogue) -> dict[str, float]:
    """Return the rules' weights by feature key. A weight on "cast" also applies to _CAST."""
    weights = {
        key: rule.weight
        for rule in catalogue.features.all()
        if rule.weight is not None
        for key in rule.keys
    }
    if not weights:
        return weights
    for type_slug in catalogue.attribute_types.values_list("slug", flat=True):
        role_key = make_feature_key(get_role_name(type_slug))
        if role_key in weights:
            generalised_feature = f"_{type_slug.upper().replace('-', '_')}"
            weights[generalised_feature] = weights[role_key]
    return weights


def load_document_batches(catalogue: Catalogue, batch_size: int) -> Iterator[DocumentBatch]:
    """Yield the catalogue's analysed, visible reviews, newest first, by keyset pagination."""
    analyses = Analysis.objects.filter(
        catalogue=catalogue, review__is_pending=False, review__is_hidden=False
    )
    rows = analyses.order_by("-review_id").values(
        "id",
        "terms",
        "opinions",
        "stated_share",
        "is_english",
        "review_id",
        "review__member_id",
        "review__item_id",
        "review__stars",
        "review__title",
        "review__text",
    )
    remaining_rows = rows
    while True:
        batch = DocumentBatch(analysis_ids=[], documents=[])
        intern_term = cache(Term)  # most terms recur, so interning saves hundreds of megabytes
        for row in remaining_rows[:batch_size].iterator():
            analysis = TextAnalysis(
                terms=decode_terms(row["terms"], intern_term),
                opinions=decode_opinions(row["opinions"]),
                stated_share=row["stated_share"],
                is_english=row["is_english"],
            )
            document = Document(
                title=row["review__title"],
                text=row["review__text"],
                analysis=analysis,
                review_id=row["review_id"],
                member_id=row["review__member_id"],
                item_id=row["review__item_id"],
                stars=row["review__stars"] if analysis.is_english else None,
            )
            batch.analysis_ids.append(row["id"])
            batch.documents.append(document)
        if not batch.documents:
            return
        yield batch
        remaining_rows = rows.filter(review_id__lt=batch.documents[-1].review_id)
