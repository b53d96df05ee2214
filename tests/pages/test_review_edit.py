"""Rating, writing, editing and deleting a review."""

import pytest
from django.test import Client

from reviewsite.catalogue.models import Item
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import set_reviews_hidden
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import get_text, parse_html

ITEM_URL = "/movies/fargo/"
RATE_URL = f"{ITEM_URL}rate/"
FORM_URL = f"{ITEM_URL}review/"
DELETE_URL = f"{ITEM_URL}review/delete/"


@pytest.fixture(autouse=True)
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


def rate_from_card(client, item, stars):
    headers = {"HX-Request": "true", "HX-Target": f"actions-{item.id}"}
    return client.post(RATE_URL, {"stars": stars}, headers=headers)


def test_member_creates_edits_and_deletes_a_review(client, member):
    client.post(FORM_URL, {"stars": "3.5", "title": "Cold", "text": "First words."})
    assert "First words." in client.get(FORM_URL).text
    client.post(FORM_URL, {"stars": "", "text": "Second words."})
    assert list(Review.objects.values_list("stars", "text")) == [(None, "Second words.")]
    assert "Delete your review?" in client.get(DELETE_URL).text
    assert Review.objects.exists()
    client.post(DELETE_URL)
    assert not Review.objects.exists()


@pytest.mark.parametrize("text", ["One.\n\n  Two.", "\nAfter a blank line."])
def test_textarea_holds_exactly_the_stored_text(client, member, item, text):
    create_review(item, 4, "Placeholder.", member)
    Review.objects.update(text=text)
    assert parse_html(client.get(FORM_URL)).find(".//textarea").text == text


@pytest.mark.parametrize("url", [RATE_URL, FORM_URL, DELETE_URL])
def test_visitor_is_redirected_to_sign_in(client, url):
    assert client.post(url, {"stars": "4"}).url.startswith("/accounts/login/")
    assert not Review.objects.exists()


def test_member_cannot_delete_another_members_review(client, member, item):
    other_review = create_review(item, 2, "Not for me.")
    client.post(DELETE_URL)
    assert list(Review.objects.all()) == [other_review]


@pytest.mark.parametrize("stars", ["0", "5.5", "3.25", "nan", "many"])
def test_stars_outside_the_scale_are_rejected(client, member, stars):
    assert client.post(RATE_URL, {"stars": stars}).status_code == 400
    assert client.post(FORM_URL, {"stars": stars}).context["form"].errors
    assert not Review.objects.exists()


def test_attractions_accept_only_whole_stars(client, member, attraction_catalogue):
    create_item(attraction_catalogue, "Petra")
    assert client.post("/attractions/petra/rate/", {"stars": 3.5}).status_code == 400
    assert client.post("/attractions/petra/rate/", {"stars": 4}).status_code == 302


def test_empty_review_is_rejected(client, member):
    assert "Give some stars" in client.post(FORM_URL, {"text": "  "}).text


def test_overlong_text_is_rejected_and_stays_in_the_form(client, member):
    html = client.post(FORM_URL, {"text": "x" * 20_001}).text
    assert "20,000 characters" in html
    assert "x" * 20_001 in html
    assert not Review.objects.exists()


def test_crlf_counts_as_one_character(client, member):
    client.post(FORM_URL, {"text": "x\r\n" * 9_999 + "xx"})
    assert len(Review.objects.get().text) == 20_000


def test_page_polls_until_the_review_is_analysed(client, member, item):
    review = create_review(item, None, "The acting is wonderful.", member)
    poll_url = f"/reviews/{review.id}/read/"
    assert f'hx-get="{poll_url}"' in client.get(ITEM_URL).text
    assert client.get(poll_url).status_code == 204
    analyse_pending_reviews()
    response = client.get(poll_url)
    assert "inferred from the words" in response.text
    assert get_text(parse_html(response).find(".//li")) == "acting: wonderful (positive)"
    assert "hx-get" not in response.text


def test_average_excludes_inferred_stars(client, item):
    for stars in (1, 1, 1, None):
        create_review(item, stars, "A wonderful film.")
    analyse_pending_reviews()
    score = parse_html(client.get(ITEM_URL)).find(".//*[@id='panel']//p")
    assert get_text(score) == "1.0 from 3 ratings"


