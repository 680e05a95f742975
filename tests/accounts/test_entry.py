import datetime
import re
import time

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.accounts.people import PASSWORD, as_person, person, stranger, text
from townvoice.accounts import limits, links, people
from townvoice.accounts.models import Attempt, RemovalRequest
from townvoice.errors import TownVoiceError

pytestmark = pytest.mark.usefixtures("library")
NEW = "a different long phrase"


def passwords(password=PASSWORD):
    return {"password": password, "again": password}


def sign_in(client, name="ada", password=PASSWORD, query=""):
    return client.post(f"/accounts/sign-in/{query}", {"name": name, "password": password})


def is_signed_in(client):
    return client.get("/accounts/").status_code == 200


def test_the_owners_link_works_once():
    link, client = links.owner_link(), stranger()
    assert not User.objects.exists()
    client.post(link, {"name": "ada"} | passwords())
    assert people.role_of(people.find("ada")) == "owner"
    assert client.get("/accounts/people/").status_code == 200
    assert stranger().post(link, {"name": "eve"} | passwords()).status_code == 410
    assert links.owner_link() is None


def test_an_altered_or_old_owners_link_is_refused(monkeypatch):
    link, tomorrow = links.owner_link(), time.time() + 86_500
    assert stranger().get(link[:-3] + "/").status_code == 410
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert stranger().get(link).status_code == 410


def test_sign_up_is_closed_until_the_owner_opens_it():
    form = {"name": "ada", "is_staff": "on"} | passwords()
    assert stranger().post("/accounts/sign-up/", form).status_code == 403
    as_person("olive", "owner").post("/accounts/people/sign-up/", {"sign_up": "open"})
    assert stranger().post("/accounts/sign-up/?next=/debate/", form).url == "/debate/"
    assert people.role_of(people.find("ada")) == "resident"


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"name": "ADA"}, "is taken"),
        ({"name": "аda"}, "2 to 30 letters"),
        ({"name": "bo@example.org"}, "2 to 30 letters"),
        (passwords("short"), "too short"),
        (passwords("password123"), "too common"),
        (passwords("x" * 201), "at most 200"),
        ({"again": NEW}, "passwords differ"),
    ],
)
def test_a_sign_up_is_refused_with_its_cause(form, message):
    person("ada")
    people.set_sign_up(True)
    assert message in text(stranger().post("/accounts/sign-up/", {"name": "bo"} | passwords() | form))
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("next", "url"),
    [
        ("/debate/%3Fshow=mine", "/debate/?show=mine"),
        ("//elsewhere.example/", "/"),
        ("https://elsewhere.example/", "/"),
        ("/%5Celsewhere.example", "/"),
        ("/a%0Ab", "/"),
        ("web:search", "/"),
    ],
)
def test_signing_in_goes_on_only_within_the_site(next, url):
    person("ada")
    assert sign_in(stranger(), " Ada ", query=f"?next={next}").url == url


def test_signing_out_needs_a_post():
    client = as_person("ada")
    assert client.get("/accounts/sign-out/").status_code == 405
    client.post("/accounts/sign-out/")
    assert not is_signed_in(client)


def test_wrong_passwords_are_limited_without_locking_others_out():
    person("ada")
    assert [sign_in(stranger(), "ADA", "wrong").status_code for _ in range(6)] == [200] * 5 + [429]
    refused = sign_in(stranger())
    assert (refused.status_code, 0 < int(refused["Retry-After"]) <= 900) == (429, True)
    assert sign_in(stranger("192.0.2.2")).status_code == 302
    Attempt.objects.update(expires_at=timezone.now() - datetime.timedelta(seconds=1))
    assert sign_in(stranger()).status_code == 302


def test_right_passwords_are_not_limited():
    person("ada")
    assert {sign_in(stranger()).status_code for _ in range(7)} == {302}


