from itertools import islice
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from config.runtime.backups import postgres_tools, site_tables
from config.runtime.backups.archives import has_people
from config.runtime.locks import replacing_data

SOURCE = "sqlite"
BATCH = 2000


class Command(BaseCommand):
    help = "Copy the SQLite database in DATA_DIR into the empty database at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        with replacing_data():
            _open_source()
            _insist_on_an_empty_target()
            # Django's own, as ours would be refused the data that this command holds.
            call_command(migrate.Command(), interactive=False, verbosity=0)
            rows = _copy_everything()
        self.stdout.write(f"Copied {rows} rows. Start the site with DATABASE_URL set from now on.")


def _insist_on_an_empty_target() -> None:
    if has_people():
        raise CommandError("The PostgreSQL database already has people in it.")
    # Such as another Django project's sessions and groups, which the copy would replace.
    taken = site_tables.among(connection.introspection.table_names(), applied=())
    if taken and not postgres_tools.has_site():
        names = ", ".join(sorted(taken))
        raise CommandError(f"The PostgreSQL database holds no site, but it has tables: {names}.")


def _open_source() -> None:
    path = settings.DATA_DIR / "db.sqlite3"
    if not path.exists():
        raise CommandError(f"There is no {path} to move.")
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections[SOURCE] = DatabaseWrapper(connections.configure_settings(config)["default"], SOURCE)
    executor = MigrationExecutor(connections[SOURCE])
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("That database is from an older release. Serve it once as it is first.")


@transaction.atomic
def _copy_everything() -> int:
    """In any order, as PostgreSQL checks Django's foreign keys only at the commit."""
    models, copied = apps.get_models(include_auto_created=True), 0
    tables = [model._meta.db_table for model in models]
    # Migrating made default rows, whose ids would clash with the same rows from the source.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for model in models:
        rows = model._base_manager.using(SOURCE).iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            copied += len(model._base_manager.bulk_create(batch))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied
