from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0005_browsing_indexes")]
    operations = [
        migrations.RenameModel("FormerName", "ItemAlias"),
        migrations.RenameField("item", "changes", "version"),
        migrations.RemoveIndex("item", "renamed_items"),
        migrations.RenameField("item", "is_renamed", "needs_reanalysis"),
        migrations.AddIndex(
            "item",
            models.Index(
                models.F("id"), condition=models.Q(needs_reanalysis=True), name="renamed_items"
            ),
        ),
        migrations.AlterField(
            "itemalias",
            "item",
            models.ForeignKey("catalogue.item", models.CASCADE, related_name="aliases"),
        ),
        migrations.AlterField(
            "itemattribute",
            "attribute",
            models.ForeignKey(
                "catalogue.attribute", models.CASCADE, related_name="item_attributes"
            ),
        ),
        migrations.AlterField(
            "itemattribute",
            "item",
            models.ForeignKey(
                "catalogue.item", models.CASCADE, related_name="item_attributes", db_index=False
            ),
        ),
    ]
