"""The models' outputs match their snapshots, on a site seeded from a release's `export_data`."""

import csv

import pytest

from tests.compatibility.assertions import assert_contains_data, assert_matches_snapshot
from tests.compatibility.release_data import EXPORT_PATH, export_catalogue, parse_archive
from tests.compatibility.site_process import SiteProcess

EXPERIMENTS = ("compare", "farams", "clare", "pref", "pref-cf", "predictors")
TEXTS = (
    "Loved it! The acting is superb and the plot isn't predictable. 9/10",
    "Way too long. The dialogue could have been better, and I fell asleep.",
    "I hoped it would be funny. It wasn't.",
    "A beautiful princess loves a poor boy.",
    "Der Film ist sehr gut und die Musik ist auch schön.",
    "",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with SiteProcess(tmp_path_factory.mktemp("site")) as site:
        site.run_command("migrate")
        site.run_command("import_data", EXPORT_PATH, "--catalogue=movies")
        site.run_command("train", "--model=farams")
        site.run_command("train", "--model=clare")
        yield site


@pytest.fixture(scope="module")
def exported_files():
    return parse_archive(EXPORT_PATH)


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def test_released_export_imports_without_loss(site, exported_files):
    assert_contains_data(exported_files, export_catalogue(site, "movies"))


@pytest.mark.parametrize(
    ("snapshot_name", "options"),
    [
        ("default", []),
        ("new-only", ["--new-only"]),
        ("farams", ["--model=farams"]),
        ("clare", ["--model=clare"]),
    ],
)
def test_recommend_output_is_unchanged(site, snapshot_name, options):
    stdout = site.run_command("recommend", "--catalogue=movies", "-n3", *options)
    assert_matches_snapshot(f"recommend-{snapshot_name}.csv", stdout)


def test_recommendation_reasons_are_unchanged(site):
    """`recommend` prints no reasons, so these come from the API."""
    urls = [
        f"recommendations/?catalogue=movies&n=5&model={model}&{query}"
        for model in ("blend", "farams", "clare")
        for query in ("liked=1,2,3", "liked=10,20,30,40", "liked=7,8&new_only=true")
    ]
    urls += ["recommendations/?catalogue=movies&n=5"]
    urls += [f"items/2/similar/?n=5&by={basis}" for basis in ("fans", "praise")]
    lines = []
    for url in urls:
        lines.append(url)
        lines += [
            f"  {result['item']['title']} | {result['score']:.5f} | {result['reason']}"
            for result in site.get(f"/api/v1/{url}").json()["results"]
        ]
    assert_matches_snapshot("reasons.txt", "\n".join(lines) + "\n")


@pytest.mark.parametrize("model", ["blend", "user-knn"])
def test_predict_output_is_unchanged(site, exported_files, tmp_path, model):
    users = sorted({review["user"] for review in exported_files["reviews.csv"]})[::5]
    items = [item["item"] for item in exported_files["items.csv"]][::13]
    rows = [(user, item) for user in [*users, "unknown"] for item in [*items, "unknown"]]
    path = write_csv(tmp_path / "pairs.csv", ["user", "item"], rows)
    stdout = site.run_command("predict", path, "--catalogue=movies", f"--model={model}")
    assert_matches_snapshot(f"predict-{model}.csv", stdout)


@pytest.mark.parametrize("model", ["blend", "pref"])
def test_analyse_output_is_unchanged(site, exported_files, tmp_path, model):
    header = ["user", "item", "title", "text"]
    stored_reviews = [review for review in exported_files["reviews.csv"] if review["text"]][::40]
    rows = [[review[column] for column in header] for review in stored_reviews]
    rows += [["", "", "", text] for text in TEXTS]
    path = write_csv(tmp_path / "texts.csv", header, rows)
    stdout = site.run_command("analyse", path, "--catalogue=movies", f"--model={model}")
    assert_matches_snapshot(f"analyse-{model}.jsonl", stdout)


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_evaluate_output_is_unchanged(site, tmp_path, experiment):
    options = ["--attributes", "director"] if experiment == "clare" else []
    stdout = site.run_command(
        "evaluate", experiment, "--catalogue=movies", "--splits=2", f"--out={tmp_path}", *options
    )
    tables = [path.read_text(encoding="utf-8") for path in sorted(tmp_path.glob("*.csv"))]
    assert_matches_snapshot(f"evaluate-{experiment}.txt", "\n".join([stdout, *tables]))
