"""Items, outcomes and sides in search, the export and `recap --meeting`."""

import datetime
import json

import frictionless
import pytest
from typer.testing import CliRunner

from tests.library.factories import span_of, stored
from tests.library.hearing import item_at, settled_hearing
from tests.library.test_export import table
from townvoice.cli import app
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, item_corrections
from townvoice.library.export import export
from townvoice.library.queries import Filters
from townvoice.library.search import search, search_items


def printed(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_search_filters_by_item_outcome_and_side(library):
    meeting = settled_hearing()
    both, rezoning = ["for", "against"], item_at(meeting, "item 4")
    expected = {
        Filters(item=rezoning.id): both,
        Filters(item="Item 4"): both,
        Filters(item="REZONING factories"): both,
        Filters(item="5"): [],
        Filters(outcome="approved"): both,
        Filters(outcome="denied"): [],
        Filters(stance="against", item="rezoning"): ["against"],
    }
    assert {each: [hit.remark.stance for hit in search("", each).hits] for each in expected} == expected
    assert [hit.remark.stance for hit in search("apartments", Filters(stance="for")).hits] == ["for"]
    assert list(search_items(filters=Filters(stance="against"))) == [rezoning]
    assert [item.number for item in search_items("permits", Filters(outcome="denied"))] == ["5"]
    for wrong in (Filters(outcome="won"), Filters(stance="pro"), Filters(item="0123456789ab-i4")):
        with pytest.raises(TownVoiceError):
            wrong.check()
    [row] = json.loads(printed("search", "--items", "--outcome", "denied", "-f", "json"))
    assert (row["title"], row["yes"], row["no"], row["date"]) == ("Car wash permit", 2, 3, "2026-03-17")
    [row] = json.loads(printed("search", "--side", "for", "-f", "json"))
    assert (row["item_id"], row["agenda_item"], row["outcome"]) == (
        rezoning.id,
        "Factory rezoning",
        "approved",
    )


def test_an_export_joins_remarks_to_items_and_masks_names_in_titles(library, tmp_path):
    meeting = settled_hearing()
    item_corrections.correct_item(item_at(meeting, "item 4"), title="=Appeal of Tobias Wren")
    export(tmp_path / "plain")
    export(tmp_path / "named", names=True)
    assert frictionless.validate(tmp_path / "plain" / "datapackage.json").valid
    remarks, items = table(tmp_path / "plain", "remarks"), table(tmp_path / "plain", "items")
    [rezoning] = [row for row in items if row["id"] == remarks[0]["item_id"]]
    assert [(row["stance"], row["agenda_item"]) for row in remarks] == [
        ("against", "'=Appeal of [withheld]"),
        ("for", "'=Appeal of [withheld]"),
    ]
    assert [rezoning[name] for name in ("outcome", "yes", "people_for", "decision_checked")] == [
        "approved",
        "4",
        "1",
        "True",
    ]
    assert "Wren" not in (tmp_path / "plain" / "items.csv").read_text(encoding="utf-8")
    assert "Appeal of Tobias Wren" in (tmp_path / "named" / "items.csv").read_text(encoding="utf-8")


def test_a_stored_meetings_recap_is_corrected_masked_and_linked(library):
    meeting = settled_hearing(play_url="https://example.org/council.mp4")
    corrections.redact(meeting, span_of(meeting, "two to three"))
    permit = item_at(meeting, "item 5")
    recap = printed("recap", "--meeting", meeting.key, "-f", "md")
    assert "**Denied, vote 2–3** (checked)." in recap
    assert f"(https://example.org/council.mp4#t={int(permit.decided)})" in recap
    assert "2 people spoke: 1 for, 1 against (checked)." in recap
    as_json = printed("recap", "--meeting", meeting.key, "-f", "jsonl")
    assert [remark["stance"] for remark in json.loads(as_json)["remarks"]] == ["against", "for"]
    assert [words for words in ("two to three", "4127") if words in recap + as_json] == []


def test_show_gives_an_items_speakers_and_a_remark_in_full_as_published(library):
    meeting = settled_hearing()
    item = item_at(meeting, "item 4")
    objector, supporter = meeting.remarks.filter(item=item).order_by("start")
    listed = printed("show", item.id.upper())
    assert "Approved" in listed and "2 spoke: 1 for, 1 against" in listed
    assert listed.index(objector.id) < listed.index("For: ") < listed.index(supporter.id)
    whole = " ".join(printed("show", supporter.id).split())
    assert supporter.text in whole and "Unverified transcript" in whole
    corrections.withhold(supporter)
    assert supporter.id not in printed("show", item.id)
    with pytest.raises(TownVoiceError, match="No published remark"):
        printed("show", supporter.id)


def test_a_towns_latest_recap_needs_no_id(library):
    latest = settled_hearing()
    stored(date=datetime.date(2020, 1, 1))
    assert printed("recap", "--town", "fable creek") == printed("show", latest.key)
    with pytest.raises(TownVoiceError, match="put --meeting first"):
        printed("recap", latest.key)
    assert "side" in printed("search", "--item", "4").splitlines()[0]
