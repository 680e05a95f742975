"""Whisper on windows of up to 30 s: their words, with times from its attention."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from townvoice.errors import TownVoiceError
from townvoice.speech.audio import RATE, Samples
from townvoice.speech.convert import whisper_folder
from townvoice.speech.devices import load_whisper
from townvoice.speech.halving import Encoded
from townvoice.speech.options import Options

CONTEXT = 30  # seconds, as Whisper was trained
FRAMES = 100  # a second
SHORTEST_ALIGNED = 0.4  # seconds
# The bytes of the models that hear about as well with half the encoder's states: `base` and `small`.
# `tiny` hears a little worse, and larger ones have not been measured.
HALVED_SIZES = range(60_000_000, 300_000_000)
QUIETEST = 0.25  # a window with a lower peak is turned up to this
LONGEST_PROMPT = 200  # tokens; Whisper has 448 in all, and a window's words may need half


class Word(NamedTuple):
    text: str  # with the space before it, if it has one, and the punctuation after it
    start: float
    end: float
    probability: float


class Whisper:
    """One loaded model. For a `draft`, speed counts for more than the last few errors."""

    def __init__(self, name: str, options: Options, *, draft: bool = False) -> None:
        folder = whisper_folder(name)
        self.name = str(folder.resolve())
        self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._prompt = self._names_prompt(options.vocabulary)
        self._model = load_whisper(str(folder), options)
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._kept: dict[bytes, Encoded] = {}  # encoded to detect the language, and wanted again
        size = (folder / "model.bin").stat().st_size
        self._halves = size in HALVED_SIZES or (draft and size < HALVED_SIZES.start)
        # The decoder holds about half the model's size again for every whole window of a batch.
        self.batch = int(np.clip((3e9 if self._halves else 1e9) // size, 1, 12))

    def _names_prompt(self, names: Sequence[str]) -> list[int]:
        if not names:
            return []
        tokens = self._vocabulary.encode(f" {', '.join(names)}.", add_special_tokens=False).ids
        if len(tokens) > LONGEST_PROMPT:
            raise TownVoiceError(
                f"The vocabulary is too long for Whisper: {len(tokens)} tokens, where {LONGEST_PROMPT} fit. "
                f"Keep the {len(names) * LONGEST_PROMPT // len(tokens)} or so names that matter most."
            )
        return self._vocabulary.encode("<|startofprev|>", add_special_tokens=False).ids + tokens

    def claim_buffers(self) -> None:
        """Run the encoder once. CTranslate2 caches the buffers that come first, and it needs them most."""
        self._encode(np.zeros(RATE, np.float32), CONTEXT)

    def check_language(self, typed: str) -> str:
        """Return the code that was meant, such as `en` for `EN` or `en-US`, if the model knows it."""
        code = typed.strip().lower().replace("_", "-").split("-")[0]
        known = self._model.is_multilingual and self._vocabulary.token_to_id(f"<|{code}|>") and len(code) <= 3
        if code != "en" and not known:
            raise TownVoiceError(
                f"This Whisper model knows no language {typed!r}. Give a code such as en, es or ja, "
                "and for a language other than English a model whose name does not end in .en."
            )
        return code

    def detect_language(self, windows: Sequence[Samples]) -> str:
        """Return the code of the language that is likeliest over all the windows."""
        if not self._model.is_multilingual:
            return "en"
        votes: dict[str, float] = {}
        for window in windows:
            encoded = self._kept[window.tobytes()] = self._encode(window, CONTEXT)
            chances = self._model.detect_language(_stacked([encoded]))[0]
            for token, probability in chances:
                votes[token] = votes.get(token, 0.0) + probability
        return max(votes, key=votes.__getitem__).strip("<|>")

    def __call__(
        self, windows: Sequence[Samples], language: str, beam: int, context: int
    ) -> list[list[Word]]:
        """Return each window's words. It is padded to `context` seconds, which decides what it costs."""
        tokenizer = Tokenizer(self._vocabulary, self._model.is_multilingual, "transcribe", language)
        # One at a time: a batch is no faster, and multiplies the memory for attention.
        encoded = [self._encode(window, context) for window in windows]
        # With timestamps: asked for none, greedy decoding drops whole sentences.
        results = self._model.generate(
            _stacked(encoded),
            [self._prompt + tokenizer.sot_sequence] * len(windows),
            beam_size=beam,
            return_scores=True,
            return_no_speech_prob=True,
            suppress_tokens=[-1, *tokenizer.non_speech_tokens],
        )
        texts = [
            []
            if result.no_speech_prob > 0.6 and result.scores[0] < -1
            else [token for token in result.sequences_ids[0] if token < tokenizer.eot]
            for result in results
        ]
        return [
            self._timed(tokenizer, text, one, len(window) / RATE) if text else []
            for text, one, window in zip(texts, encoded, windows, strict=True)
        ]

    def _timed(self, tokenizer: Any, tokens: list[int], encoded: Encoded, seconds: float) -> list[Word]:
        """Return the words of one window's tokens. In a batch, this would need far more memory."""
        # CTranslate2 counts in the frames of the spectrogram, of which it expects two for each state.
        frames = 2 * encoded.positions_before(max(SHORTEST_ALIGNED, seconds))
        (aligned,) = self._model.align(
            _stacked([encoded]), tokenizer.sot_sequence, [tokens], frames, median_filter_width=3
        )
        return _words(tokenizer, tokens, aligned, encoded) if aligned.alignments else []

    def _encode(self, window: Samples, context: int) -> Encoded:
        if context == CONTEXT and (kept := self._kept.pop(window.tobytes(), None)) is not None:
            return kept
        louder = window * max(1.0, QUIETEST / (float(np.abs(window).max()) + 1e-4))
        padded = np.pad(louder, (0, context * RATE - len(window)))
        features = np.ascontiguousarray(self._features(padded)[None, :, : context * FRAMES])
        states = np.array(self._model.encode(ctranslate2.StorageView.from_array(features), to_cpu=True))
        encoded = Encoded.whole(states[0].astype(np.float32, copy=False))  # a GPU gives float16
        return encoded.halved() if self._halves else encoded


def _stacked(windows: Sequence[Encoded]) -> Any:
    return ctranslate2.StorageView.from_array(np.stack([window.states for window in windows]))


def _words(tokenizer: Any, tokens: list[int], aligned: Any, encoded: Encoded) -> list[Word]:
    """Join tokens into words, timed by the path that `align` found through the encoder's states."""
    token_at, position_at = np.array(aligned.alignments).T
    steps = np.searchsorted(token_at, np.arange(len(tokens) + 1)).clip(max=len(token_at) - 1)
    begins = encoded.times[position_at[steps].clip(min=0)]
    words: list[Word] = []
    first = 0
    spaced = tokenizer.language_code not in ("ja", "zh", "yue", "th", "lo", "my")
    for text, parts in zip(*tokenizer.split_tokens_on_unicode(tokens), strict=True):
        after = first + len(parts)
        probability = float(np.mean(aligned.text_token_probs[first:after]))
        word = Word(text, float(begins[first]), float(begins[after]), probability)
        if words and not any(map(str.isalnum, text)) and not text.startswith(" "):
            words[-1] = words[-1]._replace(text=words[-1].text + text)  # punctuation takes no time
        elif words and spaced and not text.startswith(" "):
            words[-1] = words[-1]._replace(text=words[-1].text + text, end=word.end)
        else:
            words.append(word)
        first = after
    return words
