from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reviews", "0004_browsing_indexes")]
    operations = [
        migrations.RenameModel("ToSee", "WatchlistEntry"),
        migrations.RenameField("review", "marked_at", "pending_since"),
        migrations.RenameField("report", "made_at", "created_at"),
        migrations.AlterField(
            "watchlistentry",
            "item",
            models.ForeignKey("catalogue.item", models.CASCADE, related_name="watchlist_entries"),
        ),
        migrations.AlterField(
            "watchlistentry",
            "member",
            models.ForeignKey(
                "accounts.member", models.CASCADE, related_name="watchlist_entries", db_index=False
            ),
        ),
    ]
