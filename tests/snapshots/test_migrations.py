import json

import pytest

from tests.commands import check_manage_py

SCRIPT = "from tests.snapshots.migration_script import migrate_released_rows as run; run()"


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_released_snapshots_and_failures_are_migrated(database, tmp_path, request):
    environment = {}
    if database == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").create_database()
    output = check_manage_py(tmp_path, "shell", "-v0", "-c", SCRIPT, **environment)
    rows = json.loads(output)
    assert rows["runs"] == [
        {
            "catalogue": "movies",
            "state": "succeeded",
            "start_hour": 0,
            "seconds": 5,
            "data_version": 100,
            "selections": [],
            "files": ["a", "b"],
        },
        {
            "catalogue": "movies",
            "state": "succeeded",
            "start_hour": 1,
            "seconds": 5,
            "data_version": 120,
            "selections": ["far longest_body=2"],
            "files": ["c", "d", "folded-in"],
        },
        {
            "catalogue": "movies",
            "state": "interrupted",
            "start_hour": 2,
            "seconds": None,
            "data_version": 130,
            "selections": ["far longest_body=2"],
            "files": ["unfinished"],
        },
        {
            "catalogue": "attractions",
            "state": "succeeded",
            "start_hour": 0,
            "seconds": 5,
            "data_version": 7,
            "selections": [],
            "files": ["e"],
        },
    ]
    assert rows["format_versions"] == [1]
    assert rows["failures"] == [["validation", "Measuring the models failed, with MemoryError()"]]
    assert rows["is_paused"]
    assert rows["validation"] == [[], 0]
