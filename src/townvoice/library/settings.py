"""Django's settings: one database for every app. The apps above this one are named, never imported.

For Django's own tools: `django-admin makemigrations --settings townvoice.library.settings`.
"""

from importlib import import_module

from townvoice.library.database import BUSY_SECONDS

USE_TZ = True
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_web = {
    name: value for name, value in vars(import_module("townvoice.web.settings")).items() if name.isupper()
}
globals().update(_web)

INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.auth",
    "django.contrib.sessions",
    "townvoice.library",
    "townvoice.accounts",
    "townvoice.debate",
    "townvoice.editing",
    "townvoice.stories",
    "townvoice.web",
    *_web.get("EXTRA_APPS", ()),
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": ":memory:",  # until a library is opened
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer takes the lock at once and queues, where upgrading a read lock would fail.
            "transaction_mode": "IMMEDIATE",
            "timeout": BUSY_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=33554432",
        },
    }
}
