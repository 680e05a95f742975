"""Phone numbers and e-mail addresses, written or as a recogniser spells them out."""

import re
from collections.abc import Iterator

from townvoice.privacy.vocabulary import DIGITS, NUMBERS, SMALL_WORDS
from townvoice.spans import Span

DIGIT = rf"(?:{'|'.join(DIGITS)}|oh|o|\d)"
PART = rf"(?:{'|'.join(NUMBERS)}|oh|o|double|triple|\(?\+?\d{{1,11}}\)?)"
RUN = re.compile(
    rf"(?<![\w$])(?<!\d[.,:])(?=[zotfsend\d(+]){PART}"
    rf"(?:(?:[ ,.\n–-]{{1,3}}|(?<=\))){PART}){{0,15}}(?!\w)",
    re.I,
)
WRITTEN_PHONE = re.compile(
    r"(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ ,.–-]{1,3})\d{3}[ ,.–-]{0,3}\d{4}"
    r"|[2-9]\d{2}[-.]\d{4}|1?[2-9]\d{9}"
    r"|(?:\+\d{1,3} ?|\(?0)\d{1,4}\)?[ -]?\d{3,4}[ -]?\d{3,4}"
)
PHONE_CUE = re.compile(
    r"(?:\b(?:tele)?phone|\bcell\b|\bmobile|\b(?:my|our) number|\b(?:call|text|reach|contact|ring) (?:me|us)"
    r"|\breached|\barea code|\bnumber\W+is\b)[^.?!]{0,30}$",
    re.I,
)
ENDINGS = r"(?:com|org|net|edu|gov|us|info|io|me|co|ca|uk|au|nz|jp|biz|govt)"
DOT = r"(?: ?\.| dot | period )"
PROVIDERS = r"(?:g ?mail|yahoo|hotmail|outlook|icloud|aol|comcast|proton ?mail|bigpond|xtra)"
# The domain is found first, and the mailbox read backwards from it: that keeps the search linear.
DOMAIN = re.compile(
    rf"[@＠] ?[a-z0-9-]{{1,63}}(?:{DOT}[a-z0-9-]{{1,63}}){{0,5}}(?:{DOT}[a-z]{{2,24}})"
    rf"|,? at,? (?:(?:(?!at |the )[\w-]{{1,40}}(?: |{DOT})){{0,3}}?[\w-]{{1,40}}(?:{DOT}{ENDINGS}\b){{1,3}}"
    rf"|{PROVIDERS}\b)",
    re.I,
)
MAILBOX = re.compile(
    r"(?<![\w'])(?:[\w'+-]+(?:\.| dot | underscore | dash | hyphen )|(?<![\w'])\w[ -]"
    r"|[a-z]+ (?=\d)){0,20}[\w.'+-]+ ?$",
    re.I | re.A,
)
EMAIL_CUE = re.compile(
    r"(?:e-? ?mail(?: address)?(?: me| us)?|(?:reach|contact|write to|write) (?:me|us)|reached)"
    r"(?:[ ,:]+(?:is|at|it's|by e-?mail|uh|um)\b)*[ ,:]+(?P<mailbox>(?:[\w.'+-]+,? ){0,9}?[\w.'+-]+)$",
    re.I,
)
# A speaker has announced it, so it is masked even if the recogniser lost its ending.
GARBLED_EMAIL = re.compile(
    r"\bmy e-? ?mail(?: address)? is,? "
    r"(?P<address>(?:(?!(?:on|in|the|not|with|there)\b)[\w.'-]{1,40},? ){1,6}at [\w-]+)",
    re.I,
)
MINE = re.compile(r"\b(?:my|me|mine|i|i'm)\b[^.?!]{0,45}$", re.I)
OFFICE = re.compile(
    r"\b(?:office|clerk|clerk's|hotline|help ?line|department|city hall|meeting id|webinar id"
    r"|passcode|dial|toll.free"
    r"|case|parcel|file|ordinance|resolution|permit|bill|section|contract)\b[^.?!]{0,40}$",
    re.I,
)
PUBLIC_DOMAIN = re.compile(rf"{DOT}govt?\b|\.lg\.jp", re.I)
COUNTING = "one two three four five six seven eight nine ten 1 2 3 4 5 6 7 8 9"
TOLL_FREE = re.compile(r"\W*1?\W*8(?:00|33|44|55|66|77|88)\D+\d{3}\D+\d{4}")


def phone_numbers(text: str) -> Iterator[Span]:
    for run in RUN.finditer(text):
        if len(run[0]) < 7:
            continue
        before = text[max(run.start() - 60, 0) : run.start()]
        if not MINE.search(before) and (OFFICE.search(before) or TOLL_FREE.match(run[0])):
            continue
        parts = re.findall(r"\d|[a-z]+", run[0].lower())
        spoken_digits = sum(bool(re.fullmatch(DIGIT, part)) for part in re.split(r"\W+", run[0].lower()))
        is_counting = " ".join(parts[:5]) in COUNTING
        digits = sum(1 if re.fullmatch(DIGIT, part) else 2 for part in parts)
        if (digits >= 7 and PHONE_CUE.search(before)) or (spoken_digits >= 7 and not is_counting):
            yield run.span()
        else:
            for written in WRITTEN_PHONE.finditer(run[0]):
                edges = run[0][: written.start()][-1:] + run[0][written.end() :][:1]
                if not re.search(r"\d", edges):
                    yield run.start() + written.start(), run.start() + written.end()


def email_addresses(text: str) -> Iterator[Span]:
    yield from (said.span("address") for said in GARBLED_EMAIL.finditer(text))
    for domain in DOMAIN.finditer(text):
        offset = max(domain.start() - 110, 0)
        before, is_written = text[offset : domain.start()], domain[0][0] in "@＠"
        announced, mailbox = EMAIL_CUE.search(before), MAILBOX.search(before)
        if not mailbox or (PUBLIC_DOMAIN.search(domain[0]) and not MINE.search(before[: mailbox.start()])):
            continue
        if announced and not is_written and announced["mailbox"].lower() not in ("me", "us"):
            yield offset + announced.start("mailbox"), domain.end()
        elif (
            is_written
            or re.search(rf"(?i)\b{PROVIDERS}\b", domain[0])
            or re.search(r"\w\.\w| dot ", mailbox[0])
        ):
            start = mailbox.start() if is_written else _spoken_start(before, mailbox.start())
            yield offset + start, domain.end()
        elif announced:
            yield domain.start() + len(" at "), domain.end()


def _spoken_start(before: str, start: int) -> int:
    """A recogniser writes one mailbox as several words."""
    for _ in range(4):
        word = re.search(r"(?<![\w'])[\w']+ $", before[:start])
        if not word or word[0].strip().lower() in SMALL_WORDS:
            break
        start = word.start()
    return start
