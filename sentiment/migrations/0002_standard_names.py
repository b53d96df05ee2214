from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sentiment", "0001_initial")]
    operations = [
        migrations.RenameField("levelcount", "terms", "term_count"),
        migrations.RenameField("levelcount", "reviews", "review_count"),
    ]
