from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reviewsite.accounts.models import Member
from reviewsite.catalogue.commands import CatalogueCommand
from reviewsite.catalogue.external_ids import load_member_id_map
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.exceptions import InputError
from reviewsite.transfer.exporters import CSVRows, build_export_files, write_csv


class Command(CatalogueCommand):
    help = "Write a catalogue as items.csv and reviews.csv."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("output_directory", metavar="folder", type=Path)
        super().add_arguments(parser)
        parser.add_argument("--member", metavar="NAME", help="only this member's own")

    def run(self, catalogue: Catalogue, options: dict[str, Any]) -> None:
        output_directory: Path = options["output_directory"]
        member_name = options["member"]
        member = None if member_name is None else _get_member(catalogue, member_name)
        rows_by_file_name = build_export_files(catalogue, member)
        for file_name in rows_by_file_name:
            if (path := output_directory / file_name).exists():
                raise InputError(f"{path} exists already. Remove it, or choose another folder.")
        try:
            output_directory.mkdir(parents=True, exist_ok=True)
            for file_name, rows in rows_by_file_name.items():
                _write_csv_atomically(output_directory / file_name, rows)
        except OSError as error:
            raise InputError(f"{output_directory} cannot be written: {error.strerror}.") from None
        self.write_status(f"Wrote {', '.join(rows_by_file_name)} in {output_directory}.")


def _get_member(catalogue: Catalogue, name: str) -> Member:
    """`name` is an imported member's id, or a username in any case."""
    id_map = load_member_id_map(catalogue)
    member_pk = id_map.find_pk(name) or id_map.find_pk(name.lower())
    if member_pk and (member := Member.objects.filter(pk=member_pk).first()):
        return member
    raise InputError(f"There is no member {name!r}.")


def _write_csv_atomically(path: Path, rows: CSVRows) -> None:
    """Write to a temporary name first, so that a killed run leaves no truncated `path`."""
    temporary_path = path.with_suffix(".part")
    with temporary_path.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, rows)
    temporary_path.rename(path)
