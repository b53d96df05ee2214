import pytest

from tests.e2e.steps import list_accessibility_violations, log_in

ANONYMOUS_PATHS = ["/", "/accounts/signup/", "/attractions/petra/", "/search/?q=sunday"]
MEMBER_PATHS = [
    "/movies/?decade=1990",
    "/movies/fargo-1996/",
    "/movies/fargo-1996/review/",
    "/members/5/",
    "/taste/",
    "/welcome/",
    "/welcome/rate/",
    "/for-you/attractions/",
    "/propose/movies/?q=up",
]


def audit_paths(page, paths):
    violations = []
    for path in paths:
        page.goto(path)
        violations += list_accessibility_violations(page)
    return violations


@pytest.mark.parametrize(("device", "theme"), [("phone", "light"), ("desktop", "dark")])
def test_pages_have_no_serious_violation_or_overflow(demo_site, open_page, device, theme):
    page = open_page(demo_site.url, device, color_scheme=theme)
    violations = audit_paths(page, ANONYMOUS_PATHS)
    log_in(demo_site, page, "demo", "/")
    violations += audit_paths(page, MEMBER_PATHS)
    assert violations == []
