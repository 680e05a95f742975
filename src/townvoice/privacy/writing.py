"""Personal details in what people write, such as a post.

Writing is full of figures, references and addresses that are evidence, and its author sees the result before
it is published. So unlike speech, it is masked only where a detail is clearly a person's own.
"""

import re
from collections.abc import Iterator

from townvoice.privacy import japanese, withhold
from townvoice.spans import Span

REACH = 70  # characters before a detail that may say whose it is
REFERENCE = re.compile(r"(?i)\b(?:https?://|www\.|10\.\d{4,9}/)\S+")
MINE = re.compile(
    r"(?i)\b(?:(?:my|his|her) (?:\w+ )?(?:cell|phone|number|e-?mail|address)|me|home)\b[^.?!]{0,25}$"
)

EMAIL = re.compile(
    r"(?i)(?<![\w.+-])[\w.+-]{1,64}(?:"
    r"(?:[@＠]| ?[\[(]at[\])] ?)[a-z0-9-]+(?:(?:\.| dot | ?[\[(]dot[\])] ?)[a-z0-9-]+)+"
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
POSSIBLE_PHONE = re.compile(EDGES.format(r"\(?\d(?:[ .()–-]{0,2}\d){6,11}"))
PHONE_CUE = re.compile(
    r"(?i)\b(?:(?:tele)?phone|tel|cell|mobile|whatsapp|text|call|ring|reach|contact|(?:my|his|her) number)"
    r"(?:\W+(?:me|us|him|her|number|is|at|on|home|back|anytime|directly))*\W+$"
)
YEARS_OR_DATE = re.compile(r"(?:(?:19|20)\d\d\W*)+|(?:19|20)\d\d-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4}")
NOT_A_PERSONS = re.compile(
    r"(?i)\b(?:office|clerk|hotline|help ?line|department|city hall|town hall|library|police|dial|id|"
    r"by phone|toll.free|zoom|meeting|case|parcel|file|permit|report|invoice|contract)\b[^.?!]{0,30}$"
)
TOLL_FREE = re.compile(r"\W*1?\W*8(?:00|33|44|55|66|77|88)\D")
SOCIAL_SECURITY = re.compile(r"(?i)\b(?:SSN|social security)\b\D{0,20}(?P<detail>\d{3}[ -]?\d\d[ -]?\d{4})\b")

STREET_KINDS = (
    "street|st|avenue|ave|road|rd|drive|dr|lane|ln|court|ct|boulevard|blvd|way|place|pl|terrace|ter|circle|"
    "cir|trail|parkway|pkwy|highway|hwy|close|crescent|square|loop|pike"
)
FLAT = r"(?i:(?:apartment|apt|unit|flat)\.? ?#?|#)\s?(?:\d{1,4}[A-Za-z]?|[A-Z]\d{0,3})\b"
NOT_A_NAME = (
    r"(?!(?i:years?|months?|feet|foot|ft|miles?|blocks?|yards?|and|or|in|of|to|on|from|the|i|am|pm)\b)"
)
STREET_ADDRESS = re.compile(
    rf"(?<![\w$.,/-])[NSEW]?\d{{1,6}}(?:-\d{{1,4}}|[A-Za-z]| 1/2)? (?:[NSEW]{{1,2}}\.? )?"
    rf"(?:(?P<with_kind>(?:{NOT_A_NAME}[\w'’-]+ ){{1,4}}?(?i:{STREET_KINDS})\b(?: [A-Z]{{1,2}}\b(?<! I))?)"
    rf"|{NOT_A_NAME}[A-Z][\w'’-]+(?: [A-Z][\w'’-]+){{0,2}})"
    rf"(?P<flat>\.?,? {FLAT})?"
)
POSTCODE = re.compile(r"\.?,?(?:\s[A-Z][\w.]*,?){0,4}\s(?P<detail>\d{5}(?:-\d{4})?)\b")
WHOSE = r"(?:my|our|his|her|their|\w+['’]s)"
HOME = r"(?:home|house|apartment|flat|condo|residence|place|driveway|back ?yard|basement|address)"
LIVING = r"(?:live[sd]?|living|reside[sd]?|residing|rent|renting)"
# Only these words may stand between the home and its address: "near 12 Elm Street" is another building.
HOME_BEFORE = re.compile(
    rf"(?i)(?:\b{LIVING}\b(?:[^.?!,;]{{0,35}} at| in| on)?"
    rf"|\b{WHOSE} (?:\w+ )?{HOME}(?: is| was)?(?: located)?(?: at| on)?"
    r"|\b(?:I'm|I’m|I am|we're|we’re|we are) at|\b(?:I|we) stay at|\bmoved (?:in)?to"
    r"|\b(?:a|as|am|are) (?:[\w-]+ )?(?:resident|tenant|homeowner)s? (?:of|at)"
    r"|(?:^|\n|\bhome )address|\bvivo en|\bvivimos en|\bmi direcci[oó]n es"
    r"|\bmy name is [^.?!,\d]{2,40}(?:, of|, from)?"
    r"|\b(?:I'm|I’m|I am) (?-i:[A-Z][\w'’-]+ [A-Z][\w'’-]+),?(?: at| of| from)?)[\s,:(]*$"
)
ANOTHER_BUILDING = re.compile(
    r"(?i)\b(?:(?:people|residents|families|tenants|seniors|those) (?:who |that )?\w+ (?:at|in)"
    r"|(?:near|from|to|opposite|by) the [^.?!]{0,25} at)\s*$"
)
HOME_AFTER = re.compile(
    rf"(?i)\.?,? \(?(?:(?:which )?is |has been )?(?:{WHOSE} {HOME}\b|where (?:I|we) live)"
)
# A name and an address, as at the foot of a letter or the start of a speech.
SIGNED = re.compile(r"(?:^|\n|[-–—] ?|[.!?,] )(?P<name>[A-Z][a-z'’-]+(?: [A-Z][\w'’.-]*){1,2})(?:, |\n)$")
PLACE_NAME = re.compile(
    r"\b(?:The|Hall|Center|Centre|School|Library|Church|Park|Building|Office|Room|Chambers?|Market|Store|"
    r"Apartments|Station|Hospital|Club|Hotel|Cafe|Elementary|High|Academy|College|Plaza|District|Department)\b"
)
SIGNATURE_ENDS = re.compile(r"\.?(?:,? [A-Z\d][\w.]*){0,5}\s*(?:[.\n]|$)")
OWN_FLAT = re.compile(
    rf"(?i:\b(?:I|we|he|she) {LIVING} (?:in|at)|\b(?:I'm|I’m|I am) in|\b(?:my|our)) (?P<detail>{FLAT})"
)
OWN_BOX = re.compile(r"(?i)\b(?:me|my)\b[^.?!]{0,25}?(?P<detail>\bP\.? ?O\.? Box \d+)")


def mask(text: str) -> str:
    """Return `text` with a mask in place of each clear personal detail."""
    return withhold(text, personal_details(text))


def personal_details(text: str) -> list[Span]:
    """Find anyone's home address, and phone numbers and e-mail addresses that are not an office's.

    Returns spans of characters, which may overlap. Links and DOIs are left whole, whatever they hold.
    """
    plain = REFERENCE.sub(lambda link: "_" * len(link[0]), text.replace("\xa0", " "))
    labelled = (
        found for pattern in (OWN_FLAT, OWN_BOX, SOCIAL_SECURITY) for found in pattern.finditer(plain)
    )
    return [
        *_emails(plain),
        *_phones(plain),
        *_homes(plain),
        *(found.span("detail") for found in labelled),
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
        if PHONE_CUE.search(_before(number)) and not YEARS_OR_DATE.fullmatch(number[0])
    )
    for number in (*CLEAR_PHONE.finditer(text), *announced):
        before = _before(number)
        if MINE.search(before) or not (NOT_A_PERSONS.search(before) or TOLL_FREE.match(number[0])):
            yield number.span()


def _is_signature(address: re.Match[str]) -> bool:
    signed = SIGNED.search(_before(address))
    is_a_persons = signed and not PLACE_NAME.search(signed["name"])
    return bool(address["with_kind"] and is_a_persons and SIGNATURE_ENDS.match(address.string, address.end()))


def _homes(text: str) -> Iterator[Span]:
    for address in STREET_ADDRESS.finditer(text):
        before = _before(address)
        if not address["with_kind"] and re.match(r"(?:19|20)\d\d ", address[0]) and before.endswith("in "):
            continue  # "I lived in 2019 Detroit"
        is_lived_in = HOME_BEFORE.search(before) and not ANOTHER_BUILDING.search(before)
        if is_lived_in or _is_signature(address) or HOME_AFTER.match(text, address.end()):
            yield address.span()
            if postcode := POSTCODE.match(text, address.end()):
                yield postcode.span("detail")
