"""Turns environment variables into settings, and says plainly when one can't work."""

import os
import re
import secrets
import stat
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def whole_number(name: str) -> int:
    value = text(name) or "0"
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def switch(name: str, *, default: bool) -> bool:
    """Unlike `Env.bool`, it takes neither a typing mistake nor an empty value for off."""
    value = text(name).lower()
    on, off = ("1", "on", "true", "yes"), ("0", "off", "false", "no")
    if value not in ("", *on, *off):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in on if value else default


def url(name: str, *schemes: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        usable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        usable = False
    if value and not usable:
        # The value stays out of the message, as it may hold a password.
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be a well-formed URL that starts with {starts}.")
    return value


def site_url() -> str:
    value = url("SITE_URL", "https", "http").rstrip("/")
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        raise ImproperlyConfigured("SITE_URL is a host with no path, such as https://example.org.")
    return value


def origins(name: str) -> list[str]:
    """Separated by commas or spaces, and returned as a browser would write them."""
    found = []
    for value in text(name).lower().replace(",", " ").split():
        parts = re.fullmatch(r"(https?)://([a-z0-9.-]+)(?::([0-9]{1,5}))?/?", value)
        if not parts or not 0 < int(parts[3] or 1) < 65536:
            raise ImproperlyConfigured(
                f"{name} lists hosts with no path, such as https://push.example.org."
            )
        scheme, host, port = parts.groups()
        is_usual = port in (None, "443" if scheme == "https" else "80")
        found.append(f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}")
    return found


def is_protected(address: str) -> bool:
    """Whether a call to it is encrypted, or never leaves this machine."""
    parts = urlsplit(address)
    is_local = parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")
    return is_local or (parts.scheme == "https" and bool(parts.hostname))


def oidc() -> tuple[str, str, str, str, bool]:
    """The issuer, the client's id and secret, the provider's name, and whether it is required."""
    pasted = url("OIDC_ISSUER", "https", "http").rstrip("/")
    issuer = pasted.removesuffix("/.well-known/openid-configuration").rstrip("/")
    given = {name: text(name) for name in ("OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET", "OIDC_NAME")}
    is_only = switch("OIDC_ONLY", default=False)
    if not issuer:
        if stray := next((name for name in given if given[name]), "OIDC_ONLY" if is_only else ""):
            raise ImproperlyConfigured(f"{stray} is set, so OIDC_ISSUER must be too.")
        return "", "", "", "", False
    if not is_protected(issuer):
        raise ImproperlyConfigured("OIDC_ISSUER must start with https://, unless it is localhost.")
    if len(issuer) > 200 or re.search(r"[?#@\s]|/\.well-known", issuer):
        raise ImproperlyConfigured(
            "OIDC_ISSUER is an address of up to 200 characters with no query, "
            "such as https://id.example.org/realms/club."
        )
    client_id, secret, name = given.values()
    if not (client_id and secret):
        missing = "OIDC_CLIENT_SECRET" if client_id else "OIDC_CLIENT_ID"
        raise ImproperlyConfigured(f"OIDC_ISSUER is set, so {missing} must be too.")
    if len(name) > 40 or not name.isprintable():
        raise ImproperlyConfigured("OIDC_NAME is one line of up to 40 characters.")
    return issuer, client_id, secret, name or urlsplit(issuer).hostname or "", is_only


def data_dir(default: Path) -> Path:
    path = Path(text("DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR {path} can't be used: {error.strerror}.") from None
    _make_private(path)
    return path


def _make_private(path: Path) -> None:
    """As far as we may: a mounted volume can belong to someone else, and /tmp to everyone."""
    with suppress(OSError):
        mode = path.stat().st_mode
        if mode & 0o077 and not mode & stat.S_ISVTX:
            path.chmod(stat.S_IMODE(mode) & ~0o077)


def _sqlite_file(folder: Path) -> Path:
    """Private even in a folder that isn't. SQLite gives its side files the same mode."""
    path = folder / "db.sqlite3"
    with suppress(OSError):
        if folder.stat().st_mode & 0o077:
            path.touch(mode=0o600, exist_ok=False)
    for ending in ("", "-wal", "-shm"):
        _make_private(Path(f"{path}{ending}"))
    return path


def secret_key(folder: Path) -> str:
    """SECRET_KEY, or else a key that is made once and kept in the data folder."""
    if key := text("SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # A link appears whole or not at all, so processes that start together agree.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Can't keep a key in {path}: {error.strerror}.") from None


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgresql", "postgres")
    if not address:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _sqlite_file(folder),
            "OPTIONS": {
                # FULL syncs each commit, so a move that was shown survives a power cut. On macOS,
                # only fullfsync gets it past the drive's own cache.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
                ),
                # A deferred transaction that starts to write fails at once instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,  # Writers have no queue, so in a crowd one can miss many turns.
            },
        }
    if find_spec("psycopg_pool") is None:
        raise ImproperlyConfigured("DATABASE_URL needs the postgres extra: see docs/hosting.md.")
    config: dict[str, Any] = Env.db_url_config(address, engine="config.runtime.postgresql")
    # By default the pool backs off for minutes, and so would come back long after the database.
    pool = {"min_size": 2, "max_size": 10, "timeout": 3, "reconnect_timeout": 2}
    options = {"connect_timeout": 3, "pool": pool}
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def default_sender() -> str:
    """At the site's own host, if that has a name."""
    host = urlsplit(site_url()).hostname or "localhost"
    with suppress(ValueError):
        ip_address(host)
        host = "localhost"
    return f"boyoboink@{host}"


def email() -> dict[str, Any]:
    address = url("EMAIL_URL", *Env.EMAIL_SCHEMES)
    config: dict[str, Any] = Env.email_url_config(address or "dummymail://")
    # django-environ takes smtps:// for STARTTLS, which is right only on STARTTLS's own ports.
    if urlsplit(address).scheme == "smtps" and config["EMAIL_PORT"] not in (25, 587):
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config
