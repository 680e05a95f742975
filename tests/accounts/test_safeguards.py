"""Links, suspension, closed accounts and requests for removal."""

import pytest

from tests.accounts.people import PASSWORD, as_person, person, stranger, text
from tests.library.factories import stored
from townvoice.accounts import links, people
from townvoice.accounts.models import RemovalRequest
from townvoice.errors import TownVoiceError
from townvoice.library import corrections
from townvoice.library.published import View

pytestmark = pytest.mark.usefixtures("library")


@pytest.mark.parametrize("make_link", [links.owner_link, lambda: links.password_link(person("ada"))])
def test_a_new_link_ends_the_old_one(make_link):
    made = [make_link(), make_link()]
    links.password_link(person("bo"))
    assert [stranger().get(link).status_code for link in made] == [410, 200]


def test_a_suspended_person_is_told_so_but_a_guesser_is_not():
    people.set_role(person("ada"), "suspended")
    right, wrong = (
        text(stranger().post("/accounts/sign-in/", {"name": "Ada", "password": password}))
        for password in (PASSWORD, "a guess")
    )
    assert ("is suspended" in right, "do not match" in right, "is suspended" in wrong) == (True, False, False)


def test_a_closed_accounts_name_is_not_given_out_again():
    ada = as_person("ada")
    assert [ada.post("/accounts/close/", {"present": PASSWORD}).status_code for _ in range(2)] == [302, 302]
    assert people.named("ada") is None
    with pytest.raises(TownVoiceError, match="taken"):
        people.invite("ADA")


def test_a_request_for_removal_keeps_its_sentence_until_it_is_closed():
    meeting, editor = stored(), as_person("ed", "editor")
    chosen = next(each for each in View(meeting).sentences if "Barnaby" in each.text)
    opened, left = f"/meetings/{meeting.key}/", f"/meetings/{meeting.key}/?s={chosen.number}"
    form = stranger().get(
        "/accounts/removal/", {"page": opened}, headers={"Referer": f"http://localhost{left}"}
    )
    assert chosen.text in text(form) and f'value="{left}"' in text(form)
    for _ in range(2):
        stranger().post("/accounts/removal/", {"page": left, "text": "That is me. Ring 555-201-4477."})
    corrections.fix_words(meeting, 0, "Hush. Sit. " + meeting.turns.first().original)
    assert chosen.text in text(editor.get("/accounts/removal/requests/"))
    editor.post(f"/accounts/removal/requests/{RemovalRequest.objects.get().pk}/")
    kept = RemovalRequest.objects.values_list("page", "text", "quote", "contact", "closed_by").get()
    assert kept == (opened, "", "", "", "ed")
