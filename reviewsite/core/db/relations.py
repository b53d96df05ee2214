"""Reassigning foreign keys from one row to another, as when two rows are merged."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, Model, OuterRef, UniqueConstraint


def reassign_related(source: Model, target: Model) -> None:
    """Point every foreign key that references `source` at `target`.

    Relations are found by introspection, so the models of higher layers are covered too. A row
    whose reassignment would violate a unique constraint is skipped, and is deleted with `source`.
    """
    relations: Any = source._meta.get_fields(include_hidden=True)
    for relation in relations:
        if not relation.one_to_many:
            continue
        manager = relation.related_model._base_manager
        foreign_key = relation.field.name
        related_rows = manager.filter(**{foreign_key: source})
        for unique_fields in _list_unique_field_sets(relation.related_model):
            if foreign_key in unique_fields:
                lookups = {name: OuterRef(name) for name in unique_fields} | {foreign_key: target}
                related_rows = related_rows.exclude(Exists(manager.filter(**lookups)))
        related_rows.update(**{foreign_key: target})


def _list_unique_field_sets(model: type[Model]) -> list[Collection[str]]:
    constraint_fields = (
        constraint.fields
        for constraint in model._meta.constraints
        if isinstance(constraint, UniqueConstraint)
    )
    return [*model._meta.unique_together, *constraint_fields]
