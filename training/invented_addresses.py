"""Invented addresses, as recognisers write them, put into real speech so that the encoder hears many more.

The corpus has a few hundred addresses, but thousands of places where a speaker might have given one.
"""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from townvoice.encoder.columns import POSITIONS
from townvoice.names.lexicon import lexicon
from townvoice.names.vocabulary import WORDS_FILE
from townvoice.privacy.vocabulary import NUMBERS
from townvoice.spans import true_runs

SWAPPED = 0.6  # of the real addresses
AFTER_OWN_NAME, AFTER_CALL = 0.3, 0.03  # the chance that a phrase is put after a name
IN_A_REMARK, ELSEWHERE = 0.12, 0.04  # the chance that a passage gets one more sentence
GARBLED = 0.3  # of the house numbers, and of the streets
COLUMN_OF = {"home": "private", "phone": "private", "email": "private", "flat": "private",
             "topic": "discussed", "name": "name"}  # fmt: skip
WORD_FOR = {value: word for word, value in NUMBERS.items() if value} | {0: "oh"}
MISHEARD = {
    "one": "won once when", "two": "to to to too do", "three": "through free tree", "four": "for for or",
    "five": "by fine", "six": "sick sex", "eight": "ate wait a", "nine": "night not", "ten": "then tend",
    "oh": "or or o all zero zero of", "thirty": "dirty", "forty": "party", "twenty": "plenty",
}  # fmt: skip
SUFFIXES = ("Street", "Street", "Road", "Avenue", "Avenue", "Drive", "Lane", "Court", "Way", "Place",
            "Boulevard", "Circle", "Terrace", "Crescent", "Trail", "St.", *[""] * 8)  # fmt: skip


@cache
def phrases() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _stock() -> dict[str, list[str]]:
    known = lexicon()
    return {
        "given": list(known.given)[:1500],
        "surname": list(known.surnames)[:20_000],
        "everyday": WORDS_FILE.read_text(encoding="utf-8").split(),
    }


def _any(kind: str, random: Random) -> str:
    return random.choice(_stock()[kind])


def _in_words(digits: str, random: Random) -> str:
    """Digit by digit, or in pairs as in "twelve forty", and perhaps misheard."""
    words = [WORD_FOR[int(digit)] for digit in digits]
    if random.random() < 0.5:
        words = []
        for pair in filter(None, (digits[:-2][-2:], digits[-2:])):
            value = int(pair)
            parts = [value] if value <= 20 or not value % 10 else [value - value % 10, value % 10]
            words += ["oh"] * (len(pair) == 2 and 0 < value < 10) + [WORD_FOR[part] for part in parts]
    share = random.choice((0, 0.3, 0.7))
    return " ".join(
        random.choice(MISHEARD[word].split()) if word in MISHEARD and random.random() < share else word
        for word in words
    )


def any_address(random: Random) -> str:
    digits = str(random.randrange(1, 10 ** random.choice((1, 2, 2, 3, 3, 3, 4, 4, 4, 5))))
    if random.random() < GARBLED:
        split = f"{digits[:-2]}{random.choice('  :.,')}{digits[-2:]}".lstrip(" :.,")
        last_in_words = f"{digits[:-1]} {_in_words(digits[-1], random)}"
        digits = random.choice([_in_words(digits, random)] * 4 + [split, last_in_words])
    street = random.choice([_any("surname", random)] * 4 + [_any("everyday", random)] * 2).title()
    street = f"{random.randrange(4, 99)}th" if random.random() < 0.1 else street
    direction = random.choice(("North", "South", "East", "West", "Northeast", "Southwest", *[""] * 18))
    parts = [direction, street, random.choice(SUFFIXES)]
    if random.random() < GARBLED:
        parts[random.randrange(1, 3)] = _any("everyday", random)
        parts = [part.lower() for part in parts]
    flat = f", {any_flat(random)}" if random.random() < 0.07 else ""
    return " ".join(f"{digits} {' '.join(parts)}".split()) + flat


def any_flat(random: Random) -> str:
    kind = random.choice(("apartment", "apartment", "unit", "number", "Department", "flat", "lot"))
    return f"{kind} {random.randrange(1, random.choice((12, 900)))}{random.choice(('', '', 'B', ' C'))}"


