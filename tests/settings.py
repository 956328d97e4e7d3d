"""The real settings, on a throwaway data folder and a clock that the tests move."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL", "TRUSTED_PROXIES", "DEBUG"):
    os.environ.pop(name, None)
for name in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET", "NAME", "ONLY"):
    os.environ.pop(f"OIDC_{name}", None)
os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="boyoboink-tests-")
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import (  # noqa: E402
    BASE_DIR,
    DATA_DIR,
    DATABASES,
    MIDDLEWARE,
    STATICFILES_DIRS,
    STORAGES,
)

# On disk, because the tables' own threads open connections of their own.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATICFILES_DIRS.append(BASE_DIR / "tests" / "other_browsers" / "overlay")
SERVESTATIC_USE_FINDERS = True
MIDDLEWARE[MIDDLEWARE.index("config.runtime.static_files.middleware")] = (
    "tests.support.static_files.only_when_needed"
)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

TABLE_CLOCK = "tests.support.clocks.SteppedClock"
TABLE_POLL_SECONDS = 0.2
TABLE_LAG_LIMIT = PAGE_WAIT_LIMIT = 60  # A busy test machine is not a full site.
