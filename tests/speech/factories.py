import io

import av
import numpy as np

from townvoice.speech.audio import RATE, Audio, decode, open_recording
from townvoice.speech.whisper import Word

# With its defaults, PyAV 19 takes minutes over silence as AAC, and 19.2 fails to finish it as stereo MP3.
CODEC_OPTIONS = {"aac": {"aac_coder": "fast"}, "mp3": {"b": "64000"}}


def ignore(*_):
    pass


def beeps(seconds, *spans, rate=RATE, pitch=440):
    samples = np.zeros(int(seconds * rate), np.float32)
    for start, end in spans:
        at = np.arange(int(start * rate), int(end * rate))
        samples[at] = 0.5 * np.sin(2 * np.pi * pitch * at / rate)
    return samples


def audio_of(samples):
    return Audio(io.BytesIO((samples * 32767).astype(np.int16).tobytes()))


def heard(path):
    with open_recording(path) as container:
        return decode(path, container, io.BytesIO(), ignore)


def write(path, samples, codec=None, rate=RATE, *, video=0, lost=(0, 0), muxer=None, encoder=None):
    """A media file: `samples` (None for no audio track) without the `lost` span, and `video` seconds."""
    with av.open(str(path), "w", options=muxer) as container:
        packets = []
        if video:
            picture = container.add_stream("mpeg4", rate=5, width=32, height=32)
            for _ in range(5 * video):
                packets += picture.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8)))
        if samples is not None:
            channels = np.atleast_2d(samples)
            layout = {1: "mono", 2: "stereo", 6: "5.1"}[len(channels)]
            codec = codec or container.default_audio_codec
            sound = container.add_stream(
                codec, rate=rate, layout=layout, options=encoder or CODEC_OPTIONS.get(codec)
            )
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(channels), "fltp", layout)
            frame.sample_rate, frame.pts = rate, 0
            encoded = [*sound.encode(frame), *sound.encode(None)]
            packets += [packet for packet in encoded if not lost[0] <= max(0, _time(packet)) < lost[1]]
        container.mux(sorted(packets, key=_time))
    return path


def _time(packet):
    return packet.pts * packet.time_base


def words(text, start=0.0, pace=0.3):
    return [
        Word(f" {word}", start + at * pace, start + (at + 1) * pace, 0.9)
        for at, word in enumerate(text.split())
    ]