def any_phone(random: Random) -> str:
    groups = [str(random.randrange(2 * 10**size, 10 ** (size + 1))) for size in (2, 2, 3)]
    spoken = " ".join(WORD_FOR[int(digit)] for digit in "".join(groups))
    return random.choice(["-".join(groups), " ".join(groups), "".join(groups)[1:], spoken])


FILLERS = {
    "home": any_address,
    "topic": any_address,
    "other": any_address,
    "flat": any_flat,
    "phone": any_phone,
    "email": lambda random: (
        f"{_any('given', random)}{random.choice(('.', ' ', ' dot '))}{_any('surname', random)}"
        + random.choice(
            ("@gmail.com", " at gmail.com", " at yahoo dot com", f" at {_any('everyday', random)}")
        )
    ),
    "name": lambda random: f"{_any('given', random)} {_any('surname', random)}".title(),
    "town": lambda random: _any("surname", random).title() + random.choice(("", "ville", " Creek")),
    "count": lambda random: str(random.randrange(3, random.choice((10, 60, 400)))),
    "year": lambda random: str(random.randrange(1965, 2026)),
}
FILLERS["person"] = FILLERS["name"]


def filled(phrase: str, row: np.ndarray, random: Random) -> tuple[list[str], np.ndarray]:
    """Return a phrase's words with its slots filled, and their answers. The rest are copied from `row`."""
    words: list[str] = []
    columns: list[str | None] = []
    for piece in phrase.split():
        slot = re.fullmatch(r"\{(\w+)\}(\W*)", piece)
        said = (FILLERS[slot[1]](random) + slot[2]).split() if slot else [piece]
        words += said
        columns += [slot and COLUMN_OF.get(slot[1])] * len(said)
    answers = np.tile(row, (len(words), 1))
    for column in ("name", "private", "discussed"):
        answers[:, POSITIONS[column]] = [own == column for own in columns]
    for column in ("sentence_start", "speaker_change", "remark_start", "remark_end", "point"):
        answers[:, POSITIONS[column]] = -1  # not known
    return words, answers


def _edits(words: Sequence[str], answers: np.ndarray, random: Random) -> list[tuple[int, int, str]]:
    """Each edit is the first word to replace, the word after the last, and the phrase to put there."""
    has = {column: answers[:, position] == 1 for column, position in POSITIONS.items()}
    edits = [
        (first, end, f"{{{slot}}}" + re.search(r"\W*$", words[end - 1])[0])
        for slot in ("home", "topic")
        for first, end in true_runs(has[COLUMN_OF[slot]]).tolist()
        if random.random() < SWAPPED and not re.search(r"@|\d{3}-?\d{4}| at ", " ".join(words[first:end]))
    ]
    for first, end in true_runs(has["name"]).tolist():
        is_own = has["public"][first]
        if random.random() < (AFTER_OWN_NAME if is_own else AFTER_CALL) and not has["private"][first:].any():
            edits.append((end, end, random.choice(phrases()["after_name" if is_own else "after_call"])))
    at = random.randrange(1, len(words))
    at += int(has["sentence_start"][at : at + 30].argmax())
    chance, kind = (IN_A_REMARK, "statements") if has["public"][at - 1] else (ELSEWHERE, "officials")
    if random.random() < chance and not any(has[column][at] for column in COLUMN_OF.values()):
        edits.append((at, at, random.choice(phrases()[kind])))
    return edits


def with_invented_addresses(
    words: Sequence[str], answers: np.ndarray, random: Random
) -> tuple[list[str], np.ndarray]:
    """Return a passage and its answers, with some addresses swapped for invented ones and some more put in.

    `answers` has a row for each word and a column for each of the encoder's questions.
    """
    words, limit = list(words), len(words) + 1
    if len(words) < 2:
        return words, answers
    is_punctuated = sum(word[-1] in ".?" for word in words) > len(words) / 60
    for first, end, phrase in sorted(_edits(words, answers, random), reverse=True):
        if end < limit:  # of two edits that overlap, only the later is made
            said, rows = filled(phrase, answers[first if end > first else first - 1], random)
            if first == end and said[0].islower():
                words[first - 1] = words[first - 1].rstrip(".,") or words[first - 1]
            words[first:end] = said if is_punctuated else [word.rstrip(".,?") or word for word in said]
            answers, limit = np.concatenate([answers[:first], rows, answers[end:]]), first
    return words, answers
