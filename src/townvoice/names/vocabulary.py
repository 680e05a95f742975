"""What is not a name, and how a name is capitalised."""

import re
from functools import cache
from pathlib import Path

WORDS_FILE = Path(__file__).with_name("words.txt")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = word_set(
    "mr mrs ms miss mx mister dr doctor reverend rev pastor rabbi imam father sister professor coach captain"
)
OFFICES = word_set(
    """mayor councilmember councilman councilwoman councilor councillor councilperson alderman alderwoman
    alderperson commissioner supervisor trustee selectman senator assemblymember congressman congresswoman
    governor president chair chairman chairwoman chairperson clerk sheriff"""
)
PARTICLES = word_set("de del della di da du la le van von der den al el bin ibn st mc")
SUFFIXES = word_set("jr sr junior ii iii")
GRAMMAR = word_set(
    """a about above actually after again against ago ahead all almost along already also although always am
    among an and another any anybody anyone anything are around as asking at available back be because been
    before being below between both but by call called calling can cannot come comes coming could currently
    did do does doing down during each either else even ever every everybody everyone excuse first followed
    following for from get give glad go goes going gonna good got great had happy has have having he hear
    hello her here hers hey hi him his how however howdy i if in into is it its joining just know last let
    like listed live lived lives living long longtime look ma'am many me might more most much must my name
    names never next no nope not now of off oh ok okay on once one online only or other our out over please
    present probably pronounced really representing right said same say second see shall she should since
    sir so some somebody someone something sorry speak speaking spelled spelt still such sure than thank
    thanks that the their them then there these they third this those though through to today tonight too uh
    um under unmute until up upon us very via virtually was we welcome well were what when where whether
    which while who whom whose why with within without work would y'all yeah yep yes yet you your yourself
    alright zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand"""
)
CIVIC = word_set(
    """address afternoon agenda alliance amen anonymous applause association attorney ave avenue board
    boulevard business caller center chamber church citizen city club coalition commission committee comment
    comments community company council councilmembers councillors councilors commissioners counsel county
    department director district evening executive folks friends gentlemen greetings guys hearing homeowner
    honorable inaudible indiscernible iphone ipad item ladies madam madame manager meeting member members
    morning neighbor neighborhood neighbors number ordinance owner phone planning podium pronouns public
    record renter representative resident residents resolution road school speaker speakers staff state
    street student township treasurer union university unintelligible user vice vendor zoning zoom"""
)
# Written with a capital, though nobody's name. Months and places that are also names or words are left out.
PROPER = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february july september october
    november december christmas thanksgiving halloween easter hanukkah ramadan juneteenth god congress
    america american americans africa african asia asian europe european canada canadian mexico mexican
    australia australian zealand britain british england english spanish french german chinese japanese
    korean vietnamese indian irish italian russia russian ukraine ukrainian israeli palestine palestinian
    palestinians gaza hispanic latino latina latinx jewish muslim catholic baptist methodist lutheran
    democrat democrats republican republicans google facebook youtube twitter instagram microsoft airbnb
    walmart alabama alaska arizona arkansas california colorado connecticut delaware florida hawaii idaho
    illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota
    mississippi missouri montana nebraska nevada ohio oklahoma oregon pennsylvania tennessee texas utah
    vermont wisconsin wyoming chicago detroit seattle boston philadelphia portland oakland manhattan atlanta
    denver minneapolis"""
)
SPANISH = word_set(
    """ahora aqui aquí bien buenas bueno buenos calle como con concejo cuando días el en es esta está
    estamos este esto estoy familia gracias hola hoy las llamo los madre mas más mi muchas muy noches
    nombre nosotros nuestra nuestro padre para pero por porque que quiero señor señora señores senor
    senora si sí soy su tardes tengo todos un una usted ustedes vivo y yo"""
)
NEVER_NAMES = GRAMMAR | CIVIC | PROPER | TITLES | OFFICES | (SPANISH - PARTICLES - {"las", "los", "su"})
ENDINGS = {"ing": ("", "e"), "ed": ("", "e"), "ly": ("",), "ment": ("",), "ness": ("",), "able": ("", "e")}


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(WORDS_FILE.read_text(encoding="utf-8").split()) | NEVER_NAMES


def is_ordinary(word: str) -> bool:
    """Whether a lower-case word is everyday English. It may be a name as well, as "bill" and "hill" are."""
    known = _ordinary_words()
    if "-" in word:
        return all(len(part) < 4 or is_ordinary(part) for part in word.split("-"))
    stems = (
        word.removesuffix(ending) + tail
        for ending, tails in ENDINGS.items()
        if word.endswith(ending) and len(word) > len(ending) + 3
        for tail in tails
    )
    return word in known or (len(word) > 6 and word.removesuffix("s") in known) or not known.isdisjoint(stems)


def capitalise(word: str) -> str:
    """Return a name's word with its capitals, unless the transcript has already given it some."""
    if not word.islower() and not (word.isupper() and len(word) > 3):
        return word
    return re.sub(r"^Mc(\w)", lambda found: f"Mc{found[1].upper()}", word.title())
