"""Words that say plainly whose an address is, or that it is under discussion. They are read in lower case."""

import re

from townvoice.privacy.streets import Address

ROUGHLY = r"(?: (?:here|there|over|right|just|down|up|out|now|currently|actually|still|also|located|uh|um))*"
HOME = (
    r"(?:home|house|residence|apartment|condo|flat|townhouse|duplex|cottage"
    r"|basement|yard|backyard|driveway)"
)
LIVES = r"(?:live[ds]?|living|reside[ds]?|residing|domiciled)"
WE = r"(?:i|we|i'm|we're|i've|we've)"
FLAT = r"(?:apartment|apt|flat|unit)"


def _ending(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^| )(?:{'|'.join(phrases)})$")


# Whatever number comes next is a house number, however the recogniser mangled the street.
SAYS_SO = _ending(
    rf"{LIVES}(?: (?:in|on|at))?{ROUGHLY} at(?: uh| um)*",
    r"(?:my|our|home|mailing|residential)(?: \S+)? address(?: for the record| again)?"
    r"(?: is| it's| at| uh| um)*",
    rf"(?:my|our) (?:home|house|residence)(?: is)?{ROUGHLY} at",
)
# The same, if what comes next looks like an address.
GIVES_HOME = _ending(
    rf"{LIVES}{ROUGHLY}(?: (?:in|on|it))?",
    rf"(?:resident|homeowner|tenant|renter|occupant|(?:my|our)(?: \S+)? {HOME})s?{ROUGHLY}"
    r" (?:at|of|in|on|is)",
    r"(?:letter|e ?mail|card|note)s?(?: \S+){0,4} from(?:(?: \S+){1,7} (?:at|of|from))?",
)
GIVES_HOME_AFTER = re.compile(
    rf"(?:[a-z']+ ){{0,2}}?(?:(?:that's|is) (?:my|our) (?:\S+ )?(?:address|{HOME})"
    rf"|(?:where|that's where) (?:{WE}|my \S+)(?: \S+){{0,3}} {LIVES})\b"
)
GIVES_FLAT = _ending(
    rf"(?:{LIVES}|{WE} (?:rent|stay|am in|are in)|i'm in|we're in)(?: \S+){{0,12}}", "my|our"
)
# "I live behind the site at 87 Alder Street" may give the site's address or the speaker's.
MAY_GIVE_HOME = _ending(
    rf"{WE}(?: \S+){{0,2}} {LIVES}(?: \S+){{1,9}} (?:at|on)", "the (?:property )?owners? at"
)
OF_HOMES = re.compile(rf"liv|resid|domicil|address|owner|tenant|renter|occupant|letter|mail|card|note|{HOME}")
FOLLOWS_NAME = _ending(r"my name(?: is|'s)(?: \S+){1,4}")
IS_FLAT = re.compile(rf"(?i){FLAT}\b")

MATTER = (
    r"(?:project|(?:re)?development|proposal|site|parcel|plan|application|permit|variance|(?:re)?zoning|rezone"
    r"|demolition|sale|annexation|construction|licen[sc]e|hearing|request|appeal|subdivision|item|case|petition"
    r"|resolution|ordinance|amendment|approval|acquisition|club|hall|cent(?:er|re)|school|church|library|store"
    r"|shelter|station|hotel|restaurant|tower|facility|business|office"
    r"|meeting|open house|propert(?:y|ies) in question)s?"
)
NAMES_MATTER = _ending(
    rf"{MATTER}(?: \S+){{0,4}}? (?:at|of|on|for)(?: the)?",
    rf"{MATTER}(?: number)?(?: \S*\d\S*)?(?: is| are)?",
    r"(?:about|regarding|concerning|against|around|behind|near|beside|opposite|between"
    r"|past|like|such as|both)(?: the)?",
    r"(?:next|close|adjacent|door|opposed|opposition|reference|regards?|here|speak|speaking) (?:to|for|on)",
    r"(?:across|street|corner|doors?|feet|blocks?|away|down) from",
    r"(?:front|feet|radius|location|favou?r|support) of",
    r"(?:oppose|support|approve|deny|rezone|discuss|protect|save|preserve|demolish|sell|buy|convert|develop)s?",
    r"(?:property|site|project|legal|its|whose) address is",
    r"(?:the|a|an) (?:\S+ ){0,2}(?:propert(?:y|ies)|buildings?|land|lots?)(?: \S+){0,3} at",
)
NAMES_MATTER_AFTER = re.compile(rf"(?:should|needs|must|(?:special |conditional |use )*{MATTER})\b")
# The subject of a sentence: "The old mill at 300 Mill Street has stood empty".
THING_AT = _ending(r"(?:the|that)(?: \S+){1,3} at")
VERB = re.compile(r"(?:has|had|is|was|will|would|could|sits|sat|stands|stood)\b")
OF_ONESELF = re.compile(
    r"\b(?:my|our|i'm|again|neighbou?rs?|residents?|residences?|letters?)\b(?: \S+){0,4}$"
)


def is_claimed(before: str, address: Address, after: str, *, is_flat: bool) -> bool:
    """Return whether the words before or after an address say that it is someone's home."""
    if not OF_HOMES.search(f"{before} {after}") and not is_flat:  # far quicker than the patterns below
        return False
    if SAYS_SO.search(before) and not address.counts:
        return True
    if is_flat:
        return not address.counts and bool(GIVES_FLAT.search(before))
    return address.looks_like_one and bool(GIVES_HOME.search(before) or GIVES_HOME_AFTER.match(after))


def is_topic(before: str, after: str, *, runs_on: bool) -> bool:
    """Return whether the words of its own clause say that an address is the matter under discussion."""
    if runs_on and (NAMES_MATTER_AFTER.match(after) or (THING_AT.search(before) and VERB.match(after))):
        return True
    return bool(NAMES_MATTER.search(before)) and (
        not OF_ONESELF.search(before) or "here" in before.split()[-3:]
    )
