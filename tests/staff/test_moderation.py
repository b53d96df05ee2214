import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from recommender.services.training import train_catalogue
from recommender.serving import ServingModels
from recommender.tasks import run_training_stages
from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.services.proposals import create_proposal
from reviewsite.reviews.models import Report, Review
from reviewsite.reviews.services.account_deletion import delete_member
from reviewsite.reviews.services.feedback import report_review, set_helpful_vote
from sentiment.models import WordCount
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review
from tests.snapshots.factories import backdate_training_runs
from tests.staff.client import run_admin_action

NEW_PASSWORD = "another odd phrase"


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


def list_open_reports(client):
    return list(client.get("/admin/reviews/report/").context["cl"].result_list)


def issue_reset_link(client, member):
    return run_admin_action(client, "reset_link", member).context["link"]


def is_reset_link_rejected(link):
    return "no longer works" in Client().get(link, follow=True).text


def test_hiding_and_dismissing_settle_every_report_of_a_review(item, moderator):
    spam = create_review(item, 5, "Buy pills.")
    fair_review = create_review(item, 1, "Dull.")
    for review in (spam, spam, fair_review):
        report_review(create_member(), review, "spam")
    [report_queue, *_] = moderator.get("/admin/").context["queues"]
    assert report_queue.count == len(list_open_reports(moderator)) == 3

    run_admin_action(moderator, "hide", list_open_reports(moderator)[0])
    run_admin_action(moderator, "dismiss", *list_open_reports(moderator))
    assert list_open_reports(moderator) == []
    assert list(Review.objects.not_hidden()) == [fair_review]

    run_admin_action(moderator, "restore", spam, query="?state=hidden")
    assert Item.objects.get().rating_count == 2
    messages = LogEntry.objects.order_by("id").values_list("change_message", flat=True)
    assert list(messages) == ["Hidden, after a report.", "Dismissed.", "Restored."]


def test_report_row_shows_the_review_and_then_the_decision(item, moderator):
    report_review(create_member(), create_review(item, 1, "Dull."), "other", "Too short")
    page = moderator.get("/admin/reviews/report/").text
    for expected_html in ("<p>Dull.</p>", "<p>Too short</p>", 'form="do-dismiss"'):
        assert expected_html in page
    run_admin_action(moderator, "dismiss", Report.objects.get())
    assert "Left up" in moderator.get("/admin/reviews/report/?state=settled").text


def test_action_on_an_already_settled_report_shows_an_error(item, moderator):
    review = create_review(item, 1, "Dull.")
    for _ in range(2):
        report_review(create_member(), review, "spam")
    first_report, second_report = list_open_reports(moderator)
    run_admin_action(moderator, "dismiss", first_report)
    assert "out of date" in run_admin_action(moderator, "hide", second_report).text


def test_reset_link_is_invalidated_when_its_member_becomes_staff(moderator, member):
    link = issue_reset_link(moderator, member)
    Member.objects.filter(id=member.id).update(is_staff=True)
    assert is_reset_link_rejected(link)


@pytest.mark.parametrize(
    "path", ["accounts/member/?email__startswith=a", f"reviews/review/?member={'9' * 30}"]
)
def test_changelist_rejects_undeclared_lookups_and_oversized_ids(moderator, path):
    assert moderator.get(f"/admin/{path}").status_code == 400


def test_review_search_matches_text_item_title_or_author(item, movie_catalogue, moderator, member):
    review = create_review(item, 5, "Buy cheap pills.", member)
    create_review(create_item(movie_catalogue, "Heat"), 4, "Long.")
    for query in ("pill", "FARGO", "Reader"):
        changelist = moderator.get("/admin/reviews/review/", {"q": query}).context["cl"]
        assert list(changelist.result_list) == [review]


def test_deleting_a_review_updates_the_item_totals(item, admin_client):
    review = create_review(item, 4)
    run_admin_action(admin_client, "delete_selected", review, query="?q=fargo", post="yes")
    assert Item.objects.get().review_count == 0


