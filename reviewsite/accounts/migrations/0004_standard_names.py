from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_tokens")]
    operations = [
        migrations.RenameField("member", "is_waiting", "is_awaiting_approval"),
        migrations.RenameField("token", "made_at", "created_at"),
        migrations.RenameField("token", "used_on", "last_used_on"),
    ]
