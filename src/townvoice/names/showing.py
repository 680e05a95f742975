"""A name as the public may see it: never an everyday word, a slur or an obscenity."""

import re
from itertools import groupby

from townvoice.names.lexicon import Word
from townvoice.names.transcript import Transcript
from townvoice.names.vocabulary import PARTICLES, SUFFIXES, capitalise
from townvoice.words import OBSCENITY

# Some people do bear these names. A miscaption is likelier, and an editor can confirm the name.
OFFENSIVE = re.compile(
    rf"{OBSCENITY.pattern}|(?:jack|dumb|smart|fat)?(?:ass|arse)(?:es)?"
    r"|(?:anal|anus|bastard|beaner|blowjob|boner|boob|butt|chink|clit|cock|coon|crap|cum|dago|damn|darkie|dick|dike"
    r"|douche|douchebag|dyke|fag|fagg|fart|fuk|fuc|gook|gypsy|hitler|hoe|homo|honky|hooker|horny|jap|jew|jizz|kike|klan"
    r"|kraut|kunt|milf|moron|nazi|negro|nigg|niger|nipple|paki|pecker|pedo|penis|piss|poop|porn|porno|prick|pube|queer"
    r"|raghead|rape|raper|rapist|redskin|retard|sambo|scrotum|semen|sex|skank|slut|spaz|spic|spick|squaw|tit|titty"
    r"|towelhead|tranny|turd|twat|vagina|wank|wanker|wetback|wop"
    r"|cretin|dimwit|dumbbell|idiot|imbecile|jerk|liar|loser|pervert|scumbag|sucker"
    r"|cabr[oó]n|chinga\w*|coño|culo|joto|maric[oó]n|mierda|pendej[oa]|put[oa]|verga)s?"
)
WELL_KNOWN = 4.0  # a name's commonness: about the first thousand in the census


def shown_name(transcript: Transcript, words: range) -> str | None:
    """Return the longest run of these words that can be a name, capitalised, or None if there is none."""
    heard = transcript.words
    if any(OFFENSIVE.fullmatch(part) for at in words for part in re.split(r"[-']", heard[at].key)):
        return None
    runs = [list(run) for fits, run in groupby(words, lambda at: _can_be_name(heard[at])) if fits]
    kept = max(runs, key=len, default=[])
    while kept and (len(heard[kept[-1]].key) == 1 or (len(kept) > 1 and heard[kept[-1]].key in PARTICLES)):
        kept.pop()
    if not any(_shows_a_name(heard[at], alone=len(kept) == 1) for at in kept):
        return None
    spelt = [transcript.written[at][heard[at].first : heard[at].end] for at in kept]
    return " ".join(word if at and word in PARTICLES else capitalise(word) for at, word in enumerate(spelt))


def _can_be_name(word: Word) -> bool:
    traits = word.traits
    if word.key in PARTICLES | SUFFIXES or (traits.letters == 1 and word.key != "i"):
        return not traits.number
    if traits.never_name:  # but "Long" and "Church" are common surnames
        return bool(traits.capital and traits.surname > WELL_KNOWN)
    # A rare noun that the transcript capitalises, such as "Larkspur", may be a surname that the census lacks.
    is_rare_noun = traits.everyday == 1 and traits.capital and not word.key.endswith(("ed", "ing", "ly", "s"))
    return bool(not traits.number and (not traits.everyday or traits.given or traits.surname or is_rare_noun))


def _shows_a_name(word: Word, *, alone: bool) -> bool:
    """ "Hope Baker" is a name, but "Hope" alone and "Young Price" may be speech."""
    traits = word.traits
    if traits.letters < 2 or traits.never_name:
        return False
    if alone and traits.everyday:
        return traits.everyday < 2 and max(traits.given, traits.surname) > WELL_KNOWN
    return (
        not traits.everyday or traits.given > WELL_KNOWN - 1 or (traits.everyday < 2 and traits.surname > 0)
    )
