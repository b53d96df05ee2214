"""A complete staff workflow in a browser, checked against the public pages."""

import re

from playwright.sync_api import expect

from tests.e2e.steps import log_in, sign_up


def test_moving_a_category_merging_items_and_hiding_a_spammer(demo_site, open_page):
    staff_page = open_page(demo_site.url)
    public_page = open_page(demo_site.url)
    log_in(demo_site, staff_page, "staff", "/admin/")

    staff_page.get_by_role("link", name="Categories").click()
    staff_page.set_viewport_size({"width": 1280, "height": 3000})
    new_parent = staff_page.get_by_text("Action", exact=True)
    staff_page.get_by_text("Western", exact=True).drag_to(new_parent)
    expect(staff_page.get_by_text("Western: Now under “Action”.")).to_be_visible()
    public_page.goto("/movies/")
    categories = public_page.get_by_role("navigation", name="Categories")
    expect(categories).not_to_contain_text("Western")
    categories.get_by_role("link", name="Action").click()
    expect(categories).to_contain_text("Western")

    staff_page.goto("/admin/catalogue/item/")
    staff_page.get_by_role("link", name="Add to Films").click()
    staff_page.get_by_label("Title").fill("Casablanca (restored)")
    for query, option_label in (("grace k", "Grace Kelly"), ("Dooley Wilson", "Dooley Wilson")):
        staff_page.locator(".form-row", has_text="Cast:").get_by_role("searchbox").type(query)
        staff_page.locator(".select2-results").get_by_text(option_label, exact=True).click()
    staff_page.get_by_role("button", name="Save", exact=True).click()
    staff_page.goto("/admin/catalogue/item/?q=casablanca")
    staff_page.get_by_label("Select all").check()
    staff_page.get_by_label("Action:").select_option("Merge")
    staff_page.get_by_role("button", name="Run").click()
    staff_page.get_by_label("Casablanca (1942)").check()
    staff_page.get_by_role("button", name="Merge them").click()
    expect(staff_page.get_by_text("Merged “Casablanca (restored)”")).to_be_visible()
    public_page.goto("/movies/casablanca-restored/")
    expect(public_page).to_have_url(re.compile("/movies/casablanca-1942/$"))
    expect(public_page.locator(".item-details")).to_contain_text("Grace Kelly, Dooley Wilson")

    spammer_page = open_page(demo_site.url)
    sign_up(spammer_page)
    spammer_page.goto("/movies/casablanca-1942/review/")
    spammer_page.get_by_label("Review", exact=True).fill("Our pills are superb.")
    spammer_page.get_by_role("button", name="Post your review").click()
    public_page.goto("/movies/casablanca-1942/?sort=newest")
    expect(public_page.locator("#reviews")).to_contain_text("Our pills")
    staff_page.goto("/movies/casablanca-1942/?sort=newest")
    staff_page.locator(".review", has_text="Our pills").get_by_role("link", name="Moderate").click()
    staff_page.locator(".field-author a").click()
    staff_page.get_by_role("button", name="Hide all that they posted").click()
    staff_page.get_by_role("button", name="Hide it all").click()
    expect(staff_page.get_by_text("all that they posted hidden")).to_be_visible()
    public_page.reload()
    expect(public_page.locator("main")).not_to_contain_text("pills", ignore_case=True)
    spammer_page.reload()
    expect(spammer_page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()

    staff_page.goto("/admin/models/")
    expect(staff_page.get_by_role("cell", name="Running", exact=True)).to_have_count(4)
