import csv
import datetime
from dataclasses import replace

import pytest

from tests.accounts.people import as_person, stranger, text
from tests.library.factories import LINES, remark_at, stored
from tests.library.hearing import HEARING
from townvoice import topics
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, people, queries, upkeep
from townvoice.library.export import export
from townvoice.library.models import PersonDecision, Remark, Town
from townvoice.library.upkeep.reanalysing import bring_up_to_date

DECIDE = "/edit/speakers/fable-creek-zz/decide/"
MISHEARD = tuple((who, said.replace("Farthing", "Farthling")) for who, said in LINES)
LATER = (*MISHEARD, ("Chair", "We meet again in June."))


def odile(meeting):
    return remark_at(meeting, "My name is Odile")


def speakers_counted():
    return topics.shares(queries.topic_records())[0].total_speakers


def decide(**sent):
    return text(as_person("ed", "editor").post(DECIDE, sent, follow=True))


def desk(query=""):
    return text(as_person("ed", "editor").get(f"/edit/speakers/{query}"))


def exported(folder, **options):
    export(folder, **options)
    with (folder / "remarks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


@pytest.fixture
def meetings(library):
    return stored(), stored(MISHEARD, date=datetime.date(2026, 4, 7))


@pytest.fixture
def merged(meetings):
    return people.confirm(meetings[0].town, [odile(each).person for each in meetings], "Odile Pharthing")


def test_confirming_a_suggestion_shows_everywhere_until_it_is_undone(meetings):
    assert "Odile Farthling" in desk() and "Same person" in desk()
    assert speakers_counted() == 3
    sent = {"action": "same", "person": [odile(each).person for each in meetings], "name": "Odile  Pharthing"}
    assert "are one person, Odile Pharthing" in decide(**sent)
    assert "changed since you opened" in decide(**sent)
    assert speakers_counted() == 2
    assert "Same person" not in desk() and "heard as Odile Farthing, Odile Farthling" in desk()
    for page in (
        f"/remarks/{odile(meetings[1]).id}/",
        f"/meetings/{meetings[0].key}/",
        "/search/?q=crosswalk",
    ):
        assert "Odile Pharthing" in text(stranger().get(page))
    for _ in range(2):
        as_person("ed", "editor").post(f"/edit/speakers/undo/{PersonDecision.objects.get().pk}/")
    assert [odile(each).name for each in meetings] == ["Odile Farthing", "Odile Farthling"]
    assert speakers_counted() == 3 and "Same person" in desk()


def test_people_who_are_kept_apart_are_not_suggested_again(meetings):
    decide(action="apart", person=[odile(each).person for each in meetings])
    stored(LATER, date=datetime.date(2026, 5, 5))
    assert "Same person" not in desk()


def test_a_later_meeting_gets_the_confirmed_spelling_but_another_town_does_not(merged):
    assert odile(stored(LATER, date=datetime.date(2026, 5, 5))).name == "Odile Pharthing"
    assert odile(stored(MISHEARD, town="Mythbury, ZZ")).name == "Odile Farthling"


def test_a_decision_survives_a_model_that_hears_another_name(meetings, merged, monkeypatch):
    from townvoice.revision import settling

    def hear_otherwise(meeting, revised):
        return replace(meeting, remarks=tuple(replace(each, name="Adele Varden") for each in meeting.remarks))

    monkeypatch.setattr(settling, "with_settled_names", hear_otherwise)
    bring_up_to_date(meetings[1])
    now = odile(meetings[1])
    assert (now.original_name, now.name) == ("Adele Varden", "Odile Pharthing")
    assert now.person == odile(meetings[0]).person


def test_typing_another_name_takes_a_remark_out(meetings, merged):
    fix = corrections.set_name(odile(meetings[1]), "Mina Sorrel")
    assert odile(meetings[1]).name == "Mina Sorrel"
    corrections.undo(fix)
    assert odile(meetings[1]).name == "Odile Pharthing"


def test_a_renamed_town_keeps_its_decisions(meetings, merged):
    for meeting in meetings:
        upkeep.edit(meeting, town="Fable Falls, ZZ")
    assert [odile(each).name for each in meetings] == ["Odile Pharthing"] * 2


def test_namesakes_can_be_parted(meetings):
    first, second = (remark_at(each, "My name is Tobias") for each in meetings)
    assert "leave at least one" in decide(action="part", person=first.person, remark=[first.id, second.id])
    decide(action="part", person=first.person, remark=second.id)
    bring_up_to_date(meetings[1])
    assert speakers_counted() == 4
    assert [
        (pair.one.name[:5], pair.other.name[:5]) for pair in people.suggested_pairs(first.meeting.town)[0]
    ] == [("Odile", "Odile")]
    people.undo(PersonDecision.objects.get())
    assert speakers_counted() == 3


def test_a_tally_counts_a_person_once(library):
    meeting = stored(HEARING)
    item = odile(meeting).item
    assert item.tally.people == 2
    decision = people.confirm(meeting.town, [each.person for each in meeting.remarks.all()], "Odile Farthing")
    item.refresh_from_db()
    assert item.tally.people == 1
    people.undo(decision)
    item.refresh_from_db()
    assert item.tally.people == 2


def test_only_an_export_with_names_has_a_person_id(meetings, tmp_path):
    ids = [odile(each).id for each in meetings]
    before = exported(tmp_path / "out", names=True)
    people.confirm(meetings[0].town, [odile(each).person for each in meetings], "Adele Varden")
    after = exported(tmp_path / "out", names=True)
    assert {after[id]["person_id"] for id in ids} == {before[ids[0]]["person_id"]}
    assert after[ids[1]]["name"] == "Adele Varden"
    default = exported(tmp_path / "out")
    assert "person_id" not in default[ids[0]]
    assert not any(word in str(default) for word in ("Varden", "Farth", odile(meetings[0]).person))
    for address in (
        "/api/remarks",
        f"/api/remarks/{ids[0]}",
        f"/remarks/{ids[0]}/",
        "/search.csv?q=crosswalk",
    ):
        response = stranger().get(address)
        assert response.status_code == 200 and odile(meetings[0]).person.encode() not in response.getvalue()


def test_a_hidden_name_is_given_away_by_neither_spelling_nor_person_id(meetings, merged, tmp_path):
    meetings[1].refresh_from_db()
    corrections.redact_everywhere(meetings[1], "Odile Farthling")
    hidden = Remark.objects.filter(meeting=meetings[1]).first()
    row = exported(tmp_path / "out", names=True)[hidden.id]
    assert (hidden.name, row["name"], row["person_id"]) == (None, "", "")


def test_only_editors_see_speakers(meetings):
    page = f"/edit/speakers/fable-creek-zz/{odile(meetings[0]).person}/"
    assert "Odile Farthing" in text(as_person("ed", "editor").get(page))
    assert "Tobias Wren" in desk() and "Odile Farthling</a><br>" in desk("?q=farthl")
    for address in ("/edit/speakers/", page):
        assert stranger().get(address).status_code == 302
        assert as_person("res").get(address).status_code == 403
    assert as_person("res").post(DECIDE, {"action": "spell"}).status_code == 403


@pytest.mark.parametrize("name", ["", "  ", "x" * 201])
def test_a_spelling_must_be_a_name(meetings, name):
    with pytest.raises(TownVoiceError, match="name"):
        people.confirm(Town.objects.get(), [odile(meetings[0]).person], name)
