"""The two groups that a site starts with. Its owner can change them."""

from typing import Any

from django.db import migrations

_ALL = ("view", "add", "change", "delete")
_RIGHTS = {
    "Curator": {
        "catalogue.catalogue": ("view", "add", "change"),
        "catalogue.category": _ALL,
        "catalogue.attributetype": _ALL,
        "catalogue.attribute": ("view", "change", "delete"),
        "catalogue.item": _ALL,
        "sentiment.feature": _ALL,
        "sentiment.wordcount": ("view",),
        "snapshots.snapshot": ("view",),
        "recommender.choice": ("change",),
        "transfer.upload": ("add",),
    },
    "Moderator": {
        "reviews.review": ("view", "change"),
        "reviews.revision": ("view",),
        "reviews.report": ("view", "change"),
        "accounts.member": ("view", "moderate"),
    },
}


def add_groups(apps: Any, editor: Any) -> None:
    """Django makes permissions only after the last migration, and passes over those it finds."""
    kinds, permissions, groups = (
        apps.get_model(name).objects
        for name in ("contenttypes.ContentType", "auth.Permission", "auth.Group")
    )
    for name, rights in _RIGHTS.items():
        group, _ = groups.get_or_create(name=name)
        for label, verbs in rights.items():
            meta = apps.get_model(label)._meta
            kind, _ = kinds.get_or_create(app_label=meta.app_label, model=meta.model_name)
            for verb in verbs:
                permission, _ = permissions.get_or_create(
                    content_type=kind,
                    codename=f"{verb}_{meta.model_name}",
                    defaults={"name": f"Can {verb} {meta.verbose_name}"},
                )
                group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("recommender", "0001_initial"),
        ("sentiment", "0001_initial"),
        ("snapshots", "0001_initial"),
        ("transfer", "0001_initial"),
    ]

    operations = [migrations.RunPython(add_groups, migrations.RunPython.noop)]
