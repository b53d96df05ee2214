from typing import Any

from django.db import migrations


def add_catalogues(apps: Any, schema_editor: Any) -> None:
    catalogues = apps.get_model("catalogue", "Catalogue").objects
    films = catalogues.create(
        slug="movies",
        name="Films",
        item_words="film, movie, flick",
        star_step=0.5,
        schema_type="Movie",
    )
    films.attribute_types.create(
        slug="director", name="Director", is_name=True, is_ordered=True, is_facet=True
    )
    films.attribute_types.create(
        slug="cast", name="Cast", is_name=True, is_ordered=True, most_values=4
    )
    places = catalogues.create(
        slug="attractions",
        name="Attractions",
        item_words="place, attraction",
        star_step=1.0,
        schema_type="TouristAttraction",
    )
    places.attribute_types.create(slug="city", name="City", is_facet=True)
    places.attribute_types.create(slug="country", name="Country", is_facet=True)


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0001_initial")]
    operations = [migrations.RunPython(add_catalogues, migrations.RunPython.noop)]
