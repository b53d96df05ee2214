import pytest

from tests.staff.client import create_staff_client


@pytest.fixture
def curator(db):
    """A client that is signed in as a member of the Curator group."""
    return create_staff_client("Curator")


@pytest.fixture
def moderator(db):
    """A client that is signed in as a member of the Moderator group."""
    return create_staff_client("Moderator")
