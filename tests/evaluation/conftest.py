from dataclasses import dataclass, field
from functools import cache

import pytest

from recommender.evaluation import text_splits
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.experiments import pref
from recommender.evaluation.holdout import Holdout
from recommender.evaluation.registry import EXPERIMENTS
from recommender.evaluation.results import ExperimentResult
from reviewsite.catalogue.models import Catalogue
from tests.evaluation.factories import load_data_eagerly, populate_catalogue
from tests.factories import rollback_database


@dataclass
class RecordedExperiment:
    result: ExperimentResult | None = None
    holdouts: list = field(default_factory=list)
    """Every `Holdout` on which a model was tested."""
    corpus_pairs: list = field(default_factory=list)
    """Every training corpus of `pref`, with its test corpus."""

    @property
    def tables(self):
        return {table.key: table for table in self.result.tables}


@pytest.fixture(scope="session")
def evaluation_data(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rollback_database():
        catalogue = Catalogue.objects.get(slug="movies")
        populate_catalogue(catalogue)
        return load_data_eagerly(catalogue)


@pytest.fixture(scope="session")
def get_experiment(evaluation_data):
    """Return a function that runs an experiment once, and returns its `RecordedExperiment`."""

    @cache
    def run_experiment(name):
        recording = RecordedExperiment()

        def record_holdouts(method):
            def wrapper(holdout, *args, **kwargs):
                recording.holdouts.append(holdout)
                return method(holdout, *args, **kwargs)

            return wrapper

        def record_test_corpus(documents, train_corpus):
            test_corpus = text_splits.build_test_corpus(documents, train_corpus)
            recording.corpus_pairs.append((train_corpus, test_corpus))
            return test_corpus

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Holdout, "predict_ratings", record_holdouts(Holdout.predict_ratings))
            patch.setattr(Holdout, "rank_test_members", record_holdouts(Holdout.rank_test_members))
            patch.setattr(pref, "build_test_corpus", record_test_corpus)
            config = ExperimentConfig(split_count=2, attribute_slugs=["director"])
            recording.result = EXPERIMENTS[name].run(evaluation_data, config)
        return recording

    return run_experiment
