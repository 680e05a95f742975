"""Short fictional exchanges with labelled addresses, made from `home_examples.toml`."""

import re
import tomllib
from pathlib import Path
from random import Random

from townvoice.names.lexicon import lexicon
from townvoice.privacy.vocabulary import NUMBERS
from training.marked import Marked, held_out_transcript

TIMES_EACH = 8
PLACES = 6  # the examples are dealt out among as many made-up places
STREET_WORDS = (
    "garden",
    "harvest",
    "mill",
    "orchard",
    "spring",
    "valley",
    "summit",
    "church",
    "lake",
    "hunters",
)
SUFFIXES = ("Street", "Road", "Avenue", "Drive", "Lane", "Court", "Way", "Place", "", "", "")
DIGIT_WORDS = {str(value): word for word, value in NUMBERS.items() if 0 < value < 10} | {"0": "oh"}
MISHEARD = {"two": "to", "four": "for"}


def any_name(random: Random) -> str:
    """A common given name and surname from the census, paired at random."""
    known = lexicon()
    return f"{random.choice(list(known.given)[:1500])} {random.choice(list(known.surnames)[:8000])}".title()


def any_address(random: Random) -> str:
    digits = str(random.randrange(3, 10 ** random.choice((2, 3, 3, 4, 4))))
    spoken = [DIGIT_WORDS[digit] for digit in digits]
    misheard = [spoken[0], *(MISHEARD.get(word, word) for word in spoken[1:])]
    split = digits if len(digits) < 3 else f"{digits[:-2]}{random.choice(' :')}{digits[-2:]}"
    number = random.choice([digits] * 5 + [" ".join(spoken), " ".join(misheard), split])
    street = random.choice([random.choice(STREET_WORDS), any_name(random).split()[-1]]).title()
    direction = random.choice(("North", "West", *[""] * 8))
    return " ".join(filter(None, [number, direction, street, random.choice(SUFFIXES)]))


def filled(script: str, place: str, random: Random) -> Marked:
    fillers = {
        "home": any_address,
        "topic": any_address,
        "name": any_name,
        "town": lambda _: random.choice(("Larkfield", "Fable Creek", "Mythbury")),
        "count": lambda _: str(random.randrange(3, random.choice((10, 60, 400)))),
        "year": lambda _: str(random.randrange(1965, 2026)),
    }
    words: list[str] = []
    labels: dict[str, list[range]] = {kind: [] for kind in fillers}
    for piece in script.split():
        if slot := re.fullmatch(r"\{(\w+)\}(\W*)", piece):
            said = (fillers[slot[1]](random) + slot[2]).split()
            labels[slot[1]].append(range(len(words), len(words) + len(said)))
            words += said
        else:
            words.append(piece)
    text = " ".join(words)
    if random.random() < 0.3:  # as automatic captions have it
        text = re.sub(r"[.,?:](?= |$)", "", text.lower())
    return Marked(place, held_out_transcript(place, text), [], labels["home"], labels["topic"])


def home_examples() -> list[Marked]:
    random = Random(0)
    lines = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    layouts = {
        "openings": ("calls", "", "speech"),
        "statements": ("speech", "speech", "", "speech"),
        "officials": ("",),
    }
    scripts = [
        " ".join(random.choice(lines[part]) if part else line for part in layout)
        for kind, layout in layouts.items()
        for line in lines[kind] * TIMES_EACH
    ]
    return [filled(script, f"example-{number % PLACES}", random) for number, script in enumerate(scripts)]
