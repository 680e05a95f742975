"""Every address of the three apps, by who may use it. A new address fails here until it is given a rank."""

import pytest
from django.urls import reverse

from tests.accounts.people import as_person, stranger
from townvoice.accounts import urls as accounts
from townvoice.debate import urls as debate
from townvoice.editing import urls as editing

RANKS = ["anyone", "resident", "editor", "owner"]
NEEDS = {
    "anyone": "accounts:sign_in accounts:sign_out accounts:sign_up accounts:claim accounts:set_password "
    "accounts:removal debate:home debate:brief debate:meeting debate:download debate:sentence debate:post",
    "resident": "accounts:profile accounts:close debate:answer debate:edit debate:delete debate:report",
    "editor": "accounts:removals accounts:close_removal debate:judge debate:moderation "
    + " ".join(f"editing:{pattern.name}" for pattern in editing.urlpatterns if "source" not in pattern.name),
    "owner": "accounts:people accounts:switch_sign_up accounts:change_role accounts:make_link "
    "editing:sources editing:source editing:source_action",
}
ADDRESSES = {
    f"{app.app_name}:{pattern.name}": dict.fromkeys(pattern.pattern.converters, 999)
    for app in (accounts, debate, editing)
    for pattern in app.urlpatterns
}


def test_every_address_has_a_rank():
    assert sorted(" ".join(NEEDS.values()).split()) == sorted(ADDRESSES)


@pytest.mark.parametrize("rank", RANKS[:-1])
def test_nobody_gets_past_their_rank(library, rank):
    client = stranger() if rank == "anyone" else as_person("ada", rank)
    for name in " ".join(NEEDS[higher] for higher in RANKS[RANKS.index(rank) + 1 :]).split():
        for send in (client.get, client.post):
            response = send(reverse(name, kwargs=ADDRESSES[name]))
            if rank == "anyone":
                assert response.url.startswith("/accounts/sign-in/"), name
            else:
                assert response.status_code == 403, name


def test_every_post_needs_its_csrf_token(library):
    client = as_person("olive", "owner", enforce_csrf_checks=True)
    assert {client.post(reverse(name, kwargs=ids)).status_code for name, ids in ADDRESSES.items()} == {403}
