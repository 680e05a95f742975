import time
from datetime import date

import pytest

from townvoice.sources import play_link, titles, video
from townvoice.sources.dates import date_order, find_date, meeting_date
from townvoice.sources.platforms import by_address


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, date(2024, 3, 19))
            for text in [
                "Council - March 19, 2024",
                "COUNCIL MAR. 19TH 2024",
                "19 March 2024",
                "19th of march, 2024",
                "council_2024-03-19",
                "LK_2024_03_19",
                "20240319-council",
                "GMT20240319-183000",
                "3/19/24",
                "19.03.2024",
                "03⧸19⧸24",
                "Ward 3 March 19 2024",
                "3/19/2024 6:30:00 PM",
                "2024年3月19日",
                "令和６年３月１９日",
                "19Mar2024",
                "19-Mar-24",
                "19 Mar 24",
                "council_19MAR24",
                "Mar-19-24",
                "Ward 3 19 March 2024",
                "District 5 3-19-24",
                "Planning Board 19 March 2024",
                "GMT20240320-003005_Recording.transcript",
                "Council-20240320_013005UTC-Meeting Recording",
                "2024-03-20T00:30:05Z",
            ]
        ),
        ("5-5-24", date(2024, 5, 5)),
        *(
            (text, None)
            for text in [
                "6-11-24",
                "01/02/2024",
                "March 2024",
                "FY2024-25 budget",
                "February 30, 2024",
                "2024-03-19 and 2024-03-20",
                "March 18-19, 2024",
                "clip 14515",
                "45370",
                "Ward 3 March 2024",
                "district_2_march_2024",
                "Budget Workshop #2 March 2024",
                "21-03-19",
            ]
        ),
    ],
)
def test_a_date_is_taken_only_when_it_is_unambiguous(text, expected):
    assert find_date(text) == expected


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_in_new_zealand_a_zoom_stamp_after_midnight_is_that_afternoon(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "NZST-12")
        time.tzset()
        found = find_date("GMT20240320-003005")
    time.tzset()
    assert found == date(2024, 3, 20)


def test_a_publishers_other_titles_settle_the_order():
    assert find_date("6-11-24", order=date_order(["6-11-24", "10-23-23"])) == date(2024, 6, 11)
    assert date_order(["10-23-23", "23/10/2023"]) is None


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Council 6-11-24", date(2024, 6, 11)),
        ("Council June 10", date(2024, 6, 10)),
        ("Council", date(2024, 6, 13)),
    ],
)
def test_the_title_outranks_the_day_of_publication(title, expected):
    assert meeting_date(title, date(2024, 6, 13)) == expected


@pytest.mark.parametrize(
    ("title", "is_meeting", "body"),
    [
        ("City Council Regular Meeting - May 27, 2024", True, "City Council"),
        ("Stated Meeting of Larkfield Town Council 6-11-24", True, "Larkfield Town Council"),
        ("Zoning-Board-of-Appeals 2024-04-30", True, "Zoning Board of Appeals"),
        ("Community Budget Hearing", True, ""),
        ("Larkfield From Above", False, ""),
        ("City Council Recap", False, "City Council Recap"),
    ],
)
def test_what_a_title_says(title, is_meeting, body):
    assert (titles.is_meeting(title), titles.body_in(title)) == (is_meeting, body)


@pytest.mark.parametrize(
    ("url", "platform"),
    [
        ("https://www.youtube.com/@Larkfield/streams", "youtube"),
        ("https://larkfield.granicus.com/ViewPublisher.php?view_id=2", "granicus"),
        ("https://Larkfield.legistar.com/Calendar.aspx", "legistar"),
        ("https://webapi.legistar.com/v1/larkfield/events", "legistar"),
        ("https://larkfield.portal.civicclerk.com", "civicclerk"),
        ("https://larkfield.primegov.com/public/portal", "primegov"),
        ("https://tv.larkfield.example/CablecastPublicSite/?channel=1", "cablecast"),
        ("https://youtube.com.larkfield.example/", None),
    ],
)
def test_the_platform_is_known_from_the_browsers_address(url, platform):
    assert by_address(url) == platform


@pytest.mark.parametrize("tab", ["", "/", "/featured", "/videos?view=0"])
def test_both_tabs_of_a_channel_are_listed(tab):
    channel = "https://www.youtube.com/@Larkfield"
    assert video.list_urls(f"https://m.youtube.com/@Larkfield{tab}") == [
        f"{channel}/videos",
        f"{channel}/streams",
    ]


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://youtu.be/abcdefghijk?t=3", "https://www.youtube.com/watch?v=abcdefghijk&t=75s"),
        ("https://www.youtube.com/live/abcdefghijk", "https://www.youtube.com/watch?v=abcdefghijk&t=75s"),
        (
            "https://x.granicus.com/player/clip/4?view_id=2",
            "https://x.granicus.com/player/clip/4?view_id=2&entrytime=75",
        ),
        (
            "https://x.cablecast.tv/CablecastPublicSite/show/8",
            "https://x.cablecast.tv/CablecastPublicSite/show/8?seekto=75",
        ),
        ("https://vimeo.com/123456789", "https://vimeo.com/123456789#t=75s"),
        ("https://town.example/a.MP4#t=1", "https://town.example/a.MP4#t=75"),
        ("https://town.example/meeting", "https://town.example/meeting"),
        ("javascript:alert(1)", ""),
    ],
)
def test_a_link_plays_from_a_second(url, link):
    assert play_link(url, 75.8) == link
