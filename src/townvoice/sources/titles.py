"""What a title says: whether it is a meeting's, and of which body."""

import re
import unicodedata

from townvoice.sources.dates import without_dates

BODY = re.compile(
    r"\b(?:council|commission(?:ers?)?|(?:sub)?committees?|board|select(?:board|men)|trustees|alder(?:men|s)|"
    r"supervisors|authority|assembly|legislature|task force|[a-z]*ZBA|BOCC?|BOE|BOS)\b|議会|委員会|審議会",
    re.I,
)
GATHERING = re.compile(
    r"\b(?:meetings?|mtg|hearings?|(?:work)?sessions?|workshop|town hall|forum|planning|zoning)\b"
    r"|会議|定例会|臨時会",
    re.I,
)
OTHER_SHOW = re.compile(
    r"\b(?:recap|highlights|promo|preview|press (?:conference|availability)|presser|ribbon cutting|"
    r"groundbreaking|in (?:a|\d+) (?:minutes?|seconds))\b",
    re.I,
)
OCCASION = re.compile(
    r"\b(?:(?:regular|special|formal|stated|policy|business|public|work|study|legislative|virtual)\s+)*"
    r"(?:meetings?|mtg|hearings?|(?:work)?sessions?|workshop)\b(?:\s+of(?:\s+the)?\b)?|[|;:()*]|\s-+\s",
    re.I,
)
TOWN_KIND = re.compile(r"(?i)^(?:the )?(?:city|town|village|borough|township) of | (?:city|township)$")
GOVERNING_BODY = re.compile(
    r"(?i)\b(?:(?:city|town|village|borough|township|county|common) (?:council|board|commission)|"
    r"select ?board|selectmen|board of (?:selectmen|aldermen|education|finance))\b"
)
# Words that stand before a governing body's name without being a place's.
NOT_A_PLACE = re.compile(
    r"(?i)\b(?:regular|special|joint|emergency|budget|virtual|live|annual|full|closed|informal|the|and|"
    r"meeting|session|workshop|part|replay|city|town|village|township|county|of|\w*\d\w*)\b|[^\w\s.']"
)


def is_meeting(title: str) -> bool:
    title = _spaced(title)
    return bool(BODY.search(title) or GATHERING.search(title)) and not OTHER_SHOW.search(title)


def body_in(title: str) -> str:
    """Return the body that a title names, such as `City Council`, or "" if it names none."""
    for part in OCCASION.split(_spaced(without_dates(title))):
        name = re.sub(r"(?i)^(?:regular|special)\s+", "", " ".join(part.split()).strip(" ,.-"))
        if BODY.search(name) and len(name) <= 100:
            return name
    return ""


def place_in(title: str) -> str:
    """Return the place before a body's name, such as `Deep Hollow` in `Deep Hollow Town Council`, or ""."""
    before, *after = GOVERNING_BODY.split(_spaced(without_dates(title)), maxsplit=1)
    place = " ".join(NOT_A_PLACE.sub(" ", before).split())
    return place if after and not BODY.search(place) and not GATHERING.search(place) else ""


def contains(title: str, phrase: str) -> bool:
    """Return whether a title holds a phrase, ignoring letter case, hyphens and underscores."""
    return _folded(phrase) in _folded(title)


def names(title: str, place: str) -> bool:
    """Whether the title holds the place's name as whole words."""
    return bool(place) and f" {_folded(place)} " in f" {_folded(title)} "


def _folded(text: str) -> str:
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).casefold()).strip()


def _spaced(title: str) -> str:
    return re.sub(r"_|(?<=[A-Za-z])-(?=[A-Za-z])", " ", title)