def test_suspension_permanently_invalidates_sessions_and_reset_links(moderator, client, member):
    link = issue_reset_link(moderator, member)
    run_admin_action(moderator, "suspend", member)
    assert "cannot sign in" in run_admin_action(moderator, "reset_link", member).text
    run_admin_action(moderator, "let_in", member)
    assert client.get("/taste/").status_code == 302
    assert is_reset_link_rejected(link)


def test_reset_link_works_once_and_is_not_logged(moderator, member):
    link = issue_reset_link(moderator, member)
    client = Client()
    form_url = client.get(link).url
    client.post(form_url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert Member.objects.get(id=member.id).check_password(NEW_PASSWORD)
    assert is_reset_link_rejected(link)
    assert LogEntry.objects.get().change_message == "Issued a password-reset link."


@pytest.mark.parametrize("action", ["reset_link", "suspend", "let_in", "hide_all"])
def test_moderator_cannot_act_on_staff(moderator, admin_user, action):
    assert "Only an owner" in run_admin_action(moderator, action, admin_user, answered="").text
    assert Member.objects.get(id=admin_user.id).is_active
    assert not LogEntry.objects.exists()


def test_owner_cannot_suspend_delete_or_demote_themselves(admin_client, admin_user):
    for action in ("suspend", "delete_selected"):
        response = run_admin_action(admin_client, action, admin_user, post="yes")
        assert "your own account" in response.text
    admin_client.post(f"/admin/accounts/member/{admin_user.id}/change/", {"username": "admin"})
    assert Member.objects.get().is_superuser


def test_hiding_a_spammer_removes_them_from_pages_and_derived_data(
    item, movie_catalogue, moderator, client, member
):
    honest_review = create_review(item, 2, "The plot is dull.")
    spam_item = create_item(movie_catalogue, "Pills")
    for reviewed_item in (item, spam_item):
        spam = create_review(reviewed_item, 5, "The discount is superb.", member)
        report_review(honest_review.member, spam, "spam")
    set_helpful_vote(member, honest_review, True)
    create_proposal(member, movie_catalogue, ItemDraft("", {"title": "More pills"}))
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    assert "Discount" in Client().get("/movies/fargo/").text

    assert "ratings and reviews: 2" in run_admin_action(moderator, "hide_all", member).text
    run_admin_action(moderator, "hide_all", member, answered="")
    assert client.get("/taste/").status_code == 302
    assert client.get(member.get_absolute_url()).status_code == 404
    assert "discount" not in client.get("/movies/fargo/").text.lower()
    assert dict(Item.objects.values_list("title", "star_points")) == {"Fargo": 20_000, "Pills": 0}
    assert Review.objects.get(id=honest_review.id).helpful_count == 0
    assert list_open_reports(moderator) == []

    analyse_pending_reviews()
    assert list(WordCount.objects.values_list("word", flat=True)) == ["dull"]
    backdate_training_runs(30)
    run_training_stages()
    similar_items = ServingModels(movie_catalogue).similar_items
    assert similar_items.compute_confidence(item.id, spam_item.id) == (0, 0)


def test_deleting_a_member_removes_votes_and_reports_and_anonymises_the_log(
    item, admin_client, member
):
    other_review = create_review(item, 2, "Dull.")
    set_helpful_vote(member, other_review, True)
    report_review(member, other_review, "spam")
    run_admin_action(admin_client, "hide", create_review(item, 5, "Fine.", member))
    run_admin_action(admin_client, "delete_selected", member, post="yes")
    assert Review.objects.get().helpful_count == 0
    assert not Report.objects.exists()
    logged_names = list(LogEntry.objects.values_list("object_repr", flat=True))
    assert logged_names == [f"Deleted member {member.id}"] * 2


def test_log_entries_survive_the_deletion_of_their_author(item, moderator, admin_client):
    run_admin_action(moderator, "hide", create_review(item, 5, "Fine."))
    delete_member(LogEntry.objects.get().user)
    assert "(former staff)" in admin_client.get("/admin/admin/logentry/").text
