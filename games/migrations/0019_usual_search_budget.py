import django.core.validators
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def empty_unchosen_budgets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The form began at 0, so a 0 is an admin's choice only where it replaced another number."""
    alias = schema_editor.connection.alias
    edits = (
        apps.get_model("admin", "LogEntry")
        .objects.using(alias)
        .filter(
            Q(change_message__icontains="search budget") | Q(change_message__contains='"playouts"'),
            content_type__app_label="games",
            content_type__model="botprofile",
        )
    )
    chosen = Q(pk__in=[int(pk) for pk in edits.values_list("object_id", flat=True) if pk])
    began_with_a_budget = Q(name="Expert", level="expert")
    profiles = apps.get_model("games", "BotProfile").objects.using(alias)
    profiles.filter(playouts=0).exclude(chosen | began_with_a_budget).update(playouts=None)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("games", "0018_remove_walked_out"),
    ]

    operations = [
        migrations.AlterField(
            model_name="botprofile",
            name="playouts",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Imagined deals for one move, up to 50,000. Only an expert uses them, and with 0 it plays as regular. Left empty, it is the game’s usual, which takes under a second.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(50000),
                ],
                verbose_name="search budget",
            ),
        ),
        migrations.RunPython(empty_unchosen_budgets),
    ]
