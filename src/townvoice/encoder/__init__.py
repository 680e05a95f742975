"""One small language model that reads a meeting's running text, for remarks, items, names and masks alike."""

from townvoice.encoder.columns import COLUMNS
from townvoice.encoder.scoring import Encoder, WordScores, score_words, using, version

__all__ = ["COLUMNS", "Encoder", "WordScores", "score_words", "using", "version"]
