"""Real portals' recorded replies, replayed from loopback with their hosts changed to it."""

import json
import re
from datetime import date

import pytest

from tests.sources.portal import SOUND
from townvoice.sources import NoRecordingError, captions, collect, ytdlp


@pytest.fixture
def recorded(shared_data, portal):
    def read(name):
        text = (shared_data / "platforms" / name).read_text(encoding="utf-8")
        return re.sub(
            r"https?://[\w.-]+\.(?:granicus\.com|legistar\.com|azureedge\.net"
            r"|cablecast\.tv)(?<!www\.granicus\.com)",
            portal.url,
            text,
        )

    return read


@pytest.mark.parametrize(
    ("route", "name", "count", "newest"),
    [
        ("/ViewPublisherRSS.php?view_id=2&mode=video", "granicus/kansascity_rss.xml", 4, date(2026, 8, 18)),
        ("/ViewPublisherRSS.php?view_id=4&mode=video", "granicus/tulsa_rss.xml", 1, date(2026, 8, 5)),
        ("/v1/seattle/events", "legistar/seattle_request_0_events.json", 3, date(2019, 7, 29)),
        ("/v1/Events", "civicclerk/dona-ana-county_events.json", 6, None),
        ("/api/v2/PublicPortal/ListArchivedMeetings", "primegov/lacity_2021.json", 5, date(2021, 10, 22)),
        ("/api/v2/PublicPortal/ListUpcomingMeetings", "primegov/lacity_upcoming.json", 10, None),
        ("/meetings.rss", "podcast/medford_meetings.rss", 20, date(2024, 5, 1)),
    ],
)
def test_lists(portal, recorded, route, name, count, newest):
    portal.routes |= {f"/api/v2/PublicPortal/List{kind}Meetings": [] for kind in ("Archived", "Upcoming")}
    portal.routes[route] = recorded(name)
    found = collect.listings(portal.url + route)
    assert len(found) == count
    assert all(listing.title and listing.date for listing in found)
    assert newest in (None, found[0].date)


def test_civicclerk_bookmarks_and_captions(portal, recorded, shared_data, tmp_path):
    for town, number in (("clovisca", 20), ("emporiaks", 585)):
        portal.routes[f"/v1/Events/{number}"] = recorded(f"civicclerk/{town}_event{number}.json")
        portal.routes[f"/v1/EventsMedia/{number}"] = recorded(f"civicclerk/{town}_media{number}.json")
    portal.routes["/clovisca/f32a4ab02f.mp4"] = SOUND
    srt = (shared_data / "towns/emporia-ks_civicclerk.srt").read_bytes()
    portal.routes["/emporiaks/ClosedCaption/07222026172024531-585.srt"] = srt
    clovis, emporia = (
        collect.fetch(collect.resolve(f"{portal.url}/v1/Events/{n}"), tmp_path) for n in (20, 585)
    )
    assert 2791 in [item.start for item in clovis.listing.agenda] and clovis.path.read_bytes() == SOUND
    assert not any(item.start for item in emporia.listing.agenda) and emporia.path.read_bytes() == srt


def test_legistar_without_video(portal, recorded, tmp_path):
    portal.routes["/v1/seattle/events"] = recorded("legistar/seattle_request_0_events.json")
    portal.routes["/v1/seattle/events/4048/EventItems"] = recorded(
        "legistar/seattle_request_1_event_0_items.json"
    )
    with pytest.raises(NoRecordingError, match="YouTube"):
        collect.fetch(collect.listings(f"{portal.url}/v1/seattle/events")[0], tmp_path)


def test_cablecast_without_captions(portal, recorded, tmp_path):
    portal.routes["/cablecastapi/v1/shows/870"] = recorded("cablecast/urbana_show_870.json")
    portal.routes["/cablecastapi/v1/vods/1207"] = recorded("cablecast/urbana_vod_1207.json")
    portal.routes["/store-3/870-City-Council-Regular-v1/vod.mp4"] = SOUND
    fetched = collect.fetch(collect.resolve(f"{portal.url}/CablecastPublicSite/show/870"), tmp_path)
    assert (fetched.listing.date, fetched.listing.body, fetched.path.read_bytes()) == (
        date(2026, 8, 24),
        "City Council",
        SOUND,
    )


def test_a_youtube_channels_numeric_dates(recorded, monkeypatch):
    entries = json.loads(recorded("youtube/phila_channel_listing.json"))["entries"]
    flat = [{**entry, "url": f"https://www.youtube.com/watch?v={entry['id']}"} for entry in entries]
    monkeypatch.setattr(ytdlp, "describe", lambda web, url: {"entries": flat})
    dates = {listing.id: listing.date for listing in collect.listings("https://www.youtube.com/@council")}
    assert dates["youtube:adveNx5gyhI"] == date(2026, 6, 11)
    assert sum(map(bool, dates.values())) > 0.9 * len(entries)


@pytest.mark.parametrize(
    ("name", "is_sound"),
    [
        ("napa-ca_granicus-empty.vtt", False),
        ("fountain-valley-ca_granicus.vtt", False),
        ("simi-valley-ca_granicus.vtt", False),
        ("hermosa-beach-ca_asr-loop.srt", False),
        ("jacksonville-fl_granicus.vtt", True),
        ("ann-arbor-mi_2025-03-17_cablecast.vtt", True),
        ("philadelphia_youtube.vtt", True),
    ],
)
def test_real_captions_are_judged(shared_data, name, is_sound):
    assert (captions.judge(shared_data / "formats" / name, None).fault == "") == is_sound
