"""The installed package, in a new virtual environment outside the checkout."""

import re
import subprocess
import sys

import pytest
import requests

from tests.commands import PROJECT_ROOT
from tests.e2e.live_site import LiveSite


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_package_serves_the_demo(tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    pip = [tmp_path / "venv/bin/pip", "--quiet"]
    if source == "wheel":
        build_arguments = ["wheel", "--no-deps", "--wheel-dir", tmp_path, PROJECT_ROOT]
        subprocess.run([*pip, *build_arguments], check=True)
        [requirement] = tmp_path.glob("*.whl")
    else:
        requirement = f"git+{PROJECT_ROOT.as_uri()}"
    constraints = ["--constraint", PROJECT_ROOT / "requirements.txt"]
    subprocess.run([*pip, "install", "--no-compile", *constraints, requirement], check=True)

    process_options = {"program": [tmp_path / "venv/bin/reviewsite"], "cwd": tmp_path}
    with LiveSite(tmp_path / "data", "--demo", process_options=process_options) as site:
        for path in ("/", "/movies/fargo-1996/", "/demo/", "/api/docs/", "/accounts/login/"):
            response = requests.get(site.url + path)
            assert response.status_code == 200
            for static_path in re.findall(r'"(/static/[^"]+)"', response.text):
                assert requests.get(site.url + static_path).status_code == 200
        payload = {"text": "The views are wonderful."}
        assert requests.post(f"{site.url}/api/v1/analyse/", json=payload).json()["opinions"]
