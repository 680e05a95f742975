"""Which of a recording's audio tracks has the meeting on it."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from townvoice.errors import TownVoiceError
from townvoice.progress import Progress
from townvoice.spans import length, merge
from townvoice.speech.audio import Audio, audio_tracks, decode, open_recording
from townvoice.speech.journal import Journal, work_folder
from townvoice.speech.networks import Embedder, Segmenter
from townvoice.speech.speakers import diarize
from townvoice.speech.voices import Talk

ENOUGH_SPEECH = 0.3  # of a track's length; with that much, the other tracks are not tried
log = logging.getLogger(__name__)


@contextmanager
def spoken_track(
    path: Path, segmenter: Segmenter, embedder: Embedder | None, journal: Journal, progress: Progress
) -> Iterator[tuple[Audio, list[Talk]]]:
    """Give the sound and the talks of the track that a player plays, unless another has far more speech.

    Broadcast and screen recorders often leave the first track silent, or put only music on it.
    """
    with open_recording(path) as container:
        tracks = audio_tracks(container)
    best: tuple[int, Audio, list[Talk]] | None = None
    most, failure = -1.0, None
    with ExitStack() as scratch_files:
        for track in tracks:
            scratch = scratch_files.enter_context(tempfile.TemporaryFile(dir=work_folder()))
            try:
                with open_recording(path) as container:
                    audio = decode(path, container, scratch, progress, track)
            except TownVoiceError as error:
                failure = failure or error
                continue
            journal.track = track
            talks = diarize(audio, segmenter, embedder, journal, progress)
            if (spoken := length(merge(talk[:2] for talk in talks))) > 1.5 * most:
                best, most = (track, audio, talks), spoken
            else:
                scratch.close()
            if spoken >= ENOUGH_SPEECH * audio.duration:
                break
        if best is None:
            assert failure
            raise failure
        journal.track, audio, talks = best
        if journal.track != tracks[0]:
            log.warning(
                f"{path}: the speech is on audio track {journal.track + 1}, so that one is transcribed."
            )
        yield audio, talks
