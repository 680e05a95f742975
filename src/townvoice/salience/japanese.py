"""Japanese sentences and their terms, by GiNZA. Particles give the grammatical function."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from spacy.language import Language
from spacy.tokens import Span, Token

from townvoice.progress import tracked
from townvoice.salience.loading import load_pipeline
from townvoice.salience.pieces import pieces
from townvoice.salience.search import needs_japanese_extra
from townvoice.salience.spelling import plain
from townvoice.salience.tables import Cue, Mention, Trait
from townvoice.salience.wordlists import wordlist

LONGEST = 300  # characters in a sentence, and so far under the 49,149 bytes that Sudachi takes
SENTENCE = re.compile(r"[^。！？!?\n]*(?:[。！？!?]+[」』）)〕]*|\n|$)")
PARTICLES = {
    "は": Trait.TOPIC,
    "も": Trait.TOPIC,
    "って": Trait.TOPIC,
    "が": Trait.SUBJECT,
    "を": Trait.OBJECT,
    "の": Trait.POSSESSOR,
    **dict.fromkeys(("に", "で", "へ", "と", "から", "まで", "より"), Trait.OBLIQUE),
    **dict.fromkeys(("だ", "です", "である", "。"), Trait.PREDICATE),
}
DEMONSTRATIVES = ("この", "その", "あの")
CUE_PATTERNS = {
    Cue.QUESTION: re.compile(r"[?？]|(か|かしら|かな)。?$"),
    Cue.SINGULAR_PRONOUN: re.compile("[こそあ]れ(?!ら)"),
    Cue.PLURAL_PRONOUN: re.compile("[こそ]れら"),
    Cue.PERSONAL_PRONOUN: re.compile("彼"),
    Cue.REQUEST: re.compile(r"ください|下さい|ちょうだい|願い|くれる|もらえ|[てで][ねよ]?。?$"),
}
SUFFIX = "接尾辞-名詞的-(一般|サ変可能)"
PART_OF_A_TERM = re.compile(f"名詞-(普通名詞-(?!副詞可能|助数詞)|固有名詞)|接頭辞|{SUFFIX}")


@cache
def pipeline() -> Language:
    try:
        return load_pipeline(
            "ja_ginza", exclude=["ner", "morphologizer", "compound_splitter", "bunsetu_recognizer"]
        )
    except (OSError, ImportError) as error:
        raise needs_japanese_extra() from error


def sentences(texts: Sequence[str], syntax: bool = True) -> Iterator[tuple[int, int, Span]]:
    """Yield each sentence as (its text's number, its offset there, the sentence).

    The slow dependency parse is run only with `syntax`, since terms do not need it.
    """
    nlp = pipeline()
    spans = [
        (number, first, text[first:end])
        for number, text in enumerate(texts)
        for match in SENTENCE.finditer(text)
        for first, end in pieces(text, *match.span(), LONGEST, ("、", "，", "　", " "))
    ]
    docs = map(nlp.make_doc, (text for *_, text in spans))
    parsed = tracked("Finding the terms", nlp.pipe(docs, batch_size=64) if syntax else docs, len(spans))
    for (number, offset, _), doc in zip(spans, parsed, strict=True):
        yield number, offset, doc[:]


def function(following: Sequence[str]) -> int:
    """Return a noun's grammatical function from the next two words, which may both be particles (には)."""
    first = PARTICLES.get(following[0], 0) if following else Trait.PREDICATE
    return first | (PARTICLES.get(following[1], 0) & Trait.TOPIC if first and len(following) > 1 else 0)


def text_cues(text: str) -> int:
    return sum(cue for cue, pattern in CUE_PATTERNS.items() if pattern.search(text))


def cues(sentence: Span) -> int:
    has_verb = any(word.tag_.startswith("動詞") for word in sentence)
    return text_cues(sentence.text) | (0 if has_verb else Cue.NO_VERB)


def is_noun(word: Token) -> bool:
    return word.tag_.startswith("名詞") and word.text not in wordlist("not_nouns") and word.text[0].isalpha()


def mentions(sentence: Span, offset: int) -> list[Mention]:
    """Return a mention for every noun, and for every run of nouns and affixes, such as 子育て支援."""
    found = []
    doc = sentence.doc
    for wanted, words in groupby(sentence, key=lambda word: bool(PART_OF_A_TERM.match(word.tag_))):
        run = list(words)
        nouns = [word for word in run if is_noun(word)]
        if not wanted or not nouns:
            continue
        first, last = run[0], run[-1]
        after = doc[last.i + 1 : last.i + 3]
        # 検討します is a verb, though Sudachi tags 検討 as a noun.
        if (
            len(after)
            and after[0].lemma_ in ("する", "いたす", "できる", "申し上げる")
            and "サ変" in last.tag_
        ):
            continue
        role = function([word.text for word in after])
        role |= Trait.DEMONSTRATIVE if first.i and doc[first.i - 1].text in DEMONSTRATIVES else 0
        for word in nouns:
            traits = (role if word.i == last.i else Trait.MODIFIER) | (
                Trait.PROPER if "固有" in word.tag_ else 0
            )
            found.append(Mention(plain(word.text), offset + word.idx, offset + word.idx + len(word), traits))
        whole = doc[first.i : last.i + 1]
        if len(run) > 1 and all(word.text[0].isalpha() for word in run):
            found.append(
                Mention(
                    plain(whole.text),
                    offset + whole.start_char,
                    offset + whole.end_char,
                    role | Trait.COMPOUND,
                )
            )
    return found


def names(sentence: Span) -> Sequence[str]:
    return [plain(word.text) for word in sentence if "人名" in word.tag_]
