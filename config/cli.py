"""The entry point behind both `manage.py` and the `boyoboink` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.runtime.version import VERSION


def main() -> None:
    if sys.argv[1:2] == ["version"] or "--version" in sys.argv[1:]:  # Django would give its own.
        sys.stdout.write(f"{VERSION}\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Read the settings first, so that a bad one is a message and not a traceback.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