def test_one_address_is_limited_across_names(monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "sign-in from an address", limits.Limit(2, 15))
    tries = [sign_in(stranger(f"2001:db8::{n}"), f"name{n}").status_code for n in range(1, 4)]
    assert tries == [200, 200, 429]
    assert not Attempt.objects.filter(bucket__contains="2001:").exists()


def test_sign_ups_are_limited(monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "sign-up", limits.Limit(2, 60))
    people.set_sign_up(True)
    made = [stranger().post("/accounts/sign-up/", {"name": f"n{n}"} | passwords()) for n in range(3)]
    assert [response.status_code for response in made] == [302, 302, 429]


def test_an_invitation_makes_an_editor_once():
    invited = as_person("olive", "owner").post("/accounts/people/", {"name": "ada", "role": "editor"})
    link, client = re.search(r"/accounts/password/[^<]+", text(invited))[0], stranger()
    client.post(link, passwords())
    assert client.get("/edit/").status_code == 200
    assert stranger().post(link, passwords(NEW)).status_code == 410


def test_a_reset_ends_the_old_password_and_its_sessions():
    old = as_person("ada")
    stranger().post(links.password_link(people.find("ada")), passwords(NEW))
    assert not is_signed_in(old)
    assert [sign_in(stranger(), password=each).status_code for each in (PASSWORD, NEW)] == [200, 302]


def test_a_link_is_for_one_account():
    ada, bo = person("ada"), person("bo")
    assert stranger().get(links.password_link(ada).replace(f"/{ada.pk}/", f"/{bo.pk}/")).status_code == 410


def test_changing_a_password_needs_the_present_one():
    client = as_person("ada")
    assert "do not match" in text(client.post("/accounts/", {"present": "wrong"} | passwords(NEW)))
    client.post("/accounts/", {"present": PASSWORD} | passwords(NEW))
    assert is_signed_in(client)
    assert people.find("ada").check_password(NEW)


def test_suspending_takes_effect_at_once():
    client, link = as_person("ada", "editor"), links.password_link(person("ada"))
    as_person("olive", "owner").post(f"/accounts/people/{person('ada').pk}/role/", {"role": "suspended"})
    assert not is_signed_in(client)
    assert (sign_in(stranger()).status_code, stranger().get(link).status_code) == (200, 410)


def test_the_last_owner_stays():
    with pytest.raises(TownVoiceError, match="only owner"):
        people.set_role(person("olive", "owner"), "editor")
    person("ada", "owner")
    people.set_role(person("olive"), "editor")
    assert people.role_of(people.find("olive")) == "editor"


def test_a_request_for_removal_reaches_only_editors():
    form = {"page": "/remarks/abc-1/", "text": "That is <b>my</b> name.", "contact": "me@example.org"}
    assert stranger().post("/accounts/removal/", form).url == "/remarks/abc-1/"
    editor = as_person("ed", "editor")
    assert "That is &lt;b&gt;my" in text(editor.get("/accounts/removal/requests/"))
    editor.post(f"/accounts/removal/requests/{RemovalRequest.objects.get().pk}/")
    assert list(RemovalRequest.objects.values_list("closed_by", "contact")) == [("ed", "")]


def test_requests_for_removal_are_limited_and_link_only_to_this_site():
    form = {"page": "javascript:alert(1)", "text": "Please."}
    assert [stranger().post("/accounts/removal/", form).status_code for _ in range(6)] == [302] * 5 + [429]
    assert set(RemovalRequest.objects.values_list("page", flat=True)) == {""}


def test_the_commands_invite_and_reset(townvoice):
    invited = townvoice("account", "invite", "ada", "--role", "Editor", "--url", "https://voice.example.org/")
    site, _, path = invited.stdout.strip().partition("/accounts")
    assert site == "https://voice.example.org"
    assert stranger().post(f"/accounts{path}", passwords()).status_code == 302
    assert townvoice("account", "list", "-f", "csv").stdout.split() == ["name,role", "ada,editor"]
    unknown = townvoice("account", "reset", "bo")
    assert (unknown.returncode, 'no account named "bo"' in unknown.stderr) == (1, True)
