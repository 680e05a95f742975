import datetime
import html
import json
import re

import feedparser
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from typer.testing import CliRunner

from tests.accounts.people import as_person, stranger, text
from tests.library.factories import remark_at, stored, with_line
from tests.web.known_recap import stored_hearing
from townvoice import demo
from townvoice.cli import app
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, upkeep
from townvoice.library.models import Remark
from townvoice.library.upkeep.reanalysing import bring_up_to_date
from townvoice.stories import deciding, reading
from townvoice.stories.models import Story
from townvoice.stories.proposing import propose_stories


def on(month, **details):
    return stored(with_line(f"That was meeting {month}."), date=datetime.date(2026, month, 1), **details)


def post(address, **sent):
    response = as_person("ed", "editor").post(address, sent, follow=True)
    assert response.status_code == 200
    return text(response)


def page(address):
    return text(stranger().get(address))


def members(story):
    return set(story.members.exclude(remark=None).values_list("remark", flat=True))


@pytest.fixture
def meeting(library):
    return on(1)


@pytest.fixture
def story(meeting):
    return deciding.start(meeting.town, "Marmalade factory", ["marmalade factory", "rent control"])


@pytest.fixture
def three_meetings(library):
    """Three people ask for a traffic signal, and one regular for rent control."""
    meetings = [on(month) for month in (1, 2, 3)]
    for number, meeting in enumerate(meetings):
        Remark.objects.filter(pk=remark_at(meeting, "crosswalk").pk).update(person=f"person-{number}")
    return meetings


def test_a_proposal_is_private_until_it_is_kept(three_meetings):
    as_person("ed", "editor").get("/edit/stories/")
    proposal = Story.objects.get()
    assert "3 people spoke at 3 meetings" in text(as_person("ed", "editor").get("/edit/stories/"))
    propose_stories(proposal.town_id)
    assert Story.objects.get() == proposal
    for address in (f"/stories/{proposal.pk}/", f"/stories/{proposal.pk}/feed.atom"):
        assert stranger().get(address).status_code == 404
    assert as_person("res").post(f"/edit/stories/{proposal.pk}/act/", {"action": "keep"}).status_code == 403
    sent = {"name": "<b>School</b> crossing", "terms": "traffic signal", "revision": 0, "keep": ""}
    assert "saved and published" in post(f"/edit/stories/{proposal.pk}/", **sent)
    assert "Someone has changed this story" in post(f"/edit/stories/{proposal.pk}/", **sent)
    remark = remark_at(three_meetings[0], "crosswalk")
    for address in (
        "/",
        "/stories/",
        "/towns/fable-creek-zz/",
        f"/stories/{proposal.pk}/",
        f"/remarks/{remark.id}/",
    ):
        assert "&lt;b&gt;School&lt;/b&gt; crossing" in stranger().get(address).content.decode()


def test_a_dismissed_story_is_not_proposed_again(three_meetings):
    propose_stories(three_meetings[0].town_id)
    post(f"/edit/stories/{Story.objects.get().pk}/act/", action="dismiss")
    propose_stories(three_meetings[0].town_id)
    assert Story.objects.get().status == "dismissed"


def test_new_meetings_join_and_removed_ones_leave_at_no_more_queries(meeting, story):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            page(f"/stories/{story.pk}/")
        return len(asked)

    before, later, elsewhere = queries(), on(2), on(3, town="Mythbury, ZZ")
    assert members(story) == {remark_at(each, "marmalade").id for each in (meeting, later)}
    assert queries() == before
    assert "1 person spoke at 2 meetings, January 2026 to February 2026" in page(f"/stories/{story.pk}/")
    upkeep.remove([later])
    upkeep.edit(elsewhere, town="Fable Creek, ZZ")
    assert members(story) == {remark_at(each, "marmalade").id for each in (meeting, elsewhere)}


def test_a_story_shows_decisions_and_sides_and_its_feed_names_nobody(library):
    meeting = stored_hearing()
    story = deciding.start(meeting.town, "The factory", ["rezoning"])
    shown = page(f"/stories/{story.pk}/")
    assert all(
        words in shown for words in ("Approved", "4–1", "I strongly support this rezoning", "Tobias Wren")
    )
    assert "The factory" in page(f"/items/{reading.items_of(story)[0].id}/")
    content = stranger().get(f"/stories/{story.pk}/feed.atom").content
    [entry] = feedparser.parse(content).entries
    assert "Approved" in entry.summary and "1 for, 1 against" in entry.summary
    assert b"Wren" not in content and b"Farthing" not in content


