"""Splitting text into words, which Japanese does not separate."""

import re
import threading
from typing import Any

from townvoice.errors import TownVoiceError
from townvoice.salience.pieces import pieces

SUDACHI_LIMIT = 1_000  # characters: 49,149 bytes must hold them even after Sudachi has normalised them
per_thread = threading.local()  # a Sudachi tokenizer cannot be shared


def needs_japanese_extra() -> TownVoiceError:
    return TownVoiceError("Japanese needs GiNZA. In TownVoice's folder, run: pip install '.[ja]'")


def sudachi() -> Any:
    if not hasattr(per_thread, "tokenizer"):
        try:
            from sudachipy import Dictionary, SplitMode

            per_thread.tokenizer = Dictionary().create(mode=SplitMode.A)
        except ImportError as error:
            raise needs_japanese_extra() from error
    return per_thread.tokenizer


def search_words(text: str, language: str) -> list[str]:
    """Return the words of a text, as written. Japanese comes in its shortest units."""
    if language != "ja":
        return re.findall(r"\w+", text)
    return [
        word.surface()
        for first, end in pieces(text, 0, len(text), SUDACHI_LIMIT, ("。", "\n", "、"))
        for word in sudachi().tokenize(text[first:end])
        if re.search(r"\w", word.surface())
    ]
