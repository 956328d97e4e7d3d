"""An insert whose SQL is written once. The ORM writes it afresh for every row."""

from collections.abc import Mapping

from django.db import DEFAULT_DB_ALIAS, connection, connections, models


class PreparedInsert:
    """Like `objects.create`, but with no defaults or signals, and it doesn't give the row back."""

    def __init__(self, model: type[models.Model]) -> None:
        meta, quote = model._meta, connection.ops.quote_name
        self._fields = [field for field in meta.concrete_fields if not field.primary_key]
        columns = ", ".join(quote(str(field.column)) for field in self._fields)
        places = ", ".join("%s" for _ in self._fields)
        self._sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({places})"

    def __call__(self, row: Mapping[str, object]) -> None:
        own = connections[DEFAULT_DB_ALIAS]  # `connection` would look for it at each use.
        values = [field.get_db_prep_save(row[field.attname], own) for field in self._fields]
        with own.cursor() as cursor:
            cursor.execute(self._sql, values)
