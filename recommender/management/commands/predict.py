import math
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from recommender.engine.protocols import Predictor
from recommender.loaders.ratings import load_dataset
from recommender.model_types import PREDICTOR
from recommender.predictions import predict_stars
from recommender.serving import ServingModels
from reviewsite.catalogue.external_ids import load_item_id_map, load_member_id_map
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.csv_escaping import escape_formula
from reviewsite.core.csv_reader import CSVReader
from reviewsite.snapshots.commands import ModelCommand


class Command(ModelCommand):
    help = "Print the stars that members would give items, as CSV: user, item, rating."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV: user, item")
        super().add_arguments(parser)
        parser.add_argument("--model", choices=PREDICTOR.specs, help="the site's, if not given")

    def run(self, catalogue: Catalogue, options: dict[str, Any]) -> None:
        reader = CSVReader(options["file"], ["user", "item"], keep_blank_rows=True)
        member_id_map = load_member_id_map(catalogue)
        item_id_map = load_item_id_map(catalogue)
        input_cells = []
        id_pairs = []
        for line_number, row in reader.read_rows():
            with reader.add_line_context(line_number):
                input_cells.append((escape_formula(row["user"]), escape_formula(row["item"])))
                id_pairs.append(
                    (member_id_map.find_pk(row["user"]), item_id_map.find_pk(row["item"]))
                )
        predictor = self._get_predictor(catalogue, options["model"])
        if predictor is None:
            self.write_status(
                "No model has been trained, so every rating is empty. Run `train` first."
            )
        predictions = predict_stars(predictor, id_pairs).tolist()
        self.create_csv_writer(["user", "item", "rating"]).writerows(
            (user_cell, item_cell, "" if math.isnan(stars) else f"{stars:.3f}")
            for (user_cell, item_cell), stars in zip(input_cells, predictions, strict=True)
        )

    def _get_predictor(self, catalogue: Catalogue, name: str | None) -> Predictor | None:
        if name is None:
            return ServingModels(catalogue).predictor
        model_class = PREDICTOR.get_spec(name).model_class
        return self.load_or_fit_model(catalogue, PREDICTOR.job, name, model_class, _fit_predictor)


def _fit_predictor(catalogue: Catalogue, name: str) -> Predictor:
    return PREDICTOR.get_spec(name).fit(load_dataset(catalogue))
