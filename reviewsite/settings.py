"""Django settings, from the environment variables in docs/running.md. The defaults are safe."""

from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from django.utils.csp import CSP
from django.utils.module_loading import import_string
from environ import Env

from reviewsite.core import env
from reviewsite.core.secret_key import get_or_create_secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
# templates/ and static/ are at the top level of a checkout, and inside the package in a wheel.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates/base.html").exists() else PACKAGE_DIR.parent
DATA_DIR = Path(env.get_str("DATA_DIR", "data")).expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.get_str("SECRET_KEY") or get_or_create_secret_key(DATA_DIR / "secret-key")
except OSError as error:
    env.exit_with_config_error("DATA_DIR", f"is {DATA_DIR}, which cannot be used: {error.strerror}")
if len(SECRET_KEY) < 50:
    env.exit_with_config_error(
        "SECRET_KEY", "must have at least 50 characters; generate one with `openssl rand -hex 32`"
    )

DEBUG = env.get_bool("DEBUG")
COMPILE_QUERIES = env.get_bool("COMPILE_QUERIES", default=True)
SITE_NAME = env.get_str("SITE_NAME", "Afterword")
SIGNUP = env.get_choice("SIGNUP", "open", "approval", "closed")
RATE_LIMIT = env.get_int("RATE_LIMIT", 600, minimum=1)
BACKUP_DIR = Path(env.get_str("BACKUP_DIR") or DATA_DIR / "backups").expanduser().resolve()
BACKUP_HOURS = env.get_int("BACKUP_HOURS", 0)
BACKUPS_KEPT = env.get_int("BACKUPS_KEPT", 7, minimum=1)

# Hosts and HTTPS

_site_origin = env.parse_origin("SITE_URL", env.get_str("SITE_URL"))
_site_host = _site_origin.netloc.removesuffix(f":{_site_origin.port}")
_uses_https = _site_origin.scheme == "https"
SITE_URL = _site_origin.geturl()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_site_host] if _site_host else [])]
# gunicorn accepts SCRIPT_NAME as a request header, which some proxies forward from clients.
FORCE_SCRIPT_NAME = ""
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
ALLAUTH_TRUSTED_PROXY_COUNT = env.get_int("PROXIES", default=1 if _uses_https else 0)
if _uses_https:  # A reverse proxy terminates TLS.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _site_origin.netloc
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    # HSTS preload lists are hard to leave. They require a year, so 30 days keeps the site off them.
    SECURE_HSTS_SECONDS = 30 * 86_400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "form-action": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

# Applications

INSTALLED_APPS = [
    "reviewsite.pages",
    "reviewsite.staff",
    "reviewsite.api",
    "reviewsite.transfer",
    "reviewsite.operations",
    "reviewsite.demo",
    "recommender",
    "sentiment",
    "reviewsite.snapshots",
    "reviewsite.reviews",
    "reviewsite.catalogue",
    "reviewsite.accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "treebeard",
    "reviewsite.staff.apps.StaffAdminConfig",  # django.contrib.admin, with StaffSite
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "reviewsite.operations.middleware.serve_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "reviewsite.core.middleware.limit_upload_size",
    "reviewsite.core.middleware.RateLimitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "reviewsite.pages.middleware.NeverCacheRatingsMiddleware",
]
ROOT_URLCONF = "reviewsite.urls"
WSGI_APPLICATION = "reviewsite.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "reviewsite.pages.context_processors.get_layout_context",
            ]
        },
    }
]
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

# Database and cache

_database_url = env.get_url(
    "DATABASE_URL", "postgres://user:password@host/name", "postgres", "postgresql", "sqlite"
)
_database: dict[str, Any] = (
    Env.db_url_config(env.get_str("DATABASE_URL"))
    if _database_url.scheme
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "site.sqlite3"}
)
if _database["NAME"] in ("", ":memory:"):
    env.exit_with_config_error("DATABASE_URL", "has no database name; it must end in /name")
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # Concurrent writers need WAL, BEGIN IMMEDIATE and a busy timeout, all three, to avoid
    # "database is locked".
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
        "PRAGMA cache_size=-32768",
    }
else:
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

REDIS_URL = env.get_url("REDIS_URL", "redis://:password@host:6379/0", "redis", "rediss").geturl()
CACHES = {
    # Shared by all processes, for rate limits and heartbeats.
    "default": {
        "BACKEND": "reviewsite.core.cache_backends.SharedCache",
        "LOCATION": str(DATA_DIR / "cache.sqlite3"),
        "REDIS_URL": REDIS_URL,
    },
}

# Static files and storage

