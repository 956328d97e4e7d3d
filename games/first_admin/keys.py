"""The key in the first admin's link, which is the same in every process and after a restart.

It is made from SECRET_KEY and a random seed. The seed is not in the database, where restoring a
backup would bring a used link back. It is in Redis, which several processes must share, or else in
a file.
"""

import secrets
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import constant_time_compare, salted_hmac

_NAME = "first_admin_seed"


def issue() -> str:
    if settings.REDIS_URL:
        cache.add(_NAME, secrets.token_hex(), timeout=None)
    elif not _seed():
        _file().touch(mode=0o600)
        _file().write_text(secrets.token_hex())
    return _key_from(_seed())


def is_issued(key: str) -> bool:
    seed = _seed()
    return bool(seed) and constant_time_compare(key, _key_from(seed))


def withdraw() -> None:
    cache.delete(_NAME)
    _file().unlink(missing_ok=True)


def _seed() -> str:
    if settings.REDIS_URL:
        return str(cache.get(_NAME, ""))
    try:
        return _file().read_text()
    except FileNotFoundError:
        return ""


def _file() -> Path:
    return Path(settings.DATA_DIR, _NAME)


def _key_from(seed: str) -> str:
    return salted_hmac(__name__, seed, algorithm="sha256").hexdigest()[:32]
