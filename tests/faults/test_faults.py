"""Fault injection under load: no write is lost or counted twice, and requests keep succeeding."""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import pytest
import requests

from tests.faults.datasets import REVIEWS_PER_MEMBER, create_dataset_zip
from tests.faults.deployment import Deployment
from tests.faults.load_generator import LoadGenerator, create_http_client
from tests.servers import wait_until


def count_pending_reviews(deployment):
    return deployment.fetch_value("SELECT count(*) FROM reviews_review WHERE is_pending")


def count_imported_reviews(deployment, source):
    member_ids = f"SELECT id FROM accounts_member WHERE source = 'movies:{source}'"
    sql = f"SELECT count(*) FROM reviews_review WHERE member_id IN ({member_ids})"
    return deployment.fetch_value(sql)


def assert_consistent(deployment, load):
    wait_until(lambda: count_pending_reviews(deployment) == 0)
    assert load.failures == []
    assert load.list_lost_writes() == []
    assert deployment.run_shell_script("list_inconsistent_derived_data") == []
    assert deployment.execute_sql("SELECT error FROM recommender_stagefailure") == []


def assert_import_completes(deployment, upload_id, source, member_count, timeout_seconds=120):
    wait_until(lambda: deployment.get_upload_state(upload_id) != "writing", timeout_seconds)
    assert deployment.get_upload_state(upload_id) == "done"
    assert count_imported_reviews(deployment, source) == member_count * REVIEWS_PER_MEMBER


@pytest.fixture
def load(deployment):
    """Light load before, during and after the test, followed by the consistency checks."""
    with LoadGenerator(deployment, client_count=3, pause_seconds=0.3) as load:
        load.wait_for_saves(3)
        yield load
        load.wait_for_saves(3)
    assert_consistent(deployment, load)


def test_analysis_resumes_after_its_workers_are_killed(deployment, load):
    dataset_path = create_dataset_zip(deployment.directory, member_count=400, with_text=True)
    analysis_count_sql = "SELECT count(*) FROM sentiment_analysis"
    initial_count = deployment.fetch_value(analysis_count_sql)
    deployment.run_command("import_data", dataset_path, "--catalogue=movies", "--source=text")
    wait_until(lambda: deployment.fetch_value(analysis_count_sql) > initial_count + 200)
    deployment.kill_processes("reading")
    assert count_pending_reviews(deployment) > 200


def test_import_resumes_after_its_workers_are_killed(deployment, load):
    dataset_path = create_dataset_zip(deployment.directory, member_count=3000)
    upload_id = deployment.start_import(dataset_path, "killed")
    deployment.kill_processes("importing")
    assert 0 < count_imported_reviews(deployment, "killed") < 3000 * REVIEWS_PER_MEMBER
    assert_import_completes(deployment, upload_id, "killed", member_count=3000)


def test_large_import_updates_postgresql_planner_statistics(deployment):
    dataset_path = create_dataset_zip(deployment.directory, member_count=500)
    deployment.run_command("import_data", dataset_path, "--catalogue=movies", "--source=large")
    assert count_imported_reviews(deployment, "large") == 500 * REVIEWS_PER_MEMBER
    if "DATABASE_URL" in deployment.environment:
        analysed_table_count_sql = "SELECT count(last_analyze) FROM pg_stat_user_tables"
        wait_until(lambda: deployment.fetch_value(analysed_table_count_sql))


def test_training_restarts_after_its_workers_are_killed(deployment, load):
    last_run_sql = "SELECT max(id) FROM snapshots_trainingrun WHERE state = 'succeeded'"
    wait_until(lambda: not deployment.is_training())
    deployment.request_training()
    wait_until(deployment.is_training)
    deployment.kill_processes("training")
    assert deployment.is_training_requested()
    previous_run_id = deployment.fetch_value(last_run_sql)
    wait_until(lambda: not deployment.is_training_requested())
    assert deployment.fetch_value(last_run_sql) > previous_run_id


def test_posting_and_login_work_during_a_broker_outage(deployment, load):
    client = create_http_client(session_key="")
    with deployment.disable_broker():
        load.wait_for_saves(30)
        assert count_pending_reviews(deployment) > 0
        credentials = {"login": "client0", "password": "incorrect"}
        response = client.post(f"{deployment.sites[0].url}/accounts/login/", credentials)
        assert "not correct" in response.text


