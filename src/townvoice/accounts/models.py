"""Accounts are Django's own users: an editor is staff, and an owner is a superuser."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class SiteRules(models.Model):
    """The owner's choices. At most one row; with none, the defaults hold."""

    sign_up_open = models.BooleanField(default=False)


class Attempt(models.Model):
    """One use of something that is rate-limited."""

    bucket = models.TextField(db_index=True)  # a keyed digest, so that no visitor's address is stored
    expires_at = models.DateTimeField(db_index=True)


class LinkSecret(models.Model):
    """Signs an account's one-time link, or with no account the owner's. A new secret ends the older links."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    secret = models.TextField()


class RetiredName(models.Model):
    """The name of a closed account, which replies may still address, so that nobody else may take it."""

    digest = models.TextField(primary_key=True)  # keyed, since the name itself was promised to be erased


class RemovalRequest(models.Model):
    """A visitor's request to have something taken down. Only editors see it."""

    page = models.TextField()  # a path on this site, or nothing
    quote = models.TextField(default="")  # the sentence that was chosen there
    text = models.TextField()
    contact = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.TextField(default="")
