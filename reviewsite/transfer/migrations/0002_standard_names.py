from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("transfer", "0001_initial")]
    operations = [
        migrations.RenameModel("Entry", "UploadEntry"),
        migrations.RenameModel("Step", "UndoRecord"),
        migrations.RenameField("upload", "label", "format_label"),
        migrations.RenameField("upload", "done", "processed_count"),
        migrations.RenameField("upload", "total", "total_count"),
        migrations.RenameField("upload", "made_at", "created_at"),
        migrations.RenameField("uploadentry", "facts", "item_data"),
        migrations.RenameField("uploadentry", "other_title", "alternative_title"),
        migrations.RenameField("uploadentry", "sayings", "review_data"),
        migrations.RenameField("uploadentry", "is_to_see", "is_on_watchlist"),
        migrations.RenameField("uploadentry", "plan", "action"),
        migrations.RenameField("uploadentry", "rank", "initial_action"),
        migrations.RenameField("uploadentry", "candidates", "candidate_ids"),
        migrations.RenameField("uploadentry", "why_not", "skip_reason"),
        migrations.AlterField(
            "undorecord",
            "upload",
            models.ForeignKey("transfer.upload", models.CASCADE, related_name="undo_records"),
        ),
    ]
