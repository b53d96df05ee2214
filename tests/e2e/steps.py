"""Browser steps and checks that several end-to-end tests share."""

import re
from itertools import count

from axe_playwright_python.sync_playwright import Axe

PASSWORD = "a long and odd phrase"
_username_numbers = count(1)


def submit_password(page, password=PASSWORD):
    """Fill every password field with `password`, and submit the form."""
    for field in page.locator("input[type=password]").all():
        field.fill(password)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def sign_up(page):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(f"newcomer{next(_username_numbers)}")
    submit_password(page)


def log_in(demo_site, page, username, next_path):
    """Log in to a demo account, with the password in the site's start-up banner."""
    password = re.search(rf"as {username} +with the password (\w+)", demo_site.banner)[1]
    page.goto(f"/accounts/login/?next={next_path}")
    page.get_by_label("Username").fill(username)
    submit_password(page, password)


def get_first_carousel(page):
    return page.locator(".shelf").first


def select_menu_option(page, menu_label, option_label):
    menu = page.locator(".menu", has=page.locator("summary", has_text=menu_label))
    menu.locator("summary").click()
    menu.get_by_role("link", name=option_label).click()


def list_accessibility_violations(page):
    """Return axe's serious and critical violations on `page`, and any horizontal overflow."""
    results = Axe().run(page, options={"resultTypes": ["violations"]}).response
    violations = [
        (page.url, violation["id"], violation["nodes"][0]["html"])
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        violations.append((page.url, "horizontal overflow"))
    return violations
