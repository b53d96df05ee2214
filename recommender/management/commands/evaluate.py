import gc
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from recommender.evaluation.config import DEFAULT_SEED, ExperimentConfig
from recommender.evaluation.loaders import load_evaluation_data
from recommender.evaluation.registry import EXPERIMENTS
from recommender.evaluation.reports import format_report, write_csv
from recommender.evaluation.results import ExperimentResult
from recommender.evaluation.temporary_site import create_temporary_site
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.commands import SiteCommand, parse_positive_int
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import Review
from sentiment.services import analyse_pending_reviews
lazy from recommender.evaluation.plots import plot_table

MIN_SPLIT_COUNT = 2
MAX_SPLIT_COUNT = 20
_GC_THRESHOLD = 100_000
"""Text analyses are millions of tuples with no cycles, which the collector would rescan."""


class Command(SiteCommand):
    help = "Run an experiment on a catalogue or a data folder, and write its tables and plots."

    def add_arguments(self, parser: ArgumentParser) -> None:
        experiment_help = "; ".join(
            f"{name}: {experiment.description}" for name, experiment in EXPERIMENTS.items()
        )
        parser.add_argument(
            "experiment", choices=EXPERIMENTS, metavar="EXPERIMENT", help=experiment_help
        )
        parser.add_argument(
            "--catalogue", metavar="SLUG", help="the site's; or with --data, movies or attractions"
        )
        parser.add_argument(
            "--data", type=Path, metavar="PATH", help="files for import_data, in place of the site"
        )
        parser.add_argument(
            "--scale", nargs=2, type=float, metavar=("LOW", "HIGH"), help="the files' own scale"
        )
        parser.add_argument(
            "--out", type=Path, metavar="FOLDER", help="for CSV and plots: evaluation/EXPERIMENT"
        )
        parser.add_argument(
            "--plots", choices=("svg", "png"), default="svg", help="the format of the plots"
        )
        parser.add_argument(
            "--seed", type=parse_positive_int, default=DEFAULT_SEED, help="decides the splits"
        )
        parser.add_argument(
            "--splits",
            type=parse_split_count,
            metavar="N",
            help="in place of the experiment's own number",
        )
        parser.add_argument(
            "--ratings",
            type=parse_positive_int,
            metavar="N",
            help="the most that farams or clare samples",
        )
        parser.add_argument(
            "--attributes", nargs="+", default=[], metavar="TYPE", help="for clare, in place of all"
        )

    def execute(self, *args: Any, **options: Any) -> None:
        self.requires_migrated_database = not options["data"]
        super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        _validate_options(options)
        output_directory = options["out"] or Path("evaluation", options["experiment"])
        _check_writable(output_directory)
        if options["data"]:
            self.stdout.write(_run_in_temporary_site(output_directory, options))
            return
        result = _run_on_catalogue(options)
        self.stdout.write(format_report(result))
        _save_result(result, output_directory, options["plots"])
        self.write_status(f"The CSV files and plots are in {output_directory}.")


def parse_split_count(raw_value: str) -> int:
    split_count = parse_positive_int(raw_value)
    if not MIN_SPLIT_COUNT <= split_count <= MAX_SPLIT_COUNT:
        raise ArgumentTypeError(f"{raw_value} is not from {MIN_SPLIT_COUNT} to {MAX_SPLIT_COUNT}")
    return split_count


def _validate_options(options: dict[str, Any]) -> None:
    if not (options["catalogue"] or options["data"]):
        raise InputError("The input is missing: pass --catalogue SLUG, or --data PATH.")
    if options["scale"] and not options["data"]:
        raise InputError("--scale requires --data.")
    if options["data"] and not options["data"].exists():
        raise InputError(f"{options['data']} does not exist.")
    if options["attributes"] and options["experiment"] != "clare":
        raise InputError("--attributes requires the clare experiment.")
    if options["ratings"] and options["experiment"] not in ("farams", "clare"):
        raise InputError("--ratings requires the farams or clare experiment.")


def _run_on_catalogue(options: dict[str, Any]) -> ExperimentResult:
    gc.set_threshold(_GC_THRESHOLD)
    catalogue = Catalogue.objects.get_by_slug(options["catalogue"])
    experiment = EXPERIMENTS[options["experiment"]]
    pending_reviews = Review.objects.pending().with_text().filter(item__catalogue=catalogue)
    if experiment.requires_analyses and pending_reviews.exists():
        analyse_pending_reviews()
    config = ExperimentConfig(
        seed=options["seed"],
        split_count=options["splits"],
        attribute_slugs=options["attributes"],
        max_review_count=options["ratings"],
    )
    return experiment.run(load_evaluation_data(catalogue), config)


def _run_in_temporary_site(output_directory: Path, options: dict[str, Any]) -> str:
    """Import `--data` into a temporary site, run this command there, and return its stdout."""
    common_flags = [f"--catalogue={options['catalogue'] or 'movies'}", f"-v{options['verbosity']}"]
    import_flags = list(common_flags)
    if options["scale"]:
        import_flags += ["--scale", *(f"{bound:f}" for bound in options["scale"])]
    evaluate_flags = [f"--out={output_directory}", *common_flags]
    evaluate_flags += [
        f"--{name}={options[name]}"
        for name in ("seed", "splits", "ratings", "plots")
        if options[name]
    ]
    if options["attributes"]:
        evaluate_flags += ["--attributes", *options["attributes"]]
    with create_temporary_site() as site:
        site.run_command("import_data", *import_flags, "--", options["data"])
        return site.run_command("evaluate", options["experiment"], *evaluate_flags)


def _check_writable(output_directory: Path) -> None:
    """Fail before the experiment runs, and without creating `output_directory`."""
    with _report_write_errors(output_directory):
        paths = (output_directory, *output_directory.parents)
        TemporaryFile(dir=next(path for path in paths if path.exists())).close()


def _save_result(result: ExperimentResult, output_directory: Path, plot_format: str) -> None:
    with _report_write_errors(output_directory):
        output_directory.mkdir(parents=True, exist_ok=True)
        for table in result.tables:
            csv_path = output_directory / f"{table.key}.csv"
            with csv_path.open("w", encoding="utf-8", newline="") as file:
                write_csv([table], file)
            plot_table(table, output_directory / f"{table.key}.{plot_format}")


@contextmanager
def _report_write_errors(output_directory: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write in {output_directory}: {error.strerror}.") from None
