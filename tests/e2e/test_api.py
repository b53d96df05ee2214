import json
import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.commands import PROJECT_ROOT
from tests.e2e.steps import list_accessibility_violations, sign_up

SCHEMATHESIS_CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


def create_api_token(page):
    """Sign up, create a token on the settings page, and return its secret."""
    sign_up(page)
    page.goto("/settings/tokens/")
    page.get_by_label("What will use it?").fill("A test")
    page.get_by_role("button", name="Make a token").click()
    return page.get_by_label("Copy it now").input_value()


def test_documented_curl_examples_succeed(demo_site, open_page):
    manual = (PROJECT_ROOT / "docs/api.md").read_text()
    code_blocks = re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)
    commands = "".join(code_blocks).replace("\\\n", "").splitlines()
    token = create_api_token(open_page(demo_site.url))
    environment = os.environ | {"SITE": demo_site.url, "TOKEN": token, "no_proxy": "*"}
    assert len(commands) > 5
    for command in commands:
        body = json.loads(subprocess.check_output(["sh", "-c", command], env=environment))
        assert "code" not in body, command
        assert body.get("results", True), command


@pytest.mark.parametrize("is_authenticated", [False, True])
def test_fuzzed_responses_conform_to_the_schema(demo_site, open_page, tmp_path, is_authenticated):
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"query.catalogue" = "movies"\n')
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{demo_site.url}/api/schema/"),
        f"--checks={','.join(SCHEMATHESIS_CHECKS)}",
        "--phases=fuzzing",
        "--mode=all",
        "--max-examples=6",
        "--seed=1",
        "--generation-database=none",
        "--suppress-health-check=all",
        "--exclude-operation-id=revoke_token",  # The rest of the run would be anonymous.
    ]
    if is_authenticated:
        token = create_api_token(open_page(demo_site.url))
        command.append(f"--header=Authorization: Bearer {token}")
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert result.returncode == 0, result.stdout[-5000:]


def test_swagger_ui_loads_without_external_requests(demo_site, open_page):
    page = open_page(demo_site.url)
    page.goto("/api/docs/")
    expect(page.get_by_text("Analyse text")).to_be_visible()


def test_demo_page_analyses_and_recommends_using_only_the_api(page):
    fetched_urls = set()

    def record_fetch(request):
        if request.resource_type in ("fetch", "xhr"):
            fetched_urls.add(request.url)

    page.on("request", record_fetch)
    page.goto("/demo/")
    expect(page.locator("#pairs")).to_contain_text("acting: superb")
    initial_probabilities = page.locator("#probabilities").inner_text()
    page.get_by_label("A review").fill("😀 <b>The plot</b> is awful and the acting is terrible.")
    expect(page.locator("#highlighted-text mark.negative")).to_have_text(["awful", "terrible"])
    expect(page.locator("#inferred-rating strong")).to_have_text(re.compile(r"^[012]\."))
    assert page.locator("#probabilities").inner_text() != initial_probabilities

    expect(page.locator("[data-model=blend]")).not_to_contain_text("Because")
    page.get_by_label("Find another").fill("psycho")
    page.get_by_role("button", name="Psycho").click()
    for model_name in ("blend", "farams", "clare"):
        expect(page.locator(f"[data-model={model_name}]")).to_contain_text("Psycho")
    page.get_by_role("button", name="Attractions").click()
    expect(page.locator("#selected-items")).to_be_empty()
    assert all("/api/v1/" in url for url in fetched_urls)
    assert list_accessibility_violations(page) == []
