"""Sections, roles and remark types, inferred together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from townvoice import psl
from townvoice.meeting import KINDS, ROLES, Turn
from townvoice.remarks import signals
from townvoice.remarks.arrays import Floats, probability
from townvoice.remarks.atoms import Observed
from townvoice.remarks.chain import section_chances
from townvoice.remarks.evidence import Evidence
from townvoice.remarks.pins import Pinned
from townvoice.remarks.setting import Setting, by_kind
from townvoice.remarks.signals import TurnModel

MOST_DOUBT = 0.55  # a missed remark costs a reporter a little more than a false one
GENAI_SAY = 0.35  # its chain learnt to trust GPT-4; a weaker model must not overrule what is plain
CERTAIN = 9.0  # log odds


def observe(
    evidence: Evidence,
    setting: Setting,
    model: TurnModel,
    *,
    pinned: Pinned | None = None,
    genai: Floats | None = None,
    encoder: Floats | None = None,
    held_out: tuple[Floats, Floats] | None = None,
) -> Observed:
    """Ask the bundled signals. A person's corrections go in here too, so that the sections follow them."""
    scores, public = held_out or signals.public_odds(evidence, model)
    allowed = setting.section_prior(own_kinds=model.own_kinds)
    if pinned:
        public = np.where(pinned.public == 1, CERTAIN, public)
        allowed = np.where(np.isnan(pinned.section), allowed, pinned.section)
    section = section_chances(signals.chain_features(evidence, scores, public), model.chain, allowed)
    if genai is not None:
        advised = section_chances(
            signals.chain_features(evidence, scores, public, genai), model.genai_chain, allowed
        )
        section += GENAI_SAY * (advised - section)
    # The chain holds the structure's sense of a hearing as a town's training has amended it. If the rules
    # also heard the structure's own, that would outvote what the town taught.
    setting = replace(setting, hearing=section[:, 2] / np.maximum(section[:, 1:].sum(axis=1), 1e-9))
    voice, hearing = probability(public), probability(scores[:, -1])
    if pinned:
        # Only now: that one speaker is staff is no reason to doubt the period, and lose its other remarks.
        voice = np.where(pinned.public == 0, 0, voice)
        setting = replace(setting, public=np.where(np.isnan(pinned.public), setting.public, pinned.public))
    return Observed(evidence, setting, voice, by_kind(voice, hearing), section, genai, encoder)


def decide(
    turns: Sequence[Turn], observed: Observed, state: psl.State, certain: Sequence[int] = ()
) -> tuple[Turn, ...]:
    """The turns with their most probable section, role and kind. Only a person's word is `certain`."""
    remark_type, sections, roles = state["RemarkType"], state["Section"], state["SpeakerRole"]
    # Doubt over which kind of period it is must not lose a remark, so the kinds count together first.
    public = remark_type[:, 0] < MOST_DOUBT
    kinds = np.where(public, remark_type[:, 1:].argmax(axis=1) + 1, 0)
    confidence = np.minimum(remark_type[np.arange(len(kinds)), kinds], 0.999)
    confidence[list(certain)] = 1
    section = np.where(public, kinds, sections.argmax(axis=1))
    role = np.where(public, 1, roles.argmax(axis=1)[observed.evidence.speaker])
    return tuple(
        replace(
            turn,
            section=KINDS[section[at]],
            role=ROLES[role[at]],
            kind=KINDS[kinds[at]],
            confidence=round(float(confidence[at]), 3),
        )
        for at, turn in enumerate(turns)
    )
