"""What people call a transcript's columns, the likeliest name first."""

import re

MINUTES = ("_min", "_mins", "_minutes")
UNITS = (
    "_s", "_sec", "_secs", "_seconds", "_in_seconds", "_ms", "_milliseconds", *MINUTES, "_h_mm_ss",
    "_hh_mm_ss", "_mm_ss", "_hms",
)  # fmt: skip


def _with_units(names: str) -> list[str]:
    return [spelling for name in names.split() for spelling in (name, *(name + unit for unit in UNITS))]


TEXT = (
    "text", "transcript", "utterance", "content", "sentence", "speech", "transcription", "caption",
    "subtitle", "dialogue", "dialog", "transcript_text", "utterance_text", "segment_text", "caption_text",
    "spoken_text", "statement", "message", "comment", "remarks", "word", "words", "line", "body",
)  # fmt: skip
START = _with_units(
    "start start_time starttime begin begin_time start_timestamp start_timecode start_offset time_start "
    "from in timestamp time_stamp timecode time offset onset seconds"
)
END = _with_units(
    "end end_time endtime stop stop_time end_timestamp end_timecode end_offset time_end to out finish"
)
DURATION = _with_units("duration dur length")
SPEAKER = (
    "speaker", "speaker_name", "speakername", "speaker_display_name", "speaker_label", "speaker_id",
    "speakerid", "speaker_index", "speaker_number", "speaker_tag", "speakers", "spk", "who", "person",
    "participant", "voice",
)  # fmt: skip
MEETING = ["meeting", "meeting_id", "meeting_name", "meeting_title", "video_id", "meeting_date", "name"]
DATE = ("date", "meeting_date", "date_of_meeting", "meeting_day", "session_date", "event_date", "day")
# A header that only holds one of the names, as "Start time (h:mm:ss.ms)" and "Council speaker" do.
LOOSE_START = re.compile(r"(?:^|_)(?:start|begin|in|time|timestamp|timecode|tc)(?:_|$)")
LOOSE_END = re.compile(r"(?:^|_)(?:end|stop|out)(?:_|$)")
LOOSE_SPEAKER = re.compile(r"(?!is_|has_|new_|same_|next_|prev)(?:\w+_)?speaker(?:_\w*name)?|character")
