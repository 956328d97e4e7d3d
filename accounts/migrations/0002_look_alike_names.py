from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import accounts.names
from accounts.likeness import name_key, shape_key


def recompute_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The names themselves stay, even those that would now be refused."""
    model: Any = apps.get_model("accounts", "User")
    users = model.objects.using(schema_editor.connection.alias)
    for pk, is_guest, nickname, username in users.values_list(
        "pk", "is_guest", "nickname", "username"
    ):
        name = nickname if is_guest else username
        users.filter(pk=pk).update(name_key=name_key(name), shape_key=shape_key(name))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="shape_key",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="nickname",
            field=models.CharField(blank=True, help_text="Guests only.", max_length=40),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "A user with that username already exists."},
                max_length=150,
                unique=True,
                validators=[accounts.names.validate_username_characters],
            ),
        ),
        migrations.RunPython(recompute_keys, migrations.RunPython.noop),
    ]
