"""A quote holds what was said, whole, and nothing else that the file's maker put there."""

import re
import textwrap

import pytest

from tests.readers.factories import (
    SPEECH,
    as_json,
    clock,
    pdf,
    records,
    rows,
    table,
    texts,
    voices,
    vtt,
    workbook,
)
from tests.readers.test_captions import SRT
from tests.readers.test_layouts import STARTS, TURNS, starts, written
from townvoice.errors import TownVoiceError

TOKENS = [" I", "'m", " Ada", " Mc", "Qu", "ill", ",", " of", " Mill", " Street", "."]
PHRASES = [" I'm Ada Mc", "Quill", ", of Mill", " Street", " and so on", " and so forth", " again."]
CUT_INTO_TOKENS = {
    "a.vtt": lambda pieces: vtt(*pieces),
    "a.csv": lambda pieces: (
        "start,end,text\n" + "".join(f'{n},{n + 1},"{p}"\n' for n, p in enumerate(pieces))
    ),
    "a.json": lambda pieces: as_json({"transcription": [{"text": piece} for piece in pieces]}),
    "a.txt": lambda pieces: "".join(f"[{clock(n)} --> {clock(n + 1)}]  {p}\n" for n, p in enumerate(pieces)),
}


@pytest.mark.parametrize("pieces", [TOKENS, PHRASES])
@pytest.mark.parametrize("name", CUT_INTO_TOKENS)
def test_tokens_are_joined_into_words(read, name, pieces):
    assert " ".join(texts(read(name, CUT_INTO_TOKENS[name](pieces)))) == "".join(pieces).strip()


@pytest.mark.parametrize("quote", ['\\"', '""', '"'])
@pytest.mark.parametrize("header", ["start,end,text\n", ""])
def test_any_way_of_writing_a_quote_in_a_cell(read, header, quote):
    content = f'{header}0, 3000, "It says {quote}slow, children,{quote} in red."\n3000, 4000, "Thank you."\n'
    assert rows(read("a.csv", content)) == [
        (0, 3, None, 'It says "slow, children," in red.'),
        (3, 4, None, "Thank you."),
    ]


WITHOUT_HEADER = {
    "a.csv": lambda: table("").lstrip(),
    "a.tsv": lambda: table("", "\t", clock).lstrip(),
    "numbered.csv": lambda: "".join(
        f"{at};{line}\n" for at, line in enumerate(table("", ";").split("\n")[1:-1])
    ),
    "a.xlsx": lambda: workbook(Talk=SPEECH),
    "a.json": lambda: as_json(SPEECH),
}


@pytest.mark.parametrize("name", WITHOUT_HEADER)
def test_a_table_without_a_header(read, name):
    assert rows(read(name, WITHOUT_HEADER[name]())) == SPEECH


def google(tagged):
    words = [
        {"word": word, "startTime": f"{start}s", "endTime": f"{end}s"}
        | ({"speakerTag": who} if tagged else {})
        for start, end, who, text in SPEECH
        for word in text.split()
    ]
    return {"alternatives": [{"words": words} | ({} if tagged else {"transcript": "ignored"})]}


def rev(start, end, who, text):
    parts = re.findall(r"[\w’]+|\W", text)
    return {
        "speaker": who,
        "elements": [{"value": p} | ({"ts": start, "end_ts": end} if p[0].isalpha() else {}) for p in parts],
    }


JSON = {
    "granicus": [[{"type": "meta", "start": "0", "title": "Call to order"}, *records()]],
    "google": {"response": {"results": [google(tagged=False), google(tagged=True)]}},
    "rev": {"monologues": [rev(*turn) for turn in SPEECH]},
    "azure": {
        "recognizedPhrases": [
            {"offset": f"PT{a}S", "duration": f"PT{b - a}S", "speaker": who, "nBest": [{"display": text}]}
            for a, b, who, text in SPEECH
        ]
    },
    "turns": {"meeting": {"title": "Council"}, "turns": records()},
    "an unknown key": {"what_was_said": records()},
    "turns and words": {"words": [{"text": "x"}] * 9, "speakerTurns": records()},
    "beside an agenda": {"Exchanges": records(), "agenda": [{"text": "Roll call"}]},
    "in a list of one": [{"title": "Council", "turns": records()}],
    "two deep": {"version": 2, "meeting": {"title": "Council", "lines": records()}},
}


@pytest.mark.parametrize("document", JSON.values(), ids=JSON)
def test_json_of_other_shapes_is_named_for_its_file(read, document):
    meeting = read("a.json", as_json(document))
    assert (meeting.name, rows(meeting)) == ("a", SPEECH)


CAPTIONS = {
    "line ends written twice": SRT.replace("\n", "\r\r\n"),
    "double spaced": SRT.replace("\n", "\n\n"),
    "form feeds": SRT.replace(" --> ", "\f-->\f"),
    "machine translated": SRT.replace("00:", "00: ").replace("-->", "->"),
    "saved again by Excel": SRT.encode().decode("cp1252"),
    "a stray byte": SRT.encode().replace("’".encode(), b"\x92"),
    "stamps in the words": SRT.replace("crossing,", "crossing,[00:01:07]").replace(
        "take", "take [4 SECOND PAUSE]"
    ),
    "a gap after an apostrophe": SRT.replace("’", "’ "),
}


