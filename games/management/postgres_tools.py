"""Dumps and loads the PostgreSQL database with its own programs."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.models import User

# A dump's own DROPs name only what it holds. A later release's tables would block them with
# foreign keys, or stay and block the next upgrade. A database with no site in it is left alone.
_DROP_THE_SITE = f"""
DO $$
DECLARE statement text;
BEGIN
    IF to_regclass('{User._meta.db_table}') IS NULL THEN RETURN; END IF;
    -- An array, so that every name is known before anything is dropped.
    FOREACH statement IN ARRAY ARRAY(
        SELECT format('DROP %s IF EXISTS %s CASCADE', what.type, what.identity)
        FROM pg_class, pg_identify_object('pg_class'::regclass, pg_class.oid, 0) AS what
        WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
            AND relkind IN ('r', 'p', 'v', 'm', 'S')
            AND pg_has_role(relowner, 'USAGE')
            -- Not the parts of an extension or of a table.
            AND NOT EXISTS (
                SELECT FROM pg_depend
                WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid
                    AND deptype IN ('e', 'i') AND objsubid = 0
            )
    ) LOOP
        EXECUTE statement;
    END LOOP;
END $$
"""


def dump(target: Path) -> None:
    _run_connected("pg_dump", "--format=custom", f"--file={target}")


def load(source: Path) -> None:
    """All or nothing: the dump is read to its end first, and then loaded in one transaction."""
    if f" {User._meta.db_table} " not in _run("pg_restore", "--list", str(source)):
        raise CommandError("That backup holds no site. Nothing was changed.")
    script = source.with_suffix(".sql")
    _run("pg_restore", "--clean", "--if-exists", "--no-owner", f"--file={script}", str(source))
    _run_connected(
        "psql",
        "--no-psqlrc",
        "--single-transaction",
        "--set=ON_ERROR_STOP=1",
        "--command=SET client_min_messages = error",
        f"--command={_DROP_THE_SITE}",
        f"--file={script}",
    )


def _run_connected(program: str, *arguments: str) -> None:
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
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        if "sslpassword" in options and "service" not in options:  # It has no variable of its own.
            services = Path(folder) / "services"
            services.write_text(f"[site]\nsslpassword={options.pop('sslpassword')}\n")
            variables |= {"PGSERVICEFILE": str(services), "PGSERVICE": "site"}
        database = f"--dbname={conninfo.make_conninfo(**options)}"
        _run(program, database, "--no-password", *arguments, **variables)


def _run(program: str, *arguments: str, **variables: str) -> str:
    if shutil.which(program) is None:
        raise CommandError(f"This needs PostgreSQL's {program}, which is not on PATH.")
    done = subprocess.run(
        [program, *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
    return done.stdout