def test_corrections_survive_analysis_and_can_be_undone(meeting, story):
    tobias, odile = (remark_at(meeting, word).id for word in ("marmalade", "crosswalk"))
    for choice in (f"out:remark:{tobias}", f"in:remark:{odile}", f"in:remark:{odile}"):
        post("/edit/stories/choose/", story=story.pk, choice=choice)
    bring_up_to_date(meeting)
    assert members(story) == {odile}
    assert "Taken out" in text(as_person("ed", "editor").get(f"/edit/stories/{story.pk}/"))
    post("/edit/stories/choose/", story=story.pk, choice=f"undo:remark:{tobias}")
    assert members(story) == {odile, tobias}


def test_a_merged_story_leads_to_the_whole_until_it_is_taken_out(story):
    other = deciding.start(story.town, "Traffic signal")
    post(f"/edit/stories/{other.pk}/act/", action="merge", into=story.pk)
    assert "just been merged" in post(f"/edit/stories/{story.pk}/act/", action="merge", into=other.pk)
    assert len(members(story)) == 2 and stranger().get(f"/stories/{other.pk}/").url == f"/stories/{story.pk}/"
    for _ in range(2):
        post(f"/edit/stories/{other.pk}/act/", action="unmerge")
    assert len(members(story)) == len(members(other)) == 1


def test_hidden_words_leave_a_storys_name_terms_page_and_feed(meeting, story):
    def everything():
        return "".join(
            map(page, ["/", "/stories/", f"/stories/{story.pk}/", f"/stories/{story.pk}/feed.atom"])
        ).lower()

    fix = corrections.redact_everywhere(meeting, "marmalade")
    assert "marmalade" not in everything() and "rent control" in everything()
    corrections.undo(fix)
    assert reading.get_story(story.pk).title == "Marmalade factory"
    corrections.withhold(remark_at(meeting, "marmalade"))
    assert "marmalade" not in everything() and "rent control" not in everything()


@pytest.mark.parametrize("term", ["Tobias Wren", "Quillon Street"])
def test_no_story_gathers_remarks_by_a_name_or_a_home(meeting, term):
    assert not members(deciding.start(meeting.town, term))


@pytest.mark.parametrize(
    ("name", "terms"),
    [("", []), ("MARMALADE factory", []), ("A", ["of the"]), ("A", ["[withheld]"]), ("x" * 121, [])],
)
def test_a_bad_name_or_term_is_refused(story, name, terms):
    with pytest.raises(TownVoiceError):
        deciding.start(story.town, name, terms)


def test_the_commands_propose_keep_list_and_show(three_meetings):
    def run(*arguments):
        return CliRunner().invoke(app, ["stories", *arguments], catch_exceptions=False).stdout

    assert json.loads(run("list", "--format", "json")) == []
    [row] = json.loads(run("list", "--proposed", "--format", "json"))
    run("keep", str(row["id"]), "--name", "School crossing")
    assert "School crossing" in run("list", "--town", "Fable Creek")
    assert "Odile Farthing" in run("show", "school crossing")
    assert run("show", str(row["id"]), "--format", "jsonl").count('"kind": "remark"') == 3


def test_a_bar_of_a_storys_timeline_opens_its_meetings(story):
    on(3)
    address = f"/stories/{story.pk}/"
    links = re.findall(r'href="(\?since=[^"]+)"', stranger().get(address).content.decode())
    january, march = (page(address + html.unescape(link)) for link in links)
    assert "January 1" in january and "March 1" not in january
    assert "March 1" in march and "January 1" not in march
    assert stranger().get(f"{address}?since=soon").status_code == 404


def test_a_proposal_that_has_lapsed_leads_back_to_the_list(meeting):
    assert "no longer proposed" in text(as_person("ed", "editor").get("/edit/stories/99/", follow=True))


def test_the_demo_has_stories_and_leaves_a_visitors_changes_alone(demo_library):
    rents = reading.get_story("Rents in the mobile home park")
    assert reading.summarise([rents])[0].meetings >= 2
    assert "Rents in the mobile home park" in page("/")
    deciding.describe(rents, "Lot rents", rents.terms)
    demo.build(demo_library.folder)
    assert reading.stories().count() == len(demo.STORIES)


def test_a_stale_page_neither_reverses_another_editor_nor_loses_a_change_in_silence(story):
    act = f"/edit/stories/{story.pk}/act/"
    assert "is published" in post(act, action="keep", seen_as="proposed")
    assert "Another editor has just kept" in post(act, action="dismiss", seen_as="proposed")
    assert "is dismissed" in post(act, action="dismiss", seen_as="kept")
    assert "Another editor has just dismissed" in post(act, action="keep", seen_as="proposed")
    deciding.merge(story, deciding.start(story.town, "Traffic signal"))
    assert "Nothing was saved" in post(f"/edit/stories/{story.pk}/", name="Jam", terms="jam", revision=1)
