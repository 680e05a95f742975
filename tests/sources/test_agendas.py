"""Each portal hands on its agenda document, where it lists no items."""

import pytest

from tests.sources.portal import Reply, page, redirect, vtt
from townvoice.sources import collect

PDF = b"%PDF-1.4 a fictional agenda"
FILE = "https://files.example/lark/agenda.pdf"
CLIP = "https://lark.granicus.com/player/clip/7"
LINES = ["Larkfield City Council", "1. Call to order", "2. Public comment", "3. Pool & park", "4. Adjourn"]
PRIMEGOV_DOCUMENTS = [
    {"templateName": "Agenda Packet", "compileOutputType": 1, "templateId": 2},
    {"templateName": "Agenda", "compileOutputType": 1, "templateId": 3},
    {"templateName": "HTML Agenda", "compileOutputType": 3, "templateId": 3},
]
PORTALS = {
    CLIP: {"/AgendaViewer.php": redirect(f"https://docs.example/gview?url={FILE}"), "/gview": page("Viewer")},
    "https://lark.legistar.com/MeetingDetail.aspx?LEGID=5": {
        "/v1/lark/events/5": {"EventId": 5, "EventMedia": CLIP, "EventAgendaFile": FILE}
    },
    "https://lark.portal.civicclerk.com/event/5/media": {
        "/v1/Events/5": {
            "id": 5,
            "externalMediaUrl": CLIP,
            "publishedFiles": [
                {"type": "Agenda Packet", "url": "stream/LARK/packet.pdf"},
                {"type": "Agenda", "url": "stream/LARK/agenda.pdf"},
            ],
        }
    },
    "https://lark.primegov.com/Portal/Meeting?meetingTemplateId=3": {
        "/api/v2/PublicPortal/ListUpcomingMeetings": [
            {"id": 5, "videoUrl": CLIP, "documentList": PRIMEGOV_DOCUMENTS}
        ],
        "/api/v2/PublicPortal/ListArchivedMeetings": [],
        "/Public/CompiledDocument?meetingTemplateId=3&compileOutputType=1": PDF,
    },
    "https://lark.cablecast.tv/show/8": {
        "/cablecastapi/v1/shows/8": {
            "show": {
                "id": 8,
                "vods": [2],
                "customFields": [{"fieldName": "Agenda", "fieldValueString": FILE}],
            }
        },
        "/cablecastapi/v1/vods/2": {"vod": {"url": "https://lark.cablecast.tv/videos/7/vod.mp4"}},
    },
}


def fetch(server, url, routes, folder):
    server.routes |= {"/videos/7/captions.vtt": vtt(), "/lark/agenda.pdf": PDF, **routes}
    return collect.fetch(collect.resolve(url), folder)


@pytest.mark.parametrize("url", PORTALS)
def test_the_agenda_document_comes_with_the_meeting(everywhere, tmp_path, url):
    file = fetch(everywhere, url, PORTALS[url], tmp_path).agenda_file
    assert (file.suffix, file.read_bytes()) == (".pdf", PDF)


def test_an_agenda_that_is_a_web_page_comes_as_text(everywhere, tmp_path):
    rows = "".join(
        f"<tr><td>{line.replace('&', '&amp;').replace('. ', '.</td><td>')}</td></tr>" for line in LINES
    )
    agenda = page(f"<head><title>Agenda</title></head><script>track()</script><table>{rows}</table>")
    file = fetch(everywhere, CLIP, {"/AgendaViewer.php": agenda}, tmp_path).agenda_file
    assert file.read_text().splitlines() == LINES


@pytest.mark.parametrize("reply", [Reply(status=404), Reply(status=403), page("No agenda is available.")])
def test_a_meeting_without_an_agenda_is_still_fetched(everywhere, tmp_path, reply):
    fetched = fetch(everywhere, CLIP, {"/AgendaViewer.php": reply}, tmp_path)
    assert (fetched.path.read_text(), fetched.agenda_file) == (vtt(), None)
