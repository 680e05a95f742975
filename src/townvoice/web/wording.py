"""How meetings and remarks are named, on pages, in feeds and in citations."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.dateformat import format as format_date

from townvoice.agenda import Tally
from townvoice.agenda.writing import UNTITLED
from townvoice.clock import timestamp
from townvoice.library.models import Item, Meeting, Remark, Status
from townvoice.meeting import CUT
from townvoice.sentences import ends_sentence
from townvoice.words import counted

PERIODS = {"comment": "Public comment", "hearing": "Public hearing"}
SIDES = {
    "for": "For",
    "against": "Against",
    "mixed": "Mixed",
    "unclear": "No clear side",
    "none": "No clear side",
}
MISSING = {
    Status.LISTED: "Not fetched yet",
    Status.NO_RECORDING: "No recording was published",
    Status.FAILED: "Could not be fetched or read",
    Status.DUPLICATE: "The same as another listing",
    Status.REMOVED: "Removed",
}
HEADLINE_WORDS = 40
NUMBERED_VOICE = re.compile(r"(?:speaker|spk)?[_ ]?([0-9]{1,4})", re.I)


def heading(meeting: Meeting) -> str:
    """Return a meeting's body or title, followed by its date."""
    name = meeting.title if meeting.kind == "document" else meeting.body or meeting.title
    if meeting.kind == "meeting" and meeting.date and not meeting.body and " " not in name and name.isascii():
        name = "Meeting"  # the title is only a file's name
    return ", ".join(filter(None, [name, format_date(meeting.date, "F j, Y") if meeting.date else ""]))


def outcome(meeting: Meeting) -> str:
    """Say how many remarks a meeting has or, if it has none, whether nobody spoke or it was missed."""
    if meeting.status != Status.ANALYSED:
        return MISSING[Status(meeting.status)]
    if meeting.held:
        return "Not published until an editor has checked its new transcript"
    if meeting.remark_count:
        return counted(meeting.remark_count, "public remark")
    if meeting.withheld_count:
        return "Its public remarks are withheld"
    if not meeting.model:
        return "Remarks are not looked for in this language"
    return "No public remarks found" + (", but the transcript has gaps" if meeting.gaps else "")


def period(kind: str) -> str:
    return PERIODS[kind]


def who(remark: Remark) -> str:
    return remark.name or "A member of the public"


def speaker_label(speaker: str | None) -> str:
    """Return a transcript's label for a speaker as pages show it, such as "Speaker 3" for SPEAKER_03."""
    numbered = NUMBERED_VOICE.fullmatch(speaker or "")
    return f"Speaker {int(numbered[1])}" if numbered else speaker or ""


def headline(remark: Remark) -> str:
    """Return the speaker's own words that best say what they want."""
    return quoted_from(remark, remark.gist)


def claims_verified(item: Item, decision: Item | None) -> bool:
    """Whether an editor has checked all that a summary says of an item: its title, result and tally."""
    decided = not (decision and decision.result) or decision.decision_verified
    return item.title_verified and decided and (item.tally_verified or not item.tally.people)


def nameless_heading(item: Item) -> str:
    return item.nameless_title or UNTITLED[item.type]


def item_words(item: Item) -> str:
    """Return the address of the words that announce an item's result or, failing that, of its start."""
    seconds = item.start if item.decided is None else item.decided
    place = {"turn": item.first_turn, "at": item.first_offset} if seconds is None else {"t": int(seconds)}
    return reverse("web:meeting", args=[item.meeting.key], query=place)


def people_by_side(sides: Tally) -> dict[str, int]:
    """Return how many people took each side that anyone took."""
    counts = {
        "for": sides.in_favour,
        "against": sides.against,
        "mixed": sides.mixed,
        "unclear": sides.unclear,
    }
    return {side: people for side, people in counts.items() if people}


def sides_in_words(sides: Tally) -> str:
    """Return a tally as words, such as "5 spoke: 3 for, 2 against"."""
    listed = ", ".join(f"{people} {SIDES[side].lower()}" for side, people in people_by_side(sides).items())
    return f"{sides.people} spoke: {listed}"


def side(remark: Remark) -> str:
    return SIDES[remark.stance]


def quoted_from(remark: Remark, quoted: str | None) -> str:
    """Return those words of a remark, or else its opening, with a mark where they cut into a sentence."""
    before, said, after = remark.text.partition(quoted or remark.text)
    if not said:
        before, said = "", remark.text
    words = said.split()
    opens = not before.strip() or ends_sentence(before)
    closes = len(words) <= HEADLINE_WORDS and (not after.strip() or ends_sentence(said))
    return " ".join([CUT] * (not opens) + words[:HEADLINE_WORDS] + [CUT] * (not closes))


def citation(remark: Remark, url: str, time: str | None = None) -> str:
    """Return who said it, where and when. `time` is that of a partial quote, in place of the remark's."""
    meeting = remark.meeting
    when = "" if remark.start is None else f", at {time or timestamp(remark.start)}"
    check = "Verified against the recording" if remark.verified else "Unverified transcript"
    where = f"{period(remark.kind).lower()}, {meeting.town}, {heading(meeting)}"
    return f"{who(remark)}, {where}{when}. {check}. {url}"


def full_url(request: HttpRequest, path: str) -> str:
    """Return a path's full address on the public site, even for an editor who came by localhost."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
