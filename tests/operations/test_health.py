import pytest
from django.db import OperationalError

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.queue.heartbeat import WORKER_LABELS, record_heartbeat

pytestmark = pytest.mark.django_db


def test_only_the_full_health_check_requires_heartbeats(client):
    assert client.get("/healthz").text == "ok"
    response = client.get("/healthz?all")
    assert response.status_code == 503
    assert "Timer: no heartbeat in the last 60 seconds." in response.text
    for worker_name in WORKER_LABELS:
        record_heartbeat(worker_name)
    assert client.get("/healthz?all").status_code == 200


def test_health_check_fails_without_the_database(client, monkeypatch):
    def raise_operational_error():
        raise OperationalError

    monkeypatch.setattr(Catalogue.objects, "exists", raise_operational_error)
    assert client.get("/healthz").status_code == 503
