"""Inserting rows by the million, which would take minutes as model instances."""

from collections import defaultdict

from django.db import connection
from django.db.models import AutoField, Max
from django.db.models.expressions import DatabaseDefault

PLAIN = (int, bool, str, float, type(None))


def _insert_into(model, fields):
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    return f"INSERT INTO {model._meta.db_table} ({columns})"


class Rows:
    """They wait here until `save`, but have their ids at once, so that they can name each other."""

    def __init__(self):
        self._waiting, self._ids = defaultdict(list), {}

    def next_id(self, model):
        if model not in self._ids:
            self._ids[model] = model.objects.aggregate(last=Max("pk", default=0))["last"]
        return self._ids[model] + 1

    def add(self, model, **values):
        if isinstance(model._meta.pk, AutoField):
            values["id"] = self._ids[model] = self.next_id(model)
        self._waiting[model, tuple(values)].append(tuple(values.values()))
        return values.get("id")

    def save(self):
        """Call it in a transaction, at whose end the foreign keys are checked."""
        for (model, names), rows in self._waiting.items():
            _insert(model, [model._meta.get_field(name) for name in names], rows)
        self._waiting.clear()


def _insert(model, fields, rows):
    blank, database = model(), connection.cursor().db
    usual = {
        field: field.get_db_prep_save(value, database)
        for field in model._meta.concrete_fields
        if field not in fields
        and not isinstance(value := getattr(blank, field.attname), DatabaseDefault)
    }

    def prepared(row):
        for field, value in zip(fields, row, strict=True):
            yield value if type(value) in PLAIN else field.get_db_prep_save(value, database)

    marks = ", ".join(["%s"] * (len(fields) + len(usual)))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"{_insert_into(model, [*fields, *usual])} VALUES ({marks})",
            ((*prepared(row), *usual.values()) for row in rows),
        )


def copy_children(model, parent, copies):
    """Give parents the rows that another has. `copies` pairs each one's id with that other's."""
    link = model._meta.get_field(parent)
    fields = [each for each in model._meta.concrete_fields if not each.primary_key and each != link]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"{_insert_into(model, [link, *fields])} "
            f"SELECT %s, {columns} FROM {model._meta.db_table} WHERE {link.column} = %s",
            copies,
        )
