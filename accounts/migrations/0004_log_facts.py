import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_sanction_copies"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="sanction",
            options={
                "ordering": ["-pk"],
                "verbose_name": "sanction",
                "verbose_name_plural": "sanctions",
            },
        ),
        migrations.AlterModelOptions(
            name="user",
            options={
                "permissions": [("moderate_user", "Can warn, mute, ban and rename people")],
                "verbose_name": "user",
                "verbose_name_plural": "users",
            },
        ),
        migrations.AddField(
            model_name="moderatoraction",
            name="facts",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="moderatoraction",
            name="kind",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="kind",
            field=models.CharField(
                choices=[("warning", "Warning"), ("mute", "Mute"), ("ban", "Ban")],
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="reason",
            field=models.CharField(
                help_text="The person is shown this.", max_length=300, verbose_name="reason"
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sanctions",
                to=settings.AUTH_USER_MODEL,
                verbose_name="user",
            ),
        ),
        migrations.AlterField(
            model_name="siteswitches",
            name="banner",
            field=models.CharField(
                blank=True, help_text="Shown to everyone.", max_length=200, verbose_name="banner"
            ),
        ),
        migrations.AlterField(
            model_name="siteswitches",
            name="chat",
            field=models.BooleanField(
                default=True, help_text="Rooms have chat and quick reactions.", verbose_name="chat"
            ),
        ),
        migrations.AlterField(
            model_name="siteswitches",
            name="guests",
            field=models.BooleanField(
                default=True,
                help_text="New visitors can play with a nickname. Existing guests play on.",
                verbose_name="guests",
            ),
        ),
        migrations.AlterField(
            model_name="siteswitches",
            name="public_rooms",
            field=models.BooleanField(
                default=True,
                help_text="The home page lists public rooms.",
                verbose_name="public rooms",
            ),
        ),
        migrations.AlterField(
            model_name="siteswitches",
            name="sign_ups",
            field=models.BooleanField(
                default=True, help_text="People can make new accounts.", verbose_name="sign ups"
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="nickname",
            field=models.CharField(
                blank=True, help_text="Guests only.", max_length=40, verbose_name="nickname"
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "A user with that username already exists."},
                max_length=150,
                unique=True,
                validators=[accounts.names.validate_username_characters],
                verbose_name="username",
            ),
        ),
    ]
