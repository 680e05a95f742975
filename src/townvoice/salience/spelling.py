"""One spelling for a term, however it was said or typed. Needs no parser."""

import re
import unicodedata
from functools import lru_cache

IRREGULAR = dict(
    pair.split(":")
    for pair in """
    children:child grandchildren:grandchild feet:foot teeth:tooth geese:goose mice:mouse lives:life wives:wife
    knives:knife leaves:leaf halves:half shelves:shelf thieves:thief wolves:wolf criteria:criterion
    analyses:analysis crises:crisis diagnoses:diagnosis emphases:emphasis hypotheses:hypothesis busses:bus
    phenomena:phenomenon indices:index appendices:appendix quizzes:quiz heroes:hero potatoes:potato
    tomatoes:tomato vetoes:veto tornadoes:tornado mosquitoes:mosquito echoes:echo movies:movie cookies:cookie
    calories:calorie prairies:prairie rookies:rookie selfies:selfie menus:menu taxis:taxi skis:ski adus:adu
    headaches:headache niches:niche caches:cache
    """.split()  # noqa: SIM905
)
SINGULAR_AS_IT_IS = re.compile(
    r"(ss|us|sis|itis|[^aeiou]ics)$|^(news|series|species|means|gas|bias|canvas|lens|tennis|debris|cannabis|chaos"
    r"|diabetes|measles|ethics|thanks|kudos|headquarters|christmas|premises|yes|politics|economics|physics)$"
)
COUNTED_ICS = re.compile(
    r"(topic|clinic|mechanic|metric|medic|critic|epidemic|pandemic|picnic|plastic|graphic)s$"
)
ADDS_ES = re.compile(
    r"(ss|sh|ch|x|zz|^(mini)?bus|^gas|^lens|^bias|campus|bonus|virus|status|census|plus|caucus)es$"
)
PLAIN_MARKS = str.maketrans("’‘ʼ‐", "'''-")
ENDS_IN_MEN = ("specimen", "abdomen", "amen", "omen", "regimen", "semen", "yemen")


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """Return the singular of a lower-case English noun."""
    if word in IRREGULAR:
        return IRREGULAR[word]
    if word.endswith("men") and word not in ENDS_IN_MEN:
        return f"{word[:-3]}man"
    if (
        len(word) < 3
        or not word.endswith("s")
        or (SINGULAR_AS_IT_IS.search(word) and not COUNTED_ICS.search(word))
    ):
        return word
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    return word[:-2] if ADDS_ES.search(word) else word[:-1]


def plain(text: str) -> str:
    """Return text in lower case, with full-width letters and curly apostrophes made ordinary."""
    return unicodedata.normalize("NFKC", text).lower().translate(PLAIN_MARKS)


@lru_cache(maxsize=50_000)
def lookup_key(term: str) -> str:
    """Return a key that is the same however a term is typed: `Short-term Rentals` or `short term rental`."""
    words = re.findall(r"\w+", re.sub(r"'s\b|\.", "", plain(term)))
    return " ".join(map(singular, words))