def test_import_resumes_after_a_database_crash(deployment):
    dataset_path = create_dataset_zip(deployment.directory, member_count=2000)
    with LoadGenerator(deployment, client_count=3, pause_seconds=0.1) as load:
        upload_id = deployment.start_import(dataset_path, "crashed")
        crash_time = time.monotonic()
        deployment.crash_database()
        recovery_time = time.monotonic()
        load.wait_for_saves(20)
        assert_import_completes(deployment, upload_id, "crashed", member_count=2000)
    # Only requests that overlapped the outage may fail.
    earliest_overlapping_start = crash_time - max(load.latencies)
    load.failures = [
        failure
        for failure in load.failures
        if not earliest_overlapping_start < failure.start_time < recovery_time
    ]
    assert_consistent(deployment, load)


@pytest.mark.parametrize("fault", ["delete", "corrupt"])
def test_models_are_retrained_after_all_their_files_are_lost(deployment, load, fault):
    wait_until(lambda: not deployment.is_training())
    damaged_paths = list(deployment.model_directory.iterdir())
    for path in damaged_paths:
        if fault == "delete":
            path.unlink()
        else:
            path.write_bytes(path.read_bytes()[::-1])
    for local_copy_directory in deployment.directory.glob("*/model-copies"):
        shutil.rmtree(local_copy_directory, ignore_errors=True)
    load.wait_for_saves(10)

    def has_new_model_file():
        sql = "SELECT file FROM snapshots_snapshot WHERE job = 'relate' ORDER BY id DESC"
        return deployment.model_directory / deployment.fetch_value(sql) not in damaged_paths

    wait_until(has_new_model_file)
    output = deployment.run_command("recommend", "--catalogue=movies", "--model=blend", "-n1")
    assert output.count("\n") > 100


def test_concurrent_edits_of_one_review_are_serialised(deployment, load):
    member_id, session_key = list(deployment.session_keys.items())[-1]
    item_id = deployment.fetch_value("SELECT max(id) FROM catalogue_item")
    texts_by_stars = {
        stars: [f"The {aspect} is good, take {index}." for index in range(25)]
        for stars, aspect in ((1, "cast"), (5, "plot"))
    }

    def post_edits(site, stars):
        client = create_http_client(session_key)
        payloads = (
            {"item": item_id, "stars": stars, "text": text} for text in texts_by_stars[stars]
        )
        url = f"{site.url}/api/v1/reviews/"
        return {client.post(url, json=payload).status_code for payload in payloads}

    sites = [deployment.sites[0], deployment.sites[-1]]
    with ThreadPoolExecutor(2) as executor:
        assert list(executor.map(post_edits, sites, texts_by_stars)) == [{200}, {200}]
    [(review_id, final_stars, final_text)] = deployment.execute_sql(
        "SELECT id, stars, text FROM reviews_review "
        f"WHERE member_id = {member_id} AND item_id = {item_id}"
    )
    assert final_text == texts_by_stars[final_stars][-1]
    revisions = deployment.execute_sql(
        f"SELECT text FROM reviews_revision WHERE review_id = {review_id}"
    )
    stored_texts = [final_text, *(text for (text,) in revisions)]
    assert sorted(stored_texts) == sorted(texts_by_stars[1] + texts_by_stars[5])


def test_backup_under_load_is_a_consistent_snapshot(deployment, load, tmp_path):
    restored = Deployment(tmp_path, serve_arguments={})
    restored.run_command("restore", deployment.run_command("backup", tmp_path).strip())
    restored.run_shell_script("drain_analysis_backlog")
    assert restored.run_shell_script("list_inconsistent_derived_data") == []


def test_sixteen_clients_for_a_minute_during_an_import_and_training(deployment):
    log_offset = deployment.log_path.stat().st_size
    dataset_path = create_dataset_zip(deployment.directory, member_count=10_000)
    upload_id = deployment.start_import(dataset_path, "busy")
    deployment.request_training()
    with LoadGenerator(deployment, client_count=16) as load:
        time.sleep(60)
    assert_import_completes(deployment, upload_id, "busy", 10_000, timeout_seconds=300)
    wait_until(lambda: not deployment.is_training_requested(), timeout_seconds=300)
    new_log_text = deployment.log_path.read_text()[log_offset:]
    assert not re.findall(r".*(?:ERROR|locked|deadlock).*", new_log_text)
    assert_consistent(deployment, load)
    print(
        f"{len(load.latencies)} requests: median {median(load.latencies):.2f} s, "
        f"99th percentile {quantiles(load.latencies, n=100)[-1]:.2f} s"
    )
    assert load.saved_count > 100


def test_all_workers_are_alive_after_the_faults(deployment):
    health_url = f"{deployment.sites[0].url}/healthz?all"
    assert wait_until(lambda: requests.get(health_url).text == "ok", timeout_seconds=30)
