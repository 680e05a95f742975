"""Granicus's limits and layouts, and Legistar's way round to it."""

from datetime import date

import pytest

from tests.sources.portal import SOUND, Reply, clip, page, redirect, rss, vtt
from townvoice.errors import TownVoiceError
from townvoice.sources import collect

VIEW = "/ViewPublisher.php?view_id=1"
FULL_FEED = rss(*(clip(number, "City Council - Mar 5, 2024") for number in range(101, 201)))
PLAY = """<a onClick="window.open('/MediaPlayer.php?view_id=1&amp;clip_id={}')">{}</a>"""
ROWS = {
    "table": '<tr><td>Park Board</td><td><span style="display:none;">1554249600</span>'
    f"Apr&nbsp; 2,&nbsp;2019 - 6:00&nbsp;PM</td><td>01h&nbsp;27m</td><td>{PLAY.format(7, 'Video')}</td></tr>",
    "date first": f"<tr><td>04/02/19</td><td>{PLAY.format(7, 'play')} Park Board</td></tr>",
    "list": '<li class="table-row"><div class="table-cell">Park Board</div><div>April 2, 2019</div>'
    '<div><a href="/player/clip/7?view_id=1">Video</a></div></li>',
}
UPCOMING = (
    '<tr><td>Council</td><td>Jan 5, 2024</td><td><a href="/AgendaViewer.php?event_id=9">Agenda</a></td></tr>'
)
STREAM = {
    "/7.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\n0.ts\n#EXT-X-ENDLIST\n",
    "/0.ts": SOUND,
}


@pytest.mark.parametrize("layout", ROWS)
@pytest.mark.parametrize(("feed", "count"), [(FULL_FEED, 101), (Reply(status=404), 2)], ids=["full", "off"])
def test_meetings_that_the_feed_lacks_come_from_the_archive_page(portal, layout, feed, count):
    again = f"<tr><td>City Council</td><td>Mar 5, 2024</td><td>{PLAY.format(200, 'Video')}</td></tr>"
    portal.routes |= {"/ViewPublisherRSS.php": feed, VIEW: page(UPCOMING + again + ROWS[layout])}
    found = collect.catalogue(portal.url + VIEW)
    oldest = found.listings[-1]
    assert (len(found.listings), found.warnings) == (count, [])
    assert (oldest.id, oldest.title, oldest.date) == ("granicus:127.0.0.1:7", "Park Board", date(2019, 4, 2))


def test_a_list_that_stops_at_the_feeds_limit_says_so(portal):
    portal.routes |= {"/ViewPublisherRSS.php": FULL_FEED, VIEW: Reply(status=403)}
    [warning] = collect.catalogue(portal.url + VIEW).warnings
    assert "Only the newest 100" in warning
    assert "403" in warning


@pytest.mark.parametrize(
    "player",
    [
        '<script>var video_url="/7.m3u8";</script>',
        '<a href="/archive-video/lark_7.mp4">Download</a>',
        '<script>video_url="/7.m3u8"</script><a href="/refused.mp4">Download</a>',
    ],
)
def test_a_player_with_no_video_tag_is_fetched(portal, tmp_path, player):
    portal.routes |= STREAM | {
        "/player/clip/7": page(player),
        "/archive-video/lark_7.mp4": SOUND,
        "/refused.mp4": Reply(status=403),
    }
    fetched = collect.fetch(collect.resolve(f"{portal.url}/player/clip/7"), tmp_path)
    assert (fetched.path.read_bytes(), fetched.listing.play_url) == (SOUND, f"{portal.url}/player/clip/7")


def test_a_server_that_refuses_crawlers_by_their_agent_is_read(portal, tmp_path):
    portal.routes["/videos/7/captions.vtt"] = lambda request: (
        Reply(status=403) if "compatible" in request.headers["User-Agent"] else vtt()
    )
    assert collect.fetch(collect.resolve(f"{portal.url}/player/clip/7"), tmp_path).path.read_text() == vtt()


@pytest.mark.parametrize(
    "refused", ["/DownloadFile.php", "/player/clip/7", "/7.m3u8", "/videos/7/captions.vtt"]
)
def test_a_403_reaches_the_user(portal, tmp_path, refused):
    portal.routes |= {
        "/ViewPublisherRSS.php": rss(clip(7, "Council") + '<enclosure url="/DownloadFile.php"/>'),
        "/player/clip/7": page('<video src="/7.m3u8"></video>' if refused == "/7.m3u8" else "No player"),
        refused: Reply(status=403),
    }
    [listing] = collect.listings(portal.url + VIEW)
    with pytest.raises(TownVoiceError, match="403") as failure:
        collect.fetch(listing, tmp_path)
    assert "update yt-dlp" not in str(failure.value)


@pytest.mark.parametrize("status", [400, 500])
def test_legistar_without_its_api_names_the_video_portal(everywhere, status):
    everywhere.routes |= {
        "/v1/lark/events": Reply("not set up in InSite", status),
        "/Calendar.aspx": page(
            """<a href="https://www.youtube.com/@Larkfield">Watch</a>
            <a onclick="window.open('Video.aspx?Mode=Granicus&amp;ID1=7','video')">Video</a>"""
        ),
        "/Video.aspx": redirect("https://lark.granicus.com/player/clip/7?view_id=3"),
    }
    with pytest.raises(TownVoiceError, match="not set up") as failure:
        collect.listings("https://lark.legistar.com")
    assert str(failure.value).split()[-2:] == [
        "https://www.youtube.com/@Larkfield",
        "https://lark.granicus.com/ViewPublisher.php?view_id=3",
    ]


def test_legistar_without_its_api_still_gives_a_pasted_meeting(everywhere, tmp_path):
    everywhere.routes |= {
        "/v1/lark/events/5": Reply(status=400),
        "/MeetingDetail.aspx": page(
            """<title>City Council on 3/5/2024</title><a onclick="open('Video.aspx?Mode=Granicus&ID1=7')">"""
        ),
        "/Video.aspx": redirect("https://lark.granicus.com/player/clip/7"),
        "/videos/7/captions.vtt": vtt(),
    }
    fetched = collect.fetch(collect.resolve("https://lark.legistar.com/MeetingDetail.aspx?LEGID=5"), tmp_path)
    assert (fetched.listing.id, fetched.listing.date) == ("legistar:lark:5", date(2024, 3, 5))
    assert fetched.path.read_text() == vtt()
