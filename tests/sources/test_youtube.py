"""yt-dlp's own YouTube extractor, against a loopback server that answers as YouTube does."""

import pytest

from tests.sources.portal import Reply, vtt
from townvoice.errors import TownVoiceError
from townvoice.sources import NoRecordingError, collect, ytdlp
from townvoice.sources.web import UnavailableError

VIDEO = "aaaaaaaaaaa"
PLAYER = "/youtubei/v1/player"
DETAILS = {"videoId": VIDEO, "title": "Council 2024-03-19", "lengthSeconds": "50"}
TRACK = {"baseUrl": "https://www.youtube.com/api/timedtext?v=a", "languageCode": "en", "vssId": ".en"}
CAPTIONED = {
    "playabilityStatus": {"status": "OK"},
    "videoDetails": DETAILS,
    "captions": {"playerCaptionsTracklistRenderer": {"captionTracks": [TRACK]}},
}


@pytest.fixture
def youtube(everywhere, monkeypatch):
    monkeypatch.setitem(ytdlp.OPTIONS, "js_runtimes", {})
    everywhere.routes |= {
        "/watch": Reply("<html></html>", headers={"Set-Cookie": "VISITOR=7; Domain=.youtube.com; Path=/"}),
        "/youtubei/v1/next": {"contents": {}},
    }
    return everywhere


def fetch(folder):
    return collect.fetch(collect.resolve(f"https://youtu.be/{VIDEO}"), folder)


def refusal(reason):
    return {"playabilityStatus": {"status": "ERROR", "reason": reason}, "videoDetails": DETAILS}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (refusal("Private video"), "Private video"),
        (refusal("Join this channel to get access to members-only content"), "members-only"),
        (refusal("This video has been removed by the uploader"), "removed by the uploader"),
        ({"playabilityStatus": {"status": "OK"}, "videoDetails": DETAILS}, "run its JavaScript"),
    ],
)
def test_a_refusal_gives_its_true_reason(youtube, tmp_path, reply, message):
    youtube.routes[PLAYER] = reply
    with pytest.raises(TownVoiceError, match=message) as failure:
        fetch(tmp_path)
    assert "update yt-dlp" not in str(failure.value)
    assert "--cookies" not in str(failure.value)


def test_a_stream_to_come_is_no_failure(youtube, tmp_path):
    youtube.routes[PLAYER] = refusal("This live event will begin in 3 hours.")
    with pytest.raises(NoRecordingError):
        fetch(tmp_path)


@pytest.mark.parametrize(
    ("routes", "message"),
    [
        ({PLAYER: refusal("Sign in to confirm you’re not a bot")}, "a person's"),
        ({PLAYER: refusal("This content isn't available, try again later.")}, "limiting the requests"),
        ({"/watch": Reply(status=429)}, "limiting the requests"),
        ({PLAYER: CAPTIONED, "/api/timedtext": Reply(status=429)}, "limiting the requests"),
    ],
)
def test_after_a_bot_check_or_rate_limit_youtube_is_left_alone(youtube, tmp_path, routes, message):
    youtube.routes |= routes
    with pytest.raises(UnavailableError, match=message):
        fetch(tmp_path)
    youtube.requests.clear()
    with pytest.raises(UnavailableError, match=message):
        fetch(tmp_path)
    assert youtube.requests == []


def test_captions_are_asked_for_as_the_visitor_who_was_given_their_address(youtube, tmp_path):
    def captions(request):
        is_same = (
            "VISITOR=7" in request.headers.get("Cookie", "") and "Chrome" in request.headers["User-Agent"]
        )
        return vtt() if is_same else ""

    youtube.routes |= {PLAYER: CAPTIONED, "/api/timedtext": captions}
    assert fetch(tmp_path).path.read_text() == vtt()