def test_only_the_author_sees_revisions_and_a_hidden_review(client, member, item):
    create_review(item, 3, "First words.", member)
    url = create_review(item, 3, "Second words.", member).get_absolute_url()
    visitor = Client()
    assert "First words." in client.get(url).text
    assert "First words." not in visitor.get(url).text
    set_reviews_hidden(Review.objects.all(), True)
    assert "hidden by staff" in client.get(url).text
    assert visitor.get(url).status_code == 404
    assert visitor.get(url + "read/").status_code == 404
    assert "Second words." not in visitor.get(ITEM_URL).text + visitor.get("/").text


def test_delete_page_of_an_unpublished_item_requires_a_review(client, member, item):
    Item.objects.update(is_published=False)
    assert client.get(DELETE_URL).status_code == 404
    create_review(item, 3, member=member)
    assert client.post(DELETE_URL).url == member.get_absolute_url()


def test_resubmission_is_idempotent_and_only_a_text_change_is_an_edit(client, member):
    for _ in range(2):
        client.post(FORM_URL, {"stars": "4", "text": "Cold and funny."})
    review = Review.objects.get()
    assert review.version == 1
    assert review.revisions.count() == 0
    assert Item.objects.get().rating_count == 1
    client.post(RATE_URL, {"stars": "5"})
    assert 'class="edited"' not in client.get(ITEM_URL).text
    client.post(FORM_URL, {"stars": "4"})
    client.post(FORM_URL, {"stars": "4", "text": "Cold and very funny."})
    assert 'class="edited"' in client.get(ITEM_URL).text


def test_spoiler_is_collapsed_with_its_title_and_opinions(client, item):
    create_review(item, 4, "The woodchipper is great.", title="A woodchipper!", is_spoiler=True)
    analyse_pending_reviews()
    response = client.get(ITEM_URL)
    [details] = parse_html(response).findall(".//details[@class='spoiler']")
    assert "open" not in details.attrib
    assert get_text(details).count("woodchipper") == response.text.count("woodchipper") > 0


def test_card_sets_and_clears_stars_and_keeps_the_text(client, member, item):
    create_review(item, None, "Cold and funny.", member)
    assert rate_from_card(client, item, 4).text.count('class="filled"') == 4
    assert 'class="filled"' not in rate_from_card(client, item, "").text
    assert list(Review.objects.values_list("stars", "text")) == [(None, "Cold and funny.")]


def test_rated_card_shows_the_new_total(client, member, item):
    total = parse_html(rate_from_card(client, item, 4)).find(".//p")
    assert get_text(total) == "1 review"


@pytest.mark.parametrize(
    ("referrer", "expected_path"),
    [
        ("http://testserver/movies/?page=2", "/movies/?page=2"),
        ("http://elsewhere.example/", ITEM_URL),
        ("http://testserver//elsewhere.example/", ITEM_URL),
        ("", ITEM_URL),
    ],
)
def test_rating_without_htmx_redirects_to_its_card_on_this_host(
    client, member, item, referrer, expected_path
):
    response = client.post(RATE_URL, {"stars": 4}, headers={"Referer": referrer})
    assert response.url == f"{expected_path}#item-{item.id}"


def test_htmx_action_after_session_expiry_redirects_to_sign_in(client):
    headers = {"HX-Request": "true", "Referer": "http://testserver/movies/"}
    response = client.post(RATE_URL, {"stars": 4}, headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=/movies/"


def test_malformed_onboarding_input_saves_nothing(client, member, item):
    assert client.post("/welcome/rate/", {f"0{item.id}": "4"}).status_code == 302
    assert not Review.objects.exists()


def test_stale_form_saves_only_the_fields_changed_in_it(client, member, item):
    checksums = parse_html(client.get(FORM_URL)).find(".//input[@name='seen']").get("value")
    create_review(item, 5, "From another tab.", member)
    client.post(FORM_URL, {"seen": checksums, "stars": "3", "text": ""})
    client.post(FORM_URL, {"seen": checksums, "stars": "", "title": "Cold"})
    stored_values = Review.objects.values("stars", "title", "text").get()
    assert stored_values == {"stars": 3, "title": "Cold", "text": "From another tab."}


def test_review_posted_after_session_expiry_is_restored_after_sign_in(client):
    password = "a long and odd phrase"
    create_member("writer", password=password)
    login_url = client.post(FORM_URL, {"stars": "4", "text": "An hour’s work."}).url
    response = client.post(login_url, {"login": "writer", "password": password}, follow=True)
    assert "An hour’s work." in response.text
    assert response.context["form"].selected_stars == 4
    assert not Review.objects.exists()
