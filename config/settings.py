"""Every setting, read from the environment. docs/hosting.md lists the variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path

from config import environment
from config.runtime.network import own_hosts

django_stubs_ext.monkeypatch()
env = Env()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir(user_data_path("boyoboink") if INSTALLED else BASE_DIR / "data")

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = env.bool("DEBUG", default=False)

# Each is a package that the core never names. The site works without any, or all, of them.
FEATURES = [
    "games.first_admin",
    "games.branding",
    "games.notifications",
    "games.friends",
    "games.handoff",
    "games.oidc",
    "games.slow",
    "games.tv",
    "games.api",
    "games.daily",
    "games.climb",
    "games.matchmaking",
    "games.status",
    "games.clubs",
    "games.tournaments",  # It needs clubs.
]
INSTALLED_APPS = [
    "daphne",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "config.runtime",
    "accounts",
    "games",
    "allauth.socialaccount",
    *FEATURES,
    "config.admin_site.SiteAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "servestatic",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.runtime.static_files.middleware",
    "csp.middleware.CSPMiddleware",
    "config.runtime.proxies.UndeclaredProxyMiddleware",
    "config.runtime.turning_away.TurnedAwayMiddleware",
    "config.runtime.body_limit.BodyLimitMiddleware",
    "accounts.resubmission.ResubmissionMiddleware",
    "accounts.browser.FormerUsersMiddleware",
    "accounts.time_zones.TimeZoneMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.sessions.RenewalMiddleware",
    "accounts.languages.AccountLanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.BanMiddleware",
    "accounts.second_factor.guards.AdminGateMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.runtime.pasted_links.PastedLinkMiddleware",
    "games.pages.middleware.PageShownMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "accounts.dates",
                "accounts.templatetags.accounts",
                "games.templatetags.common",
            ],
        },
    },
    # Last, as a page that Django looks for here first leaves all its work to the collector.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates" / "regions"],
        "OPTIONS": {"environment": "games.screens.jinja.environment"},
    },
]
# A pasted record may be 5 MB, and should get its own message when it is a little more.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8_000_000
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [  # Each by its own name, so that anyone can find theirs.
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt-br", "Português (Brasil)"),
    ("zh-hans", "简体中文"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "config.formats"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL := environment.url("REDIS_URL", "redis", "rediss", "unix"):
    CACHES = {
        "default": {
            "BACKEND": "config.runtime.cache.ForgivingRedisCache",
            "LOCATION": [REDIS_URL],  # Django would split a string at a comma in the password.
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
            "VERSION": 2,  # Counts under version 1 may have no expiry.
        }
    }
    # RedisChannelLayer drops idle sockets on redis-py 8. The pub/sub layer doesn't.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # By default a group forgets its members after a day.
            "CONFIG": {"capacity": 10_000, "group_expiry": 10 * 365 * 24 * 3600},
        }
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.runtime.static_files.StaticStorage"},
}

# Background work

# Each process runs this many of a queue's tasks at once. They mostly wait, on a disk, a mail server
# or push service, or a worker process.
TASK_THREADS = {"default": 2, "mail": 4, "push": 4, "analysis": 4}
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": [*TASK_THREADS]}}
DAILY_BACKUPS = environment.switch("DAILY_BACKUPS", default=True)

# Mail

EMAIL_ENABLED = bool(environment.text("EMAIL_URL"))
vars().update(environment.email())
EMAIL_TIMEOUT = 300  # A relay may scan a mail before it answers, and a retry would send it twice.
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM") or environment.default_sender()

# OpenID Connect

OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, OIDC_NAME, OIDC_ONLY = environment.oidc()
SOCIALACCOUNT_ADAPTER = "games.oidc.adapter.SocialAccountAdapter"

# Web push

PUSH_SERVICES = environment.origins("PUSH_SERVICES")  # Besides the browsers' own.

# Monitoring

METRICS_TOKEN = environment.text("METRICS_TOKEN")

# The site's address

SITE_URL = environment.site_url()
if SITE_URL:
    ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
else:
    # A reset link repeats the request's host, so with mail on, only our own names will do.
    ALLOWED_HOSTS = [*own_hosts()] if EMAIL_ENABLED else ["*"]

if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask to bind subdomains and to preload, and other hosts are not this site's to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header on plain HTTP, and complain about it in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

if ALLAUTH_TRUSTED_PROXY_COUNT := environment.whole_number("TRUSTED_PROXIES"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
elif SITE_URL.startswith("https://"):
    raise ImproperlyConfigured(
        "An https SITE_URL needs a proxy in front of the site. Set TRUSTED_PROXIES=1."
    )

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.QueuedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "change_password": "accounts.forms.ChangePasswordForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_PREVENT_ENUMERATION = "strict"  # Sign-up takes an address that another account has.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.outbox.ResetKeys"
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # The site mails no sign-in codes.
ACCOUNT_SESSION_REMEMBER = True
# A guest is signed in, and must still reach the sign-up and sign-in pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# accounts/sign_in_limits.py has them, on the limiter that the rest of the site uses.
ACCOUNT_RATE_LIMITS = False

# Second factors

MFA_ADAPTER = "accounts.second_factor.adapters.MFAAdapter"
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True  # An unconfirmed address gives no claim to an account here.
MFA_TOTP_TOLERANCE = 1  # A code may change while it is being typed.
MFA_RATE_LIMITS = False  # As for accounts, the site's own limiter has them.

# Tables

TABLE_CLOCK = "games.clock.Clock"
TABLE_POLL_SECONDS = 2.0
TABLE_LAG_LIMIT = 0.1  # Seconds. A process whose work waits longer than this is full.
PAGE_WAIT_LIMIT = 0.6  # Seconds. So is one that can't begin a visitor's page within this.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "masking": {
            "()": "config.runtime.logs.MaskingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
            "secret_paths": [  # A feature lists its own in its AppConfig.
                "/accounts/email/confirm/",
                "/accounts/password/reset/key/",
                "/import/",
                "/matches/",
            ],
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "masking"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.server": {"handlers": [], "propagate": True},  # Its own handler masks nothing.
    },
}
