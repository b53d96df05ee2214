"""Signing up, logging in, and creating the first staff account."""

import pytest

from reviewsite.accounts.bootstrap import build_first_staff_path
from reviewsite.accounts.models import Member
from tests.factories import create_member

PASSWORD = "a long and odd phrase"
SIGNUP_DATA = {"username": "Owner", "password1": PASSWORD, "password2": PASSWORD}

pytestmark = pytest.mark.django_db


def test_signup_requires_no_email_and_grants_no_privileges(client):
    assert "Sign out" in client.post("/accounts/signup/", SIGNUP_DATA, follow=True).text
    assert not Member.objects.get().is_staff


def test_signup_rejects_the_username_format_of_imported_members(client):
    client.post("/accounts/signup/", SIGNUP_DATA | {"username": "movies:import:1"})
    assert not Member.objects.exists()


def test_login_is_case_insensitive(client):
    create_member("Owner", password=PASSWORD)
    assert client.post("/accounts/login/", {"login": "OWNER", "password": PASSWORD}).url == "/"


def test_first_staff_link_works_once(client):
    path = build_first_staff_path()
    client.post(path, SIGNUP_DATA)
    assert Member.objects.get(username="owner").is_superuser
    assert client.get("/admin/").status_code == 200
    assert client.post(path, SIGNUP_DATA | {"username": "second"}).status_code == 404
    assert build_first_staff_path() is None


def test_first_staff_link_requires_a_valid_signature(client):
    assert client.post("/accounts/first/staff:1:guess/", SIGNUP_DATA).status_code == 404


def test_closed_signup_is_rejected_and_not_linked(client, settings):
    settings.SIGNUP = "closed"
    client.post("/accounts/signup/", SIGNUP_DATA)
    assert not Member.objects.exists()
    assert "/accounts/signup/" not in client.get("/accounts/login/").text


def test_approval_mode_blocks_and_hides_a_member_until_approved(client, admin_client, settings):
    settings.SIGNUP = "approval"
    credentials = {"login": "owner", "password": PASSWORD}
    for path, data in (("/accounts/signup/", SIGNUP_DATA), ("/accounts/login/", credentials)):
        assert "approve" in client.post(path, data, follow=True).text
        assert client.get("/taste/").status_code == 302
    applicant = Member.objects.get(username="owner")
    assert client.get(applicant.get_absolute_url()).status_code == 404

    admin_client.post(
        "/admin/accounts/member/", {"action": "let_in", "_selected_action": applicant.id}
    )
    client.post("/accounts/login/", credentials)
    assert client.get("/taste/").status_code == 200


def test_password_reset_without_email_refers_the_member_to_staff(client):
    assert "ask its staff" in client.get("/accounts/password/reset/").text


def test_concurrent_duplicate_signup_redirects_to_login(client, monkeypatch):
    def create_conflicting_member(member, password):
        Member.objects.create(username=member.username)

    monkeypatch.setattr(Member, "set_password", create_conflicting_member)
    assert client.post("/accounts/signup/", SIGNUP_DATA).url == "/accounts/login/"
