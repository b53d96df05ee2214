"""Field names are keys in model files, so a change to them needs a new format version.

After incrementing `FORMAT_VERSION`, run this test once with RECORD_MODEL_SCHEMAS=1. It writes the
record of the new version, and never overwrites an existing one.
"""

import json
import os
from pathlib import Path

from recommender.model_types import MODEL_TYPES_BY_JOB
from recommender.services.training import get_serving_specs
from reviewsite.snapshots.file_format import FORMAT_VERSION
from reviewsite.snapshots.serialisation import get_model_schema
from sentiment.engine.registry import RATING_MODELS
from sentiment.inference import ANALYSIS_JOB
from sentiment.training import PUBLISHED_MODEL_CLASSES

RECORD_PATH = Path(__file__).with_name(f"model_schemas_v{FORMAT_VERSION}.json")


def get_publishable_model_classes():
    """Return the class of every model that can be published, by job and name."""
    specs = {(ANALYSIS_JOB, name): spec for name, spec in RATING_MODELS.items()}
    specs |= get_serving_specs({})
    for job, model_type in MODEL_TYPES_BY_JOB.items():
        specs |= {(job, name): spec for name, spec in model_type.specs.items()}
    return {key: spec.model_class for key, spec in specs.items()} | dict(PUBLISHED_MODEL_CLASSES)


def test_model_schemas_match_the_record_of_this_format_version():
    schemas = {
        f"{job}/{name}": get_model_schema(model_class)
        for (job, name), model_class in get_publishable_model_classes().items()
    }
    if os.environ.get("RECORD_MODEL_SCHEMAS") and not RECORD_PATH.exists():
        RECORD_PATH.write_text(json.dumps(schemas, indent=2, sort_keys=True) + "\n")
    assert schemas == json.loads(RECORD_PATH.read_text()), (
        "The keys of a model file changed. Increment FORMAT_VERSION in file_format.py."
    )
