"""Dumps and loads the site's PostgreSQL tables with PostgreSQL's own programs."""

import os
import re
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.runtime.backups import site_tables
from config.runtime.backups.postgres_archive import Contents

# What differs between dumps of the same data: a random key, and counters that never roll back.
_INCIDENTAL = (rb"\restrict ", rb"\unrestrict ", b"SELECT pg_catalog.setval(")
_APPLIED = re.compile(r"^\d+\t(\w+)\t(\S+)\t", re.MULTILINE)


def dump(target: Path) -> str:
    """Reads it back to its end, and returns a digest of the data."""
    tables = (f"--table={_quoted(name)}" for name in _own_relations())
    _run_connected("pg_dump", "--format=custom", f"--file={target}", *tables, scratch=target.parent)
    # Through a pipe, as the script can be many times the size of the dump.
    digest, command = sha256(), [_found("pg_restore"), "--file=-", str(target)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as reader:
        line = b""
        for line in reader.stdout or ():
            if not line.startswith(_INCIDENTAL):
                digest.update(line)
    if reader.returncode:
        raise CommandError(f"pg_restore failed: {line.decode(errors='replace').strip()[-300:]}")
    return digest.hexdigest()


def size() -> int:
    """Of the site's tables with their indexes, which is more than a dump of them takes."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(pg_total_relation_size(name::regclass)) FROM unnest(%s::text[]) AS name",
            [[_quoted(name) for name in _own_relations()]],
        )
        return int(cursor.fetchone()[0])


def steps_to_load(source: Path) -> list[str]:
    """psql's arguments for making the site's tables, out of a dump that may hold others too."""
    contents = Contents(_run("pg_restore", "--list", "--verbose", str(source)))
    schema = _schema_to_load(contents.schemas_with(get_user_model()._meta.db_table))
    only_history = "--data-only", f"--schema={schema}", f"--table={site_tables.HISTORY}"
    applied = _APPLIED.findall(_run("pg_restore", *only_history, "--file=-", str(source)))
    relations = contents.relations(schema)
    own = [relations[name] for name in site_tables.among(relations, applied)]
    listing, script = source.with_suffix(".list"), source.with_suffix(".sql")
    listing.write_text(contents.selection(own))
    _run("pg_restore", "--no-owner", f"--use-list={listing}", f"--file={script}", str(source))
    create = [] if _current_schema() else [f"--command=CREATE SCHEMA {_quoted(schema)}"]
    return [*create, f"--file={script}"]


def load(steps: list[str]) -> None:
    """In place of the site's tables, all or nothing."""
    relations = _own_relations() if has_site() else {}
    # Without CASCADE, so that someone else's view or foreign key stops this, and isn't dropped.
    drops = [
        f"--command=DROP {kind} {', '.join(names)}"
        for kind in ("VIEW", "TABLE")
        if (names := [_quoted(name) for name in relations if relations[name] == kind])
    ]
    connection.close()
    _run_connected(
        "psql",
        "--no-psqlrc",
        "--single-transaction",
        "--set=ON_ERROR_STOP=1",
        "--command=SET client_min_messages = error",
        *drops,
        *steps,
    )


def has_site() -> bool:
    return get_user_model()._meta.db_table in connection.introspection.table_names()


def _own_relations() -> dict[str, str]:
    """The kind of each, by name."""
    with connection.cursor() as cursor:
        found = {each.name: each.type for each in connection.introspection.get_table_list(cursor)}
    own = site_tables.among(found, MigrationRecorder(connection).applied_migrations())
    return {name: "VIEW" if found[name] == "v" else "TABLE" for name in sorted(own)}


def _current_schema() -> str | None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_schema()")
        schema: str | None = cursor.fetchone()[0]
    return schema


def _schema_to_load(with_a_site: list[str]) -> str:
    if not with_a_site:
        raise CommandError("That backup holds no site. Nothing was changed.")
    schema = _current_schema() or with_a_site[0]
    if schema not in with_a_site:
        raise CommandError(
            f"That backup has the site in the schema {with_a_site[0]}, but DATABASE_URL leads to "
            f"{schema}. Nothing was changed."
        )
    return schema


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _run_connected(program: str, *arguments: str, scratch: Path | None = None) -> None:
    """With every libpq option that the site itself connects with."""
    from psycopg import conninfo, pq  # An optional dependency.

    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    options = {
        name: str(value)
        for name, value in connection.get_connection_params().items()
        if name in known
    }
    # Passwords stay out of the list of processes.
    variables = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    with TemporaryDirectory(dir=scratch or settings.DATA_DIR) as folder:
        if "sslpassword" in options and "service" not in options:  # It has no variable of its own.
            services = Path(folder) / "services"
            services.write_text(f"[site]\nsslpassword={options.pop('sslpassword')}\n")
            variables |= {"PGSERVICEFILE": str(services), "PGSERVICE": "site"}
        database = f"--dbname={conninfo.make_conninfo(**options)}"
        _run(program, database, "--no-password", *arguments, **variables)


def _found(program: str) -> str:
    if shutil.which(program) is None:
        raise CommandError(f"This needs PostgreSQL's {program}, which is not on PATH.")
    return program


def _run(program: str, *arguments: str, **variables: str) -> str:
    done = subprocess.run(
        [_found(program), *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
    return done.stdout
