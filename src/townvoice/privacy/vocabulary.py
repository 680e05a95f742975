"""The words of spoken addresses, and the words that are none."""

from townvoice.names.vocabulary import word_set
from townvoice.words import FUNCTION_WORDS

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"hundred": 0, "thousand": 0}  # they only add zeros
)
DIGITS = frozenset(_SMALL.split()[:10])
# What a recogniser writes for a digit, or a speaker says between two.
BETWEEN_DIGITS = word_set("oh o or to too for won ate and dash slash hyphen bar uh um double triple a half")
ORDINALS = word_set(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth
    fiftieth"""
)
DIRECTIONS = word_set("north south east west northeast northwest southeast southwest n s e w ne nw se sw")
SURE_SUFFIXES = word_set(
    """street st avenue ave av road rd boulevard blvd lane ln crescent cres terrace terr tce parkway pkwy
    turnpike esplanade mews"""
)
LIKELY_SUFFIXES = SURE_SUFFIXES | word_set("drive court circle")
SUFFIXES = LIKELY_SUFFIXES | word_set(
    """dr ct place pl way cir trail trl highway hwy loop square sq alley pike plaza row
    run path pass point ridge cove close parade pde grove quay rise walk glen gardens heights crossing
    circuit bend trace broadway concourse landing commons extension freeway expressway"""
)
STREET_PREFIXES = word_set(
    "st saint mt mount ft fort dr old new upper lower route highway county via calle la el de"
)
NUMBERED_ROADS = word_set("road rd route rt highway hwy avenue ave fm cr")
ROAD_KEEPERS = word_set("county state us old township rural")
ALSO_STREET_NAMES = word_set("first may march april june august ward home council story miles day acre")
ABBREVIATIONS = word_set("st mt ft dr jr n s e w ne nw se sw apt no ave rd blvd")
UNITS = word_set("apartment apt unit suite ste flat number no lot floor space room building #")
AREAS = word_set("ward word district precinct zone")
FILLERS = word_set("uh um er ah uhm erm")
# Counted things, and times: a number before one of these is no house number.
MEASURES = word_set(
    """year years yr month months week weeks day days hour hours minute minutes seconds time times percent
    dollar dollars bucks cents million billion people persons residents kids children students families
    units homes houses acre acres feet foot inches meters metres miles blocks doors story stories storey am
    pm a.m p.m o'clock things points items questions votes cars spaces generations decades bedroom bedrooms
    members signatures ayes nays yeas lanes streets roads degrees mph january february march april june july
    august september october november december monday tuesday wednesday thursday friday saturday sunday ward
    word district precinct grade generation años meses"""
)
# No street's name, unless a capital or a word such as "Street" shows otherwise.
SMALL_WORDS = FUNCTION_WORDS | word_set(
    """near now just very thank thanks good hi hello okay ok yes yeah well please go right that's there's
    tonight today first up out down off home like want next mayor council councilmember"""
)
# A number after one of these counts or labels something else.
LABELS = word_set(
    """item items agenda ward district precinct section chapter article page resolution ordinance bill
    measure proposition case file number no route highway bus covid phase zone grade class local since age
    aged speaker caller tract tracts act cb hb sb ab version title rule policy option slide phone star pages
    seiu uaw afscme ibew mcl usc cd ca dc rcw vision township range prop troop lodge appointment
    appointments post channel year step january february september october november december july
    distrito hace"""
)
