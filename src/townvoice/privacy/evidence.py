"""What the model knows of each possible address: its shape, the words around it and its other mentions."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from townvoice.names.transcript import Transcript
from townvoice.privacy import vocabulary as known
from townvoice.privacy.mentions import Mention, other_mentions
from townvoice.scorer import Column, Evidence

# Too few homes are labelled to learn each of these words alone.
KINDS = {
    "oneself": "i i'm i've my me we we're our",
    "naming": "name names name's",
    "greeting": "hello hi evening morning afternoon greetings thank thanks record",
    "living": """live lives lived living reside resides resided residing resident residents stay
        homeowner homeowners tenant tenants renter neighbor neighbors neighbour home house
        residence apartment""",
    "asking": "address addresses where",
    "letter": "letter letters email emails e-mail correspondence wrote writes written signed",
    "owning": "own owns owned owner owners bought purchased",
    "matter": """project development redevelopment proposal proposed site parcel parcels plan application
        permit variance zoning rezoning rezone demolition demolish sale annexation construction
        license licence hearing request appeal subdivision item case resolution ordinance
        amendment petition approve approval contract motion regarding about""",
    "place": """property properties building buildings lot located location center centre school church
        library park store shelter station hotel restaurant business company office facility
        club hall theater""",
    "nearness": "near behind beside opposite between around across adjacent next past front corner",
}
KIND_OF = {word: kind for kind, words in KINDS.items() for word in words.split()}
FAR = 30  # words
NOTHING = -15.0  # log odds beyond the meeting's ends
NOWHERE_ELSE = {
    "times said elsewhere": 0.0,
    "times officials say it": 0.0,
    "an official said it first": 0.0,
    "claimed elsewhere": 0.0,
    "topic elsewhere": 0.0,
    "private elsewhere": NOTHING,
    "discussed elsewhere": NOTHING,
}


def address_evidence(
    transcript: Transcript, tagged: NDArray[np.float64], mentions: Sequence[Mention]
) -> Evidence:
    """Describe each mention, in order. `tagged` is each word's chance of being part of a speaker's name."""
    shapes = Evidence.from_rows([_cues(transcript, each) for each in mentions], list(map(_shape, mentions)))
    if not mentions:
        return shapes
    measures = {**shapes.measures, **_around(transcript, tagged, mentions)}
    return Evidence(shapes.cues, measures | _elsewhere(mentions, measures))


def _shape(mention: Mention) -> dict[str, float]:
    address = mention.address
    return {
        "likeness": address.likeness,
        "long": address.is_long,
        "one or two": address.is_one_or_two,
        "year": address.is_year,
        "amount": address.is_amount,
        "counts": address.counts,
        "suffix": address.has_suffix,
        "flat": mention.is_flat,
        "claimed": mention.is_claimed,
        "may be claimed": mention.may_be_claimed,
        "looks like one": address.looks_like_one,
        "labelled": mention.is_labelled,
        "topic": mention.is_topic,
    } | _kinds_of_words(mention)


def _kinds_of_words(mention: Mention) -> dict[str, float]:
    """How many words back each kind of word was last heard."""
    back = dict.fromkeys(KINDS, FAR)
    for distance, word in reversed(list(enumerate(reversed(mention.before.split()), 1))):
        if word in KIND_OF:
            back[KIND_OF[word]] = distance
    following = {KIND_OF.get(word) for word in mention.after.split()[:5]}
    return {f"since {kind}": float(distance) for kind, distance in back.items()} | {
        f"then {kind}": kind in following for kind in ("oneself", "greeting", "matter", "place")
    }


def _cues(transcript: Transcript, mention: Mention) -> list[str]:
    first, end, cue = mention.words.start, mention.words.stop, transcript.cue_at
    last = "<label>" if cue(first - 1) in known.LABELS else cue(first - 1)
    near = [f"-1 {last}", f"-2 {cue(first - 2)}", f"-2 {cue(first - 2)} {last}", f"+1 {cue(end)}"]
    before = (f"before {word}" for word in transcript.cues[max(first - 10, 0) : first])
    after = (f"after {word}" for word in transcript.cues[end : end + 4])
    return list(dict.fromkeys([*near, f"+2 {cue(end)} {cue(end + 1)}", *before, *after]))


def _around(
    transcript: Transcript, tagged: NDArray[np.float64], mentions: Sequence[Mention]
) -> dict[str, Column]:
    firsts = np.array([mention.words.start for mention in mentions])
    lasts = np.array([mention.words[-1] for mention in mentions])
    scores, traits = transcript.scores, transcript.traits

    def highest(column: NDArray[np.floating], start: int, stop: int) -> Column:
        """Its highest value from `start` to `stop` words after each mention's first word."""
        padded = np.pad(column, (max(-start, 0), max(stop, 0)), constant_values=NOTHING)
        highest: Column = sliding_window_view(padded, stop - start)[firsts + max(start, 0)].max(axis=1)
        return highest

    is_street_word = np.array(
        [word.key in known.LIKELY_SUFFIXES for word in transcript.words], dtype=np.float32
    )
    measures = {
        "encoder private": scores["private"][firsts],
        "encoder private nearby": highest(scores["private"], 0, 3),
        "encoder discussed": highest(scores["discussed"], 0, 3),
        "encoder public": scores["public"][firsts],
        "encoder period": scores["period"][firsts],
        "name just before": highest(scores["name"], -4, 0),
        "name before": highest(scores["name"], -20, 0),
        "name after": highest(scores["name"], 2, 10),
        "remark start before": highest(scores["remark_start"], -30, 1),
        "speaker change before": highest(scores["speaker_change"], -12, 1),
        "given name before": highest(traits["given"] * (traits["everyday"] < 2), -4, 0),
        "street word after": highest(is_street_word, 1, 6),
        "tagged just before": highest(tagged, -3, 0),
        "tagged before": highest(tagged, -12, 0),
        "pause after": traits["pause"][lasts],
    }
    measures["rather private"] = measures["encoder private nearby"] - measures["encoder discussed"]
    for name in ("surname", "everyday", "capital", "pause"):
        measures[f"{name} before"] = highest(traits[name], -1, 0)
    return measures


def _elsewhere(mentions: Sequence[Mention], measures: Mapping[str, Column]) -> dict[str, Column]:
    """An address that is under discussion comes up again, and officials say it too."""
    is_official = (measures["encoder public"] < 0) & (measures["rather private"] < 2)
    rows = []
    for at, others in enumerate(other_mentions(mentions)):
        rows.append(NOWHERE_ELSE | {"rather private overall": measures["rather private"][at]})
        if others:
            rows[-1] = {
                "times said elsewhere": len(others),
                "times officials say it": is_official[others].sum(),
                "an official said it first": others[0] < at and is_official[others[0]],
                "claimed elsewhere": measures["claimed"][others].max(),
                "topic elsewhere": measures["topic"][others].max(),
                "private elsewhere": measures["encoder private nearby"][others].max(),
                "discussed elsewhere": measures["encoder discussed"][others].max(),
                "rather private overall": measures["rather private"][[at, *others]].mean(),
            }
    return dict(Evidence.from_rows([], rows).measures)
