"""The whole job on one meeting: turns, signals, joint inference, remarks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, pairwise

from townvoice import encoder, names, psl
from townvoice.errors import TownVoiceError, naming
from townvoice.meeting import Kind, Meeting, Segment, Turn
from townvoice.remarks import atoms, fine_tuned, genai
from townvoice.remarks.arrays import probability
from townvoice.remarks.assembly import assemble, group_turns
from townvoice.remarks.atoms import Observed
from townvoice.remarks.evidence import gather
from townvoice.remarks.inference import decide, observe
from townvoice.remarks.labelled import segments_of
from townvoice.remarks.model import Model, load_model
from townvoice.remarks.pieces import cut
from townvoice.remarks.pins import Pin, Pinned, kind_rows
from townvoice.remarks.setting import Setting
from townvoice.remarks.structure import Structure, find_structure
from townvoice.remarks.turns import as_given, cut_turns
from townvoice.remarks.words import WORD
from townvoice.spans import TimeSpan, merge

LANGUAGES = {"es": "Spanish", "fr": "French", "de": "German", "pt": "Portuguese", "ja": "Japanese"}
DRAFT_DOUBT = 0.15  # a draft's words are poor, so this much chance of a public turn is worth a second listen
DRAFT_MARGIN = 8.0  # seconds, to take in the chair's call
DRAFT_TRACE = 0.01  # so is this much chance of public speech, if it lasts
SHORTEST_TRACE = 5.0  # seconds


@lru_cache(maxsize=2)  # a meeting's turns are made first and labelled after, from the same structure
def structure_of(segments: tuple[Segment, ...], model: Model, encoder_version: str) -> Structure:
    return find_structure(segments, model)


def make_turns(meeting: Meeting, *, model: Model | None = None) -> Meeting:
    """Group the segments into turns or, where speakers are missing or unreliable, recover the turns."""
    model = model or load_model()
    if not (segments := segments_of(replace(meeting, turns=()))):
        return replace(meeting, turns=())
    if meeting.language != "en":
        return replace(meeting, turns=as_given(segments, cut(segments, model.rules.phrases)))
    return replace(meeting, turns=cut_turns(structure_of(segments, model, encoder.version())))


def infer(
    meeting: Meeting,
    model: Model,
    *,
    pins: Sequence[Pin] = (),
    sections: Sequence[Kind] = (),
    hearings: bool = True,
) -> tuple[Observed, psl.State]:
    """Return the signals for a meeting's turns, and the most probable state. `sections` are an LLM's."""
    setting = Setting.of(meeting.turns, structure_of(segments_of(meeting), model, encoder.version()))
    evidence = gather(meeting.turns, model.vocabulary, model.rules.phrases, (setting.public, setting.opening))
    pinned = Pinned.settle(pins, evidence.speaker)
    texts = [turn.text for turn in meeting.turns]
    observed = observe(
        evidence,
        setting,
        model.turns,
        pinned=pinned,
        genai=kind_rows(sections) if sections else None,
        encoder=fine_tuned.classify(model.encoder, texts) if model.encoder else None,
    )
    known = {"Section": pinned.section, "SpeakerRole": pinned.role, "RemarkType": pinned.kind}
    grounded = atoms.ground(
        model.rules.program if hearings else model.rules.two_class, [observed], hearings=hearings
    )
    return observed, psl.infer(grounded, pins=known if pins else None)


def find_remarks(
    meeting: Meeting, *, model: Model | None = None, pins: Sequence[Pin] = (), llm: str | None = None
) -> Meeting:
    """Return the meeting with its turns labelled and its remarks and items found. Given turns are kept."""
    if meeting.language != "en":
        language = LANGUAGES.get(meeting.language, "another language")
        raise TownVoiceError(
            f"{meeting.name}: this meeting is in {language}, and the model knows only English, so it "
            "cannot tell whether the public spoke. Use an English transcript of the meeting."
        )
    model = model or load_model()
    meeting = replace(meeting if meeting.turns else make_turns(meeting, model=model), model=model.version)
    if not any(WORD.search(turn.text) for turn in meeting.turns):
        return replace(meeting, remarks=(), items=())
    sections = genai_sections(meeting.name, meeting.turns, llm)
    observed, state = infer(meeting, model, pins=pins, sections=sections)
    turns = decide(meeting.turns, observed, state, [pin.turn for pin in pins if pin.field == "kind"])
    found = assemble(meeting.name, turns, group_turns(turns, observed.setting.stretch.tolist()))
    return names.name_speakers(replace(meeting, turns=turns, remarks=found, items=observed.setting.items))


def genai_sections(name: str, spoken: Sequence[Turn], llm: str | None) -> Sequence[Kind]:
    with naming(name):
        return genai.sections(spoken, llm) if llm else ()


def public_periods(meeting: Meeting, *, model: Model | None = None) -> list[TimeSpan]:
    """Return the seconds in which the public may be speaking, erring on the side of too many."""
    model = model or load_model()
    likely = [
        (max((turn.start or 0) - DRAFT_MARGIN, 0), (turn.end or math.inf) + DRAFT_MARGIN)
        for turn in find_remarks(meeting, model=model).turns
        if turn.kind != "other" or 1 - turn.confidence >= DRAFT_DOUBT
    ]
    if not (segments := segments_of(meeting)):
        return []
    # Misheard words can hide a remark from the rules, but it still leaves a trace in the network's odds.
    structure = structure_of(segments, model, encoder.version())
    times = pairwise([*structure.pieces.time.tolist(), segments[-1].end or math.inf])
    traces = merge(compress(times, probability(structure.odds["public"]) > DRAFT_TRACE))
    return merge([*likely, *((start, end) for start, end in traces if end - start >= SHORTEST_TRACE)])
