"""Tell which language a transcript is in, from its script and its commonest words."""

import re
from collections import Counter

COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "en": "the and to of that you we is it for this have are with be was not but they on my your so will "
        "thank what there our would all here yes please at can in a i",
        "es": "el la de que y en los las del por para con una es se no lo su al como pero más gracias un a",
        "fr": "le la les de des et que est un une du en pour dans qui pas vous nous je au ce il on à merci",
        "de": "der die das und ist nicht ich wir sie zu den mit von ein eine auf für auch es dass in",
        "pt": "o a de que e do da em um uma para com não os as no na por é mais se dos obrigado",
        "it": "il di che e la per un una non è in con del della sono le si ma questo anche grazie a",
        "nl": "de het een en van dat is niet ik we op te voor met zijn er ook maar in",
        "sv": "och att det som är på för med har inte jag vi av till den ett en i",
        "pl": "nie się w na że jest z do to i jak ale czy dla tak po",
        "tr": "ve bir bu için de da ile çok olarak var ama ben biz değil",
        "id": "yang dan di ini itu dengan untuk tidak dari kita saya akan ada",
        "tl": "ang ng sa na mga ay ko po natin ito hindi para at",
        "vi": "và của là có không tôi các được cho những này một chúng",
        "cy": "y yn i a mae ar o bod ac yr ni wedi ei hyn",
        "mi": "te ki o me nga ngā ka kia ko e i mō tēnā koutou",
    }.items()
}
SCRIPTS = {
    "ja": "\u3040-\u30ff",
    "zh": "\u4e00-\u9fff",
    "ko": "\uac00-\ud7af",
    "ru": "\u0400-\u04ff",
    "el": "\u0370-\u03ff",
    "he": "\u0590-\u05ff",
    "ar": "\u0600-\u06ff",
    "hi": "\u0900-\u097f",
    "th": "\u0e00-\u0e7f",
}
UNDETERMINED = "und"
SAMPLE = 24_000  # characters, in pieces from all through the text
PIECES = 60
WORD = re.compile(r"[^\W\d_]+")
NOT_LATIN = re.compile(r"[^\x00-\u036f\u1e00-\u1eff]")
READABLE = re.compile(r"\W{0,3}(?:[^\W_]{1,24}(?:[-'’.,:/&][^\W_]{1,24}){0,4})\W{0,4}")


def _sample(text: str) -> str:
    step = len(text) // PIECES
    return (
        text
        if len(text) <= SAMPLE
        else " ".join(text[at : at + SAMPLE // PIECES] for at in range(0, len(text), step))
    )


def detect_language(text: str) -> str:
    """Return the ISO 639-1 code of the language that most of `text` is in, or "und" if it is not known."""
    sample = _sample(text).lower()
    words = Counter(WORD.findall(sample))
    letters = sum(len(word) * count for word, count in words.items())
    if sum(len(word) * count for word, count in words.items() if NOT_LATIN.search(word)) > letters * 0.4:
        counts = {language: len(re.findall(f"[{span}]", sample)) for language, span in SCRIPTS.items()}
        language = "ja" if counts["ja"] > counts["zh"] / 10 else max(counts, key=counts.__getitem__)
        return language if counts[language] > letters / 20 else UNDETERMINED
    hits = {language: sum(words[word] for word in common) for language, common in COMMON_WORDS.items()}
    language = max(hits, key=hits.__getitem__)
    if words.total() < 40:  # too few to rule English out by absence
        return language if hits[language] >= hits["en"] + 2 else "en"
    # About a third of speech is such common words. A roll call or an agenda has far fewer, but is still
    # English.
    known = hits[language] >= words.total() * (0.12 if language == "en" else 0.18)
    return language if known or (language == "en" and hits["en"] and len(words) < 60) else UNDETERMINED


def is_garbled(text: str) -> bool:
    """Whether most of `text` is the noise of a broken caption encoder."""
    tokens = _sample(text).split()
    noise = sum(len(token) for token in tokens if token.isascii() and not READABLE.fullmatch(token))
    noise += sum(token.count("\ufffd") for token in tokens)
    return noise > sum(map(len, tokens)) / 2
