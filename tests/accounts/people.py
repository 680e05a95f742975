"""Accounts and browsers for the tests of the three apps that need them."""

import re

import httpx
import pytest
from django.test import Client, override_settings

from townvoice.accounts import people

PASSWORD = "marmalade by the quay"


@pytest.fixture(autouse=True)
def quick_hashing():
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        yield


def stranger(address="192.0.2.1", **options):
    """Django's test client makes no connection: the address is only a label."""
    return Client(SERVER_NAME="localhost", REMOTE_ADDR=address, **options)


class Browser(httpx.Client):
    """For a site that is really running."""

    def submit(self, path, files=None, headers=None, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path).text)[1]
        headers = {"Origin": str(self.base_url).rstrip("/")} | (headers or {})
        return self.post(path, data=fields | {"csrfmiddlewaretoken": token}, files=files, headers=headers)


def person(name, role="resident"):
    if not (user := people.named(name)):
        user = people.invite(name, role)
        user.set_password(PASSWORD)
        user.save()
    return user


def as_person(name, role="resident", **options):
    client = stranger(**options)
    client.force_login(person(name, role))
    return client


def text(response):
    return response.content.decode()
