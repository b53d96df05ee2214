"""Complete member workflows in a browser."""

import re
from quopri import decodestring

import pytest
from playwright.sync_api import expect

from tests.e2e.live_site import LiveSite
from tests.e2e.steps import get_first_carousel, log_in, select_menu_option, sign_up, submit_password
from tests.transfer.files import LETTERBOXD_FILES, write_export_file


def test_new_member_gets_recommendations_and_an_analysis_then_deletes_the_account(page):
    sign_up(page)
    page.get_by_role("link", name="Skip", exact=True).click()
    expect(get_first_carousel(page)).to_contain_text("Popular films")
    popular_titles = get_first_carousel(page).locator(".cover").all_inner_texts()

    for query, title in (("psyco", "Psycho"), ("vert", "Vertigo"), ("birds", "The Birds")):
        page.get_by_role("searchbox").fill(query)
        page.locator(".popup a").first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
        page.locator("#panel").get_by_role("button", name="5 stars", exact=True).click()
        expect(page.get_by_text("You gave it 5")).to_be_visible()
    page.goto("/")
    expect(get_first_carousel(page)).to_contain_text("Films for you")
    expect(get_first_carousel(page)).to_contain_text(re.compile("Psycho|Vertigo|The Birds"))
    assert get_first_carousel(page).locator(".cover").all_inner_texts() != popular_titles

    page.goto("/movies/fargo-1996/")
    page.get_by_role("link", name="Write a review").click()
    page.get_by_label("Review", exact=True).fill("The acting is superb, but the ending is weak.")
    page.get_by_role("button", name="Post your review").click()
    expect(page.locator("#yours")).to_contain_text("inferred from the words")
    expect(page.locator("#yours .pair.positive")).to_contain_text("acting: superb")
    expect(page.locator("#yours .pair.negative")).to_contain_text("ending: weak")

    page.get_by_label("Your account").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Delete your account").click()
    submit_password(page)
    expect(page.get_by_role("status")).to_contain_text("Your account is deleted")


def test_staff_can_log_in_with_the_banner_password(demo_site, open_page):
    page = open_page(demo_site.url)
    log_in(demo_site, page, "staff", "/admin/")
    expect(page.get_by_role("heading", name="Staff")).to_be_visible()


def test_one_click_accepts_the_inferred_rating(demo_site, page):
    log_in(demo_site, page, "demo", "/attractions/petra/review/")
    page.get_by_label("Review", exact=True).fill("A superb place. The views are wonderful!")
    page.get_by_role("button", name="Give it 5").click()
    form = page.locator("#review")
    expect(form.get_by_role("radio", name="5 stars")).to_be_checked()
    form.get_by_role("radio", name="1 star", exact=True).check()
    expect(page.locator("#preview")).to_contain_text("your words sound warmer")


def test_onboarding_then_dismissing_a_recommendation_and_undoing_it(page):
    sign_up(page)
    page.get_by_label("Horror").check()
    page.get_by_role("button", name="Next").click()
    for index in range(3):
        page.get_by_role("radio", name="5 stars").nth(index).check()
    page.get_by_role("button", name="Show my suggestions").click()
    expect(get_first_carousel(page)).to_contain_text("Films for you")
    expect(get_first_carousel(page)).to_contain_text("You ≈")

    card = get_first_carousel(page).locator(".card").first
    card_id = card.get_attribute("id")
    card.hover()
    card.get_by_role("button", name="Not interested").click()
    card.get_by_role("button", name="Undo").click()
    expect(card).to_contain_text("Back among your suggestions")
    card.get_by_role("button", name="Not interested").click()
    expect(card).to_contain_text("Not for you")
    page.reload()
    expect(get_first_carousel(page).locator(".card")).to_have_count(6)
    expect(page.locator(f"#{card_id}")).to_have_count(0)


@pytest.mark.parametrize(
    ("device", "javascript_enabled"), [("phone", True), ("desktop", True), ("phone", False)]
)
def test_browsing_rating_watchlisting_and_voting(demo_site, open_page, device, javascript_enabled):
    page = open_page(demo_site.url, device, java_script_enabled=javascript_enabled)
    sign_up(page)
    page.goto("/movies/")
    page.get_by_role("link", name="Crime").first.click()
    select_menu_option(page, "Decade", "1990s")
    select_menu_option(page, "Sort", "A to Z")
    expect(page).to_have_url(re.compile(r"/category/\d+-crime/\?decade=1990&sort=title$"))

    card = page.locator(".card", has_text="Fargo")
    card.get_by_role("button", name="4 stars").click()
    expect(card.locator(".filled")).to_have_count(4)
    card.get_by_role("button", name="Clear").click()
    expect(card.locator(".filled")).to_have_count(0)
    card.get_by_role("button", name="To see").click()
    expect(card.get_by_role("button", name="To see")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="To see").click()
    page.get_by_role("link", name="Fargo 1996").click()

    select_menu_option(page, "Topic", "Music")
    expect(page).to_have_url(re.compile("feature=music"))
    first_review = page.locator("#reviews .review").first
    expect(first_review).to_contain_text("music")
    first_review.get_by_role("button", name="Helpful").click()
    expect(page.locator(".helpful[aria-pressed=true]")).to_have_count(1)
    first_review.get_by_role("link", name="Report").click()
    page.get_by_label("Spam").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("Staff will look at that review")).to_be_visible()


def test_searching_and_rating_with_only_the_keyboard(demo_site, open_page):
    page = open_page(demo_site.url)
    log_in(demo_site, page, "staff", "/")

    def press_tab_until_focused(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    press_tab_until_focused("[type=search]")
    page.keyboard.type("amelie")
    expect(page.locator(".popup .all-results")).to_contain_text("amelie")
    page.keyboard.press("ArrowDown")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    press_tab_until_focused("#panel .stars button")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("You gave it 4.5")).to_be_visible()
    press_tab_until_focused("#panel .button-link")
    page.keyboard.press("Enter")
    expect(page.locator("#panel .filled")).to_have_count(0)
    expect(page.locator("#panel .stars :focus")).to_have_count(1)


def test_password_reset_by_email(open_page, tmp_path):
    mail_directory = tmp_path / "mail"
    with LiveSite(tmp_path, EMAIL_URL=f"filemail:///{mail_directory}") as site:
        page = open_page(site.url)
        page.goto("/accounts/signup/")
        page.get_by_label("Username").fill("forgetful")
        page.get_by_label("Email").fill("forgetful@example.org")
        submit_password(page)

        page = open_page(site.url)
        page.goto("/accounts/login/")
        page.get_by_role("link", name="Forgot").click()
        page.get_by_label("Email").fill("forgetful@example.org")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        emails = "".join(
            decodestring(path.read_bytes()).decode() for path in mail_directory.iterdir()
        )
        page.goto(re.search(r"http\S+/reset/key/\S+", emails)[0])
        submit_password(page, "another odd phrase")
        page.goto("/accounts/login/")
        page.get_by_label("Username").fill("forgetful")
        submit_password(page, "another odd phrase")
        expect(page.get_by_label("Your account")).to_be_visible()


def test_importing_a_letterboxd_export_and_undoing_it(demo_site, open_page, tmp_path):
    page = open_page(demo_site.url, "phone")
    sign_up(page)
    page.get_by_role("link", name="Bring them with you").click()
    page.get_by_label("File").set_input_files(
        write_export_file(tmp_path, LETTERBOXD_FILES, "letterboxd.zip")
    )
    page.get_by_role("button", name="Read the file").click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Reviews added: 2.")).to_be_visible()
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_role("status")).to_contain_text("Undone")
