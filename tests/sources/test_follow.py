import json
from datetime import date

import pytest
from django.utils import timezone

from tests.sources.portal import Reply, rss
from townvoice.errors import TownVoiceError
from townvoice.library.adding import Outcome, visits
from townvoice.library.adding import follow as following
from townvoice.library.models import Meeting, Source, Status
from townvoice.sources.selection import Selection

pytestmark = pytest.mark.usefixtures("library")
TOWN = "Larkfield, OH"


def synced(**options):
    return [event.state for event in following.sync(**options) if isinstance(event, Outcome)]


def statuses():
    return list(Meeting.objects.order_by("date").values_list("status", flat=True))


def test_a_failed_meeting_stops_no_other_and_is_tried_again(portal, archive):
    portal.routes["/videos/2/captions.vtt"] = (
        *[Reply(status=429)] * 3,
        portal.routes["/videos/2/captions.vtt"],
    )
    following.follow(archive, TOWN)
    assert statuses() == ["listed", "listed"]
    assert (synced(), statuses()) == (["failed", "added"], ["analysed", "failed"])
    assert (synced(), statuses()) == (["added"], ["analysed", "analysed"])
    assert synced() == []
    assert len(portal.asked("/videos/1/")) == 1


def test_a_failing_source_stops_no_other_and_recovers(portal, archive):
    portal.routes["/feed"] = Reply(status=503)
    following.follow(f"{portal.url}/feed", "Otherton")
    following.follow(archive, TOWN)
    assert synced(limit=1) == ["added"]
    assert statuses() == ["listed", "analysed"]
    assert [source.health for source in following.find_sources()] == ["failing", "ok"]
    portal.routes["/feed"] = rss()
    assert visits.visit(following.find_sources(["otherton"])[0]).source.health == "ok"


@pytest.mark.parametrize(
    ("selection", "bodies"),
    [
        (Selection(match=("COUNCIL",)), ["City Council"]),
        (Selection(exclude=("city-council",)), ["Park Board"]),
        (Selection(since=date(2024, 3, 19)), ["Park Board"]),
        (Selection(until=date(2024, 3, 5)), ["City Council"]),
    ],
)
def test_following_again_changes_the_filters(archive, selection, bodies):
    following.follow(archive, TOWN)
    following.follow(archive, TOWN, selection=selection)
    assert ([meeting.body for meeting in Meeting.objects.all()], Source.objects.count()) == (bodies, 1)


def test_a_removed_meeting_stays_away(archive):
    following.follow(archive, TOWN)
    Meeting.objects.update(status=Status.REMOVED)
    assert synced() == []


def test_a_meeting_without_a_recording_is_retried_for_a_time(portal):
    portal.routes["/v1/lark/events"] = [{"EventId": 1, "EventBodyName": "Council", "EventDate": "2024-03-19"}]
    following.follow(f"{portal.url}/v1/lark/events", TOWN)
    assert synced() == synced() == statuses() == ["no recording"]
    Meeting.objects.update(added_at=timezone.now() - 2 * visits.RETRY_PERIOD)
    assert (synced(), synced(retry_all=True)) == ([], ["no recording"])


def test_a_wrong_address_is_not_followed(portal):
    with pytest.raises(TownVoiceError, match="404"):
        following.follow(f"{portal.url}/nothing", TOWN)
    assert not Source.objects.exists()


def test_two_syncs_do_not_overlap(archive):
    following.follow(archive, TOWN)
    first = following.sync()
    next(first)
    with pytest.raises(TownVoiceError, match="Another sync"):
        synced()
    first.close()


def test_the_commands_from_follow_to_unfollow(archive, townvoice):
    assert "will fetch 1 meeting" in townvoice("follow", archive, "--town", TOWN, "--match", "council").stderr
    done = townvoice("sync")
    assert done.returncode == 0, done.stderr
    [row] = json.loads(townvoice("sources", "--format", "json").stdout)
    assert (row["health"], row["analysed"], row["latest"]) == ("ok", 1, "2024-03-05")
    meeting = Meeting.objects.get()
    [remark] = meeting.remarks.all()
    assert (remark.agenda_item.title, "Elm" in remark.text) == ("Public comment", False)
    assert meeting.play_link(remark.start).endswith("entrytime=20")
    assert townvoice("unfollow", "larkfield").returncode == 0
    assert (Source.objects.count(), statuses()) == (0, ["analysed"])
