from contextlib import ExitStack

import pytest

from tests.faults.datasets import create_dataset_zip
from tests.faults.deployment import MultiMachineDeployment, SingleMachineDeployment
from tests.servers import RedisServer, wait_until


@pytest.fixture(scope="package", params=["single-machine", "multi-machine"])
def deployment(request, tmp_path_factory):
    """A running site with trained models, and 16 logged-in members."""
    directory = tmp_path_factory.mktemp("faults")
    with ExitStack() as stack:
        if request.param == "single-machine":
            deployment = SingleMachineDeployment(directory)
        else:
            postgres = request.getfixturevalue("postgres")
            redis = stack.enter_context(RedisServer())
            deployment = MultiMachineDeployment(directory, postgres, redis)
        dataset_path = create_dataset_zip(directory, member_count=100, with_text=True)
        deployment.run_command("migrate")
        deployment.run_command("import_data", dataset_path, "--catalogue=movies")
        deployment.create_sessions(16)
        stack.enter_context(deployment)
        validated_count_sql = "SELECT count(validated_at) FROM recommender_trainingstate"
        wait_until(lambda: deployment.fetch_value(validated_count_sql))
        yield deployment
