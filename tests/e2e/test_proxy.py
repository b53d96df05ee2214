"""The site behind nginx, with the `server` block from docs/deploying.md.

Rate limits are low here, so each test that uses one up connects from its own loopback address.
"""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests

from tests.commands import PROJECT_ROOT
from tests.e2e.live_site import LiveSite
from tests.servers import find_free_port, is_listening, require_executable, wait_until

PASSWORD = "a long and lonely road"


@dataclass(frozen=True)
class Proxy:
    upstream: LiveSite
    url: str
    certificate_path: Path

    def get_status_code(self, path, *curl_arguments, source_ip):
        """Request `path` through the proxy, from the loopback address `source_ip`."""
        command = [
            require_executable("curl"),
            *("--silent", "--ipv4", "--noproxy", "*"),
            *("--output", "/dev/null", "--write-out", "%{http_code}"),
            *("--cacert", self.certificate_path, "--interface", source_ip),
            *curl_arguments,
            self.url + path,
        ]
        return int(subprocess.check_output(command))


def create_certificate(directory):
    """Write a self-signed `cert.pem` for localhost, and its `key.pem`, in `directory`."""
    command = [
        require_executable("openssl"),
        *(
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-keyout",
            "key.pem",
            "-out",
            "cert.pem",
        ),
        *("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"),
    ]
    subprocess.run(command, cwd=directory, check=True)


def build_nginx_config(directory, port, upstream_url):
    manual = (PROJECT_ROOT / "docs/deploying.md").read_text()
    server_block = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for documented_value, test_value in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/reviews": str(directory),
        "http://127.0.0.1:8000": upstream_url,
    }.items():
        assert documented_value in server_block
        server_block = server_block.replace(documented_value, test_value)
    temp_path_directives = "".join(
        f"{module}_temp_path {directory}/{module};"
        for module in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    return (
        f"daemon off; master_process off; pid {directory}/pid; events {{}}\n"
        f"http {{ access_log off; {temp_path_directives} {server_block} }}"
    )


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx_path = require_executable("nginx")
    directory = tmp_path_factory.mktemp("proxy")
    port = find_free_port()
    url = f"https://localhost:{port}"
    create_certificate(directory)
    with LiveSite(directory, "--only", "web", SITE_URL=url, RATE_LIMIT="10") as site:
        config_path = directory / "nginx.conf"
        config_path.write_text(build_nginx_config(directory, port, site.url))
        with subprocess.Popen([nginx_path, "-e", "stderr", "-c", config_path]) as process:
            wait_until(lambda: is_listening(port))
            yield Proxy(upstream=site, url=url, certificate_path=directory / "cert.pem")
            process.terminate()


def test_login_forms_and_static_files_work_in_a_browser(proxy, open_page):
    page = open_page(proxy.url, ignore_https_errors=True)
    page.goto(re.search(r"https://\S+/accounts/first/\S+", proxy.upstream.banner)[0])
    page.get_by_label("Username").fill("owner")
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main form button").click()
    page.get_by_label("Your account").click()
    page.get_by_role("button", name="Sign out").click()
    page.goto("/admin/")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("main form button").click()
    page.wait_for_url("**/admin/")
    assert page.evaluate("[...document.styleSheets].every(sheet => sheet.cssRules.length)")
    assert all(cookie["secure"] for cookie in page.context.cookies())


def test_csrf_check_accepts_only_the_public_origin(proxy):
    csrf_token = "t" * 32

    def post_form(origin):
        return proxy.get_status_code(
            "/settings/theme/",
            *("--header", f"Origin: {origin}"),
            *("--cookie", f"csrftoken={csrf_token}"),
            *("--data", f"csrfmiddlewaretoken={csrf_token}"),
            source_ip="127.0.0.4",
        )

    assert post_form("https://elsewhere.example") == 403
    assert post_form(proxy.url) == 302


def test_rate_limit_is_per_client_ip_and_ignores_a_forged_x_forwarded_for(proxy):
    def get_search_status(source_ip, claimed_ip):
        header = f"X-Forwarded-For: {claimed_ip}"
        return proxy.get_status_code("/search/?q=fargo", "--header", header, source_ip=source_ip)

    status_codes = [get_search_status("127.0.0.2", f"192.0.2.{index}") for index in range(6)]
    assert status_codes == [200] * 5 + [429]
    assert get_search_status("127.0.0.3", "127.0.0.2") == 200


def test_http_redirects_to_https_except_for_the_health_check(proxy):
    redirect = requests.get(f"{proxy.upstream.url}/movies/", allow_redirects=False)
    assert redirect.headers["Location"] == f"{proxy.url}/movies/"
    assert requests.get(f"{proxy.upstream.url}/healthz", headers={"Host": "10.0.0.7"}).text == "ok"
    secure_response = requests.get(proxy.url, verify=str(proxy.certificate_path))
    assert "Strict-Transport-Security" in secure_response.headers
