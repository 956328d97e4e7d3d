"""Which of a database's tables are the site's. It may hold others, of any name."""

from collections.abc import Collection, Iterable

from django.apps import apps
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

HISTORY = MigrationRecorder.Migration._meta.db_table


def among(tables: Iterable[str], applied: Collection[tuple[str, str]]) -> set[str]:
    """`applied` is that database's migrations, which may be an earlier or a later release's."""
    loader = MigrationLoader(None)
    known = [each for each in applied if each in loader.graph.nodes]
    then = loader.graph.make_state(known).apps
    models = (*apps.get_models(include_auto_created=True), *then.get_models(True))
    own = {HISTORY, *(model._meta.db_table for model in models)}
    # All that is known of a later release's tables is that Django names them after their app.
    later = tuple({f"{app}_" for app, name in applied if (app, name) not in loader.graph.nodes})
    return {table for table in tables if table in own or table.startswith(later)}