STATIC_URL = "static/"
STATICFILES_DIRS = [
    ASSETS_DIR / "static",
    ("fonts", str(files("font_source_serif_pro") / "files")),
]
WHITENOISE_USE_FINDERS = True  # Deployment then needs no `collectstatic`.
MEDIA_URL = "media/"

_storage_url = env.get_url("STORAGE_URL", "file:///mnt/reviews or s3://bucket/prefix", "file", "s3")
_storage_path = unquote(_storage_url.path)
if _storage_url.scheme == "s3" and (
    not _storage_url.netloc or {"@", ":"} & set(_storage_url.netloc)
):
    env.exit_with_config_error(
        "STORAGE_URL", "must be s3://bucket/prefix; put credentials and endpoints in AWS_ variables"
    )
if _storage_url.scheme == "file" and (
    _storage_url.netloc or not _storage_path.startswith("/") or not Path(_storage_path).is_dir()
):
    env.exit_with_config_error(
        "STORAGE_URL", "must name an existing directory, as in file:///mnt/reviews"
    )
if _storage_url.scheme and not env.get_str("SECRET_KEY"):
    env.exit_with_config_error(
        "SECRET_KEY", "must be set when STORAGE_URL is, to the same value on every machine"
    )
if _storage_url.scheme == "s3" and not find_spec("storages"):
    env.exit_with_config_error("STORAGE_URL", "uses S3, which requires this package's [s3] extra")


def _build_storage_config(subdirectory: str) -> dict[str, Any]:
    """Return the `STORAGES` entry for `subdirectory` of `STORAGE_URL`, or else of `DATA_DIR`."""
    if _storage_url.scheme == "s3":
        # By default, a request times out after five minutes, and whole files stay in memory.
        options = {
            "bucket_name": _storage_url.netloc,
            "location": str(Path(_storage_path, subdirectory)).lstrip("/"),
            "client_config": import_string("botocore.config.Config")(
                connect_timeout=3, read_timeout=10, retries={"total_max_attempts": 2}
            ),
            "max_memory_size": 10 * 2**20,
        }
        return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
    return {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": str(Path(_storage_path or DATA_DIR, subdirectory))},
    }


STORAGES = {
    "default": _build_storage_config("media"),
    "models": _build_storage_config("models"),
    "uploads": _build_storage_config("uploads"),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# Uploads are private, and a shared directory may be readable by other users.
FILE_UPLOAD_PERMISSIONS = 0o640

# Email

env.get_url("EMAIL_URL", "smtp+tls://user:password@host:587", *Env.EMAIL_SCHEMES)  # Validation only
EMAIL_URL = env.get_str("EMAIL_URL")
# Without EMAIL_URL, every feature that sends email is disabled, so the fallback is never used.
MAILERS = {"default": env.build_mailer_config(EMAIL_URL or "smtp://")}
DEFAULT_FROM_EMAIL = env.get_str("EMAIL_FROM", f"no-reply@{_site_origin.hostname or 'localhost'}")

# Authentication

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "reviewsite.accounts.api_tokens.TokenRevocationValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "reviewsite.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_REDIRECT_URL = "onboarding-interests"
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if EMAIL_URL else []), "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if EMAIL_URL else "none"
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "reviewsite.accounts.password_reset.ResetTokenGenerator"
PASSWORD_RESET_TIMEOUT = 86_400

# REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "reviewsite.api.authentication.BearerTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["reviewsite.api.throttling.SharedRateThrottle"],
    "DEFAULT_PARSER_CLASSES": ["reviewsite.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "reviewsite.api.schema.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "reviewsite.api.exceptions.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": f"{SITE_NAME} API",
    "VERSION": "1",
    "DESCRIPTION": "Reviews that are read, and suggestions with reasons. Make a token in Settings.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "PATH_CONVERTER_OVERRIDES": {"bigint": {"type": "integer", "minimum": 1}},
    "COMPONENT_SPLIT_REQUEST": True,
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,
    "POSTPROCESSING_HOOKS": ["reviewsite.api.schema.add_error_responses"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "deepLinking": True},
}
CORS_ALLOWED_ORIGINS = [
    env.parse_origin("CORS_ORIGINS", origin).geturl()
    for origin in map(str.strip, env.get_str("CORS_ORIGINS").split(","))
    if origin
]
CORS_URLS_REGEX = "^/api/"

# Logging

_log_level = env.get_choice("LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "()": "reviewsite.core.log_formatters.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s",
        }
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "redacting", "level": _log_level}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "WARNING"},  # These warnings reveal a misconfigured proxy.
        **{name: {"level": _log_level} for name in ("reviewsite", "recommender", "sentiment")},
    },
}
