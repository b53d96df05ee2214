"""Benchmark a new site on a directory with items.csv and reviews.csv, or on simulated reviews."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import commands, memory, pages
from benchmarks.simulated import write_simulated_dataset
from benchmarks.tables import print_table
from benchmarks.temporary_site import BenchmarkSite

SUITES = ("building", "commands", "pages", "memory", "addresses", "peers")
SIMULATED_MEMBER_COUNT = 2000


def main() -> None:
    options = _parse_arguments()
    catalogue_slug = options.catalogue
    with TemporaryDirectory() as directory_name:
        work_directory = Path(directory_name)
        if options.dataset_directory:
            dataset_directory = options.dataset_directory.resolve()
        else:
            dataset_directory = work_directory / "dataset"
            write_simulated_dataset(dataset_directory, SIMULATED_MEMBER_COUNT)
        site = BenchmarkSite((options.keep or work_directory / "site").resolve(), options.database)
        if "building" in options.only:
            rows = commands.measure_site_build(site, dataset_directory, catalogue_slug)
            print_table(commands.HEADER, rows)
        if "commands" in options.only:
            rows = commands.measure_commands(
                site, dataset_directory, catalogue_slug, work_directory
            )
            print_table(commands.HEADER, rows)
        if "pages" in options.only:
            with site.serve("web") as base_url:
                print_table(pages.LATENCY_HEADER, pages.measure_latencies(base_url, catalogue_slug))
            with site.serve("web", "reading") as base_url:
                row = pages.measure_analysis_delay(base_url, catalogue_slug)
                print_table(pages.ANALYSIS_DELAY_HEADER, [row])
        if "memory" in options.only:
            empty_site = BenchmarkSite(work_directory / "empty")
            print_table(memory.HEADER, memory.measure_memory(empty_site, site, catalogue_slug))
        for module in ("addresses", "peers"):  # these need Django, so each runs in a subprocess
            if module in options.only:
                site.run_benchmark(module, catalogue_slug)


def _parse_arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("dataset_directory", nargs="?", type=Path)
    parser.add_argument("--catalogue", default="movies", metavar="SLUG")
    parser.add_argument("--database", default="", metavar="URL", help="an empty database to use")
    parser.add_argument(
        "--keep", type=Path, metavar="DIRECTORY", help="build the site here, and keep it"
    )
    parser.add_argument(
        "--only", nargs="+", choices=SUITES, default=SUITES, help="the suites to run on a kept site"
    )
    return parser.parse_args()


if __name__ == "__main__":
    main()