@pytest.mark.parametrize("content", CAPTIONS.values(), ids=CAPTIONS)
def test_captions_as_they_are_saved(read, content):
    assert rows(read("a.srt", content)) == SPEECH


@pytest.mark.parametrize("name", ["Nguyễn Văn An", "Łukasz", "Åse", "Zoë"])
def test_a_stray_byte_spoils_no_name(read, name):
    content = f"I am {name}.\n".encode() + "The café".encode("cp1252")
    assert texts(read("a.txt", content)) == [f"I am {name}.", "The café"]


def test_a_change_of_font_in_a_pdf_opens_no_gap_in_a_word(read):
    opening = "We all know that the street by the school is not safe, and so we need an"
    content = pdf([f"{opening} of) ' /F1 9 Tf [-190 (fi)] TJ /F1 10 Tf (cer) Tj [-600 (there.)] TJ ("])
    assert texts(read("a.pdf", content)) == [f"{opening} officer there."]


def test_a_pause_note_that_runs_over_two_cues(read):
    assert texts(read("a.vtt", vtt("we begin [4", "SECOND PAUSE] with the roll"))) == [
        "we begin",
        "with the roll",
    ]


def test_times_that_cannot_be_read_are_not_taken_for_speech(read):
    with pytest.raises(TownVoiceError, match=r"00:01:O5.* cannot be read"):
        read("a.srt", SRT.replace("00:01:05", "00:01:O5"))


@pytest.mark.parametrize(
    "layout",
    [
        "### {hms}\n\n**{who}:** {text}\n\n",
        "## **{hms}** {{#{hms}}}\n\n**{who}:** {text}\n\n",
        "- [{hms}](https://example.org/?t=1) **{who}:** {text}\n",
        "\\[{hms}\\] {who}: {text}\n\n",
        "**{hms}**\n\n**{who}**: {text}\n\n---\n\n",
        "{hms} {who}: {text} ",
        "`{hms}` {who}: {text}\n\n",
        "### {who} ({hms})\n{text}\n\n",
        "[{hms}] {who}: {text}[{until}]\n\n",
    ],
)
def test_stamps_in_markdown(read, layout):
    assert starts(read("a.md", written(layout))) == STARTS


@pytest.mark.parametrize("layout", ["{WHO}: {text} ", "{who}: {text} "])
def test_a_label_in_the_middle_of_a_line_changes_the_speaker(read, layout):
    assert [(who.title(), text) for who, text in voices(read("a.txt", written(layout)))] == TURNS


@pytest.mark.parametrize("ending", ["Please fix it.", "Please fix it "])
def test_a_label_in_capitals_may_run_straight_on(read, ending):
    content = written("{WHO}: {text}\n").replace("Please fix it.\n", ending)
    assert [who.title() for who, _ in voices(read("a.txt", content))] == [who for who, _ in TURNS]


def test_a_number_that_opens_a_page_is_speech(read):
    content = f"ADA QUILL: I have counted\n{BLOCK}\n37 near misses.\nCHAIR: Thank you."
    assert texts(read("a.txt", content)) == ["I have counted 37 near misses.", "Thank you."]


def test_a_colon_in_speech_does_not(read):
    aside = "Dear Council: Please act. Mill Street: Unsafe. ADU: That is a small home."
    content = written("{who}: {text}\n").replace("Please fix it.", aside)
    assert voices(read("a.txt", content))[1][1].endswith(aside)


BLOCK = "\n".join(map(str, range(1, 26)))
MARGINS = {
    "a block above": lambda lines: f"{BLOCK}\n" + "\n".join(lines),
    "a block with the page's number": lambda lines: f"{BLOCK}7\n" + "\n".join(lines),
    "a spaced block below": lambda lines: "\n".join(lines) + "\n" + BLOCK.replace("\n", "\n\n") + "\n12",
    "on one line": lambda lines: BLOCK.replace("\n", " ") + " " + "\n".join(lines),
    "each above its line": lambda lines: "\n".join(f"{at}\n{line}" for at, line in enumerate(lines, 1)),
    "glued to the first line": lambda lines: BLOCK + "\n".join(lines),
    "on the right": lambda lines: "\n".join(f"{line}   {at}" for at, line in enumerate(lines, 1)),
}


@pytest.mark.parametrize("page", MARGINS.values(), ids=MARGINS)
def test_a_stenographers_line_numbers_are_not_speech(read, page):
    lines = [line for who, text in TURNS for line in textwrap.wrap(f"{who}: {text}", 30)]
    assert (
        voices(read("a.txt", "\n".join(page(lines[at : at + 9]) for at in range(0, len(lines), 9)))) == TURNS
    )


MINUTES = """Fable Creek Planning Board
Present: Fenn, Oakum, Vexley
The chair called the meeting to order at 7:02 p.m. Ada Quill spoke against the permit and asked for a study.
Motion: Oakum moved to approve, and Vexley seconded. The motion carried.
"""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", MINUTES, "written minutes"),
        ("a.vtt", vtt("[MUSIC]"), "no speech"),
        ("a.vtt", vtt("(upbeat music)", "[BLANK_AUDIO]", "Thank you.", "♪ la la ♪"), "no speech"),
        ("a.csv", "start,text\n0,Music\n30,*applause*\n", "no speech"),
    ],
)
def test_a_file_without_anyones_own_words_is_refused(read, name, content, cause):
    with pytest.raises(TownVoiceError, match=cause):
        read(name, content)
