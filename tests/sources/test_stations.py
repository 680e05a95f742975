"""Cablecast stations that serve several towns, and captions that are not in the usual place."""

import json
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.sources.portal import SCRIPT, SOUND, Reply, page, vtt
from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.sources import collect
from townvoice.sources.selection import Selection

API = "/cablecastapi/v1"
TITLES = {
    1: "Larkfield Board of Selectmen",
    2: "Deep Hollow Board of Selectmen",
    3: "Deep Hollow Zoning Commission",
    4: "Special Board of Finance",
    5: "Larkfield and Deep Hollow Joint Meeting",
}


@pytest.fixture
def station(portal):
    def shows(request):
        wanted = parse_qs(urlsplit(request.path).query).get("ids[]") or map(str, TITLES)
        return {"shows": [{"id": int(number), "title": TITLES[int(number)]} for number in wanted]}

    portal.routes |= {
        f"{API}/shows": shows,
        f"{API}/sitegalleries/9": {"siteGallery": {"savedShowSearch": 30}},
        f"{API}/shows/search/advanced/30": {"savedShowSearch": {"results": [2, 3]}},
    }
    return portal


def numbers(url, selection=None):
    return [int(one.id.split(":")[-1]) for one in collect.catalogue(url, selection or Selection()).listings]


def test_a_gallery_gives_only_its_own_shows(station):
    assert numbers(f"{station.url}/internetchannel/gallery/9") == [2, 3]


def test_so_does_one_site_of_several(station):
    sites = [{"id": 1, "siteName": "Valley TV"}, {"id": 2, "siteName": "Deep Hollow", "siteGalleries": [9]}]
    station.routes[f"{API}/publicsites"] = {"publicSites": sites}
    assert numbers(f"{station.url}/CablecastPublicSite/?site=2") == [2, 3]
    with pytest.raises(TownVoiceError, match=r"site=2 \(Deep Hollow\)"):
        numbers(f"{station.url}/CablecastPublicSite/")


def test_a_gallery_is_read_from_its_pages_where_the_api_lacks_it(station):
    def gallery_page(number):
        show = {"showId": str(number), "title": "Council", "eventDate": "3/4/2024 12:00:00 AM", "vodUrl": "x"}
        other = {"cablecastGalleryId": 5, "shows": [{**show, "showId": 99}]}
        data = {"site": {"galleries": [other]}, "gallery": {"cablecastGalleryId": 4, "shows": [show]}}
        return page(f"<script>window.__remixContext = {json.dumps(data)};</script>")

    station.routes |= {"/gallery/4": gallery_page(11), "/gallery/4?page=2": gallery_page(12)}
    found = collect.listings(f"{station.url}/gallery/4")
    assert [(one.page_url, one.date) for one in found] == [
        (f"{station.url}/show/{number}", date(2024, 3, 4)) for number in (11, 12)
    ]


def test_an_unreadable_gallery_is_never_taken_for_the_whole_station(station):
    station.routes["/internetchannel/gallery/4"] = page("Loading")
    with pytest.raises(TownVoiceError, match="which shows are in this gallery"):
        numbers(f"{station.url}/internetchannel/gallery/4")


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        (Selection(town="Larkfield, CT"), [1, 4, 5]),
        (Selection(town="Town of Deep Hollow"), [2, 3, 4, 5]),
        (Selection(town="Larkfield, CT", match=("*",)), [1, 2, 3, 4, 5]),
    ],
)
def test_titles_that_name_another_town_are_left_out(station, selection, expected):
    assert numbers(f"{station.url}/CablecastPublicSite/", selection) == expected


@pytest.mark.parametrize("folder", ["/CablecastPublicSite", "/internetchannel", ""])
@pytest.mark.parametrize("name", ["captions.vtt", "transcript.en.txt"])
def test_captions_beside_the_video_spare_its_download(everywhere, tmp_path, folder, name):
    text = "".join(f"00:00:{at}0,000\t{line}\r\n\r\n" for at, line in enumerate(SCRIPT))
    everywhere.routes |= {
        f"{API}/shows/8": {"show": {"id": 8, "title": "Council", "vods": [2]}},
        f"{API}/vods/2": {"vod": {"url": "https://lark.cablecast.tv/8/vod.mp4"}},
        "/8/vod.m3u8": Reply(status=403),
        f"/8/{name}": vtt() if name.endswith("vtt") else text,
    }
    address = f"https://lark.cablecast.tv{folder}/show/8?site=3"
    fetched = collect.fetch(collect.resolve(address), tmp_path)
    assert (len(readers.read(fetched.path).segments), fetched.listing.page_url) == (len(SCRIPT), address)
    assert everywhere.asked("vod.mp4") == []


@pytest.mark.parametrize(
    "fields",
    [
        {"transcriptionUrl": "https://cpmedia.azureedge.net/lark/5.vtt"},
        {"closedCaptionTracks": [{"file": "stream/LARK/gone.vtt"}, {"file": "stream/LARK/5.vtt"}]},
    ],
)
def test_civicclerk_captions_in_another_field_spare_the_download(everywhere, tmp_path, fields):
    everywhere.routes |= {
        "/v1/Events/5": {"id": 5, "eventName": "Council"},
        "/v1/EventsMedia/5": {"videoUrl": "https://cpmedia.azureedge.net/lark/5.mp4", **fields},
        "/lark/5.vtt": vtt(),
    }
    fetched = collect.fetch(collect.resolve("https://lark.portal.civicclerk.com/event/5/media"), tmp_path)
    assert (fetched.path.read_text(), everywhere.asked(".mp4")) == (vtt(), [])


def test_civicclerk_may_give_a_recording_by_its_path(everywhere, tmp_path):
    everywhere.routes |= {
        "/v1/Events/5": {"id": 5, "mediaStreamPath": "stream/LARK/5.mp3"},
        "/lark/5.mp3": SOUND,
    }
    fetched = collect.fetch(collect.resolve("https://lark.portal.civicclerk.com/event/5/media"), tmp_path)
    assert (fetched.path.read_bytes(), fetched.listing.play_url) == (
        SOUND,
        "https://cpmedia.azureedge.net/lark/5.mp3",
    )
