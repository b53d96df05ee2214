"""A small simulated catalogue that is large enough for every experiment."""

from itertools import islice

from recommender.engine.aspect_mentions import ExtractionMethod
from recommender.evaluation.loaders import load_evaluation_data
from reviewsite.catalogue.services.item_import import upsert_items
from reviewsite.demo.services import CATALOGUE_DIRECTORY, SimulationConfig, add_simulated_reviews
from reviewsite.transfer.formats.native import read_items
from sentiment.services import analyse_pending_reviews

ITEM_COUNT = 70


def populate_catalogue(catalogue):
    drafts = islice(read_items(CATALOGUE_DIRECTORY / "movies.csv"), ITEM_COUNT)
    upsert_items(catalogue, "test", list(drafts))
    config = SimulationConfig(member_count=60, reviews_per_member=15, text_share=1)
    add_simulated_reviews(catalogue, config)
    analyse_pending_reviews()


def load_data_eagerly(catalogue):
    """Return `EvaluationData` with its lazy loaders cached, so that it outlives the rows."""
    data = load_evaluation_data(catalogue)
    data.load_documents()
    for method in ExtractionMethod:
        data.dataset.load_mentions(method)
    return data
