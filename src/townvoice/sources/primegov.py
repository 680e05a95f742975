"""PrimeGov: a list of meetings for each year. Its videos are on YouTube, Swagit or Granicus."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any
from urllib.parse import urljoin, urlsplit

from townvoice.sources.dates import find_date, iso_date
from townvoice.sources.listing import Listing
from townvoice.sources.web import Web

ADDRESS = re.compile(r"(?i)^[^/]*\.primegov\.com/|/api/v2/PublicPortal/")
FIRST_YEAR = 2005
EMPTY_YEARS = 3  # so many in a row, before the earliest meeting found, mean that the archive has ended
SECOND_AUDIO = re.compile(r"^\W*SAP\b|\bSAP\W*$")  # the same meeting again, interpreted
PDF, WEB_PAGE = 1, 3  # a document's `compileOutputType`
AGENDA = re.compile(r"(?i)^(?!.*packet).*agenda")


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    api = urljoin(url, "/api/v2/PublicPortal/")
    # A meeting is still "upcoming" for a while after it has ended.
    meetings = list(web.json(f"{api}ListUpcomingMeetings"))
    earliest = None
    for year in range(date.today().year, max(since.year if since else 0, FIRST_YEAR) - 1, -1):
        if archived := web.json(f"{api}ListArchivedMeetings?year={year}"):
            meetings += archived
            earliest = year
        elif earliest and earliest - year >= EMPTY_YEARS:
            break
    latest_word = {meeting["id"]: meeting for meeting in meetings}
    return (
        _listing(url, one) for one in latest_word.values() if not SECOND_AUDIO.search(one.get("title") or "")
    )


def resolve(web: Web, url: str) -> Listing | None:
    """Return the meeting whose agenda an address names. Only the yearly lists tie the two together."""
    template = re.search(r"(?i)[?&]meetingTemplateId=(\d+)", url)
    if not template:
        return None
    return next((one for one in listings(web, url, None) if one.page_url.endswith(f"={template[1]}")), None)


def _agenda_url(url: str, documents: Iterable[Any]) -> str:
    agendas = {
        one.get("compileOutputType"): one["templateId"]
        for one in documents
        if AGENDA.search(one.get("templateName") or "")
    }
    if PDF in agendas:
        return urljoin(
            url, f"/Public/CompiledDocument?meetingTemplateId={agendas[PDF]}&compileOutputType={PDF}"
        )
    return (
        urljoin(url, f"/Portal/Meeting?meetingTemplateId={agendas[WEB_PAGE]}") if WEB_PAGE in agendas else ""
    )


def _listing(url: str, meeting: Any) -> Listing:
    title = (meeting.get("title") or "").strip()
    documents = meeting.get("documentList") or ()
    pages = (one["templateId"] for one in documents if one.get("compileOutputType") == WEB_PAGE)
    page = next((f"/Portal/Meeting?meetingTemplateId={number}" for number in pages), "/public/portal")
    return Listing(
        "primegov",
        f"primegov:{urlsplit(url).hostname}:{meeting['id']}",
        title,
        date=iso_date(meeting.get("dateTime")) or find_date(meeting.get("date") or ""),
        page_url=urljoin(url, page),
        agenda_url=_agenda_url(url, documents),
        media_url=urljoin(url, video.strip()) if (video := meeting.get("videoUrl")) else "",
    )
