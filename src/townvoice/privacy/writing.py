"""Personal details in what people write, such as a post.

Writing is full of figures, references and addresses that are evidence, and its author sees the result before
it is published. So unlike speech, it is masked only where a detail is clearly a person's own.
"""

import re
from collections.abc import Iterator

from townvoice.privacy import japanese, withhold
from townvoice.privacy.written_homes import written_homes
from townvoice.spans import Span

REACH = 70  # characters before a detail that may say whose it is
AS_TYPED = str.maketrans("\xa0\u202f\r\u2010\u2011", "   --")  # spaces and hyphens that pasting brings
REFERENCE = re.compile(r"(?i)\b(?:https?://|www\.|10\.\d{4,9}/)\S+")
MINE = re.compile(
    r"(?i)\b(?:(?:my|his|her) (?:\w+ )?(?:cell|phone|number|e-?mail|address)|me|home)\b[^.?!]{0,25}$"
)

EMAIL = re.compile(
    r"(?i)(?<![\w.+-])(?:\w{1,30} dot )?[\w.+-]{1,64}(?:"
    r"(?:[@＠]| @ (?=\S+\.[a-z]{2})| ?[\[(]at[\])] ?)[a-z0-9-]+(?:(?:\.| dot | ?[\[(]dot[\])] ?)[a-z0-9-]+)+"
    r"| at (?:[a-z0-9-]+ dot (?:com|org|net|edu)|(?:gmail|yahoo|hotmail|outlook|icloud|aol)\.com)\b)"
)
OFFICE_EMAIL = re.compile(
    r"(?i)^\w*(?:clerk|council|mayor|planning|zoning|info|comments?|office|board|contact|parks)\w*@"
    r"|\.(?:gov|govt|lg|[a-z]{2}\.us)\b"
)

EDGES = r"(?<![\w$#/-])(?<!\d[.,:]){}(?![\w%/]|[.,:-]\d)"
CLEAR_PHONE = re.compile(
    EDGES.format(
        r"(?:(?:\+?1[ .-]?)?(?:\([2-9]\d\d\) ?\d{3}[ .–-]?|[2-9]\d\d(?P<mark>[.–-])\d{3}(?P=mark))\d{4}"
        r"|\+\d(?:[ ()-]{0,2}\d){8,13}|0[789]0-\d{4}-\d{4})"
    )
)
POSSIBLE_PHONE = re.compile(EDGES.format(r"\(?\d(?:[ .()/–-]{0,2}\d){6,11}"))
PHONE_CUE = re.compile(
    r"(?i)\b(?:(?:tele)?phone|tel|cell|mobile|whatsapp|text|call|ring|reach|contact|(?:my|his|her) number)"
    r"(?:\W+(?:me|us|him|her|number|is|at|on|home|back|anytime|directly|(?-i:[A-Z][a-z]+)))*\W+$"
)
YEARS_OR_DATE = re.compile(r"(?:(?:19|20)\d\d\W*)+|(?:19|20)\d\d-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}")
NOT_A_PERSONS = re.compile(
    r"(?i)\b(?:office|clerk|hotline|help ?line|department|city hall|town hall|library|police|dial|id|"
    r"by phone|toll.free|zoom|meeting|case|parcel|file|permit|report|invoice|contract)\b[^.?!]{0,30}$"
)
TOLL_FREE = re.compile(r"\W*1?\W*8(?:00|33|44|55|66|77|88)\D")
SOCIAL_SECURITY = re.compile(r"(?i)\b(?:SSN|social security)\b\D{0,20}(?P<detail>\d{3}[ -]?\d\d[ -]?\d{4})\b")


def mask(text: str) -> str:
    """Return `text` with a mask in place of each clear personal detail."""
    return withhold(text, personal_details(text))


def personal_details(text: str) -> list[Span]:
    """Find anyone's home address, and phone numbers and e-mail addresses that are not an office's.

    Returns spans of characters, which may overlap. Links and DOIs are left whole, whatever they hold.
    """
    plain = REFERENCE.sub(lambda link: "_" * len(link[0]), text.translate(AS_TYPED))
    return [
        *_emails(plain),
        *_phones(plain),
        *written_homes(plain),
        *(found.span("detail") for found in SOCIAL_SECURITY.finditer(plain)),
        *japanese.own_details(plain),
    ]


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - REACH, 0) : found.start()]


def _emails(text: str) -> Iterator[Span]:
    for email in EMAIL.finditer(text):
        if MINE.search(_before(email)) or not OFFICE_EMAIL.search(email[0]):
            yield email.span()


def _phones(text: str) -> Iterator[Span]:
    announced = (
        number
        for number in POSSIBLE_PHONE.finditer(text)
        if PHONE_CUE.search(_before(number)) and not YEARS_OR_DATE.fullmatch(number[0].lstrip("("))
    )
    for number in (*CLEAR_PHONE.finditer(text), *announced):
        before = _before(number)
        if MINE.search(before) or not (NOT_A_PERSONS.search(before) or TOLL_FREE.match(number[0])):
            yield number.span()
