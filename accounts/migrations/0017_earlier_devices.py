import zlib

from django.apps.registry import Apps
from django.core.signing import Signer
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


class AnyKeySigner(Signer):
    """A guest's session outlives the key that signed it. Each is checked when it is listed."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def list_sessions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database, device = schema_editor.connection.alias, apps.get_model("accounts", "Device")
    users = apps.get_model("accounts", "User").objects.using(database)
    user_ids = set(users.values_list("pk", flat=True))
    sessions = apps.get_model("sessions", "Session").objects.using(database)
    found = []
    for session in sessions.filter(expire_date__gt=timezone.now()).iterator():
        try:
            user_id = int(AnyKeySigner().unsign_object(session.session_data)["_auth_user_id"])
        except (KeyError, ValueError, zlib.error):  # A visitor's, or a damaged one.
            continue
        if user_id in user_ids:
            found.append(device(user_id=user_id, session_id=session.pk))
    device.objects.using(database).bulk_create(found, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0016_devices")]

    operations = [migrations.RunPython(list_sessions, migrations.RunPython.noop)]
