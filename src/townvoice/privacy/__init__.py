"""A speaker's own street address, phone number and e-mail. An address under discussion is left alone."""

from townvoice.privacy.masks import (
    MASK,
    Masks,
    find_masks,
    mask,
    masks_version,
    private_spans,
    spans_by_turn,
    withhold,
)

__all__ = [
    "MASK",
    "Masks",
    "find_masks",
    "mask",
    "masks_version",
    "private_spans",
    "spans_by_turn",
    "withhold",
]
