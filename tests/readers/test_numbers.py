"""Numbers at the edge of a line: line numbers, counts of milliseconds, and a table's first cell."""

import csv
import io
import textwrap

import pytest

from townvoice import read_agenda

TURNS = [
    (5.5, 14.0, "MAYOR FENN", "Good evening, and welcome. Tonight we take up the plan for the old mill."),
    (15.25, 16.5, "CLERK", "All are present."),
    (18.0, 21.0, "MAYOR FENN", "Thank you. Who would like to speak first?"),
    (
        24.0,
        33.0,
        "ADA QUILL",
        "I would. The plan for the land by the river, at number 400 Mill Road, is too big.",
    ),
] * 6
TURNS = [
    (start + 40 * (at // 4), end + 40 * (at // 4), *rest) for at, (start, end, *rest) in enumerate(TURNS)
]
SAID = [(who, text) for _, _, who, text in TURNS]
WRAPPED = [line for who, text in SAID for line in textwrap.wrap(f"{who}: {text}", 34)]


def said(meeting):
    return [(segment.speaker, segment.text) for segment in meeting.segments]


def starts(meeting):
    return [segment.start for segment in meeting.segments]


@pytest.mark.parametrize(
    "layout", ["{number}{line}", "{line}{number}", "{number}. {line}", "{number} {line}"]
)
def test_line_numbers_go_even_where_they_touch_the_words(read, layout):
    assert any(line.startswith("400") for line in WRAPPED)
    lines = (layout.format(number=at % 25 + 1, line=line) for at, line in enumerate(WRAPPED))
    assert said(read("a.txt", "\n".join(lines))) == SAID


def test_a_missing_line_number_loses_no_words(read):
    lines = (f"{'' if at == 30 else at % 25 + 1} {line}" for at, line in enumerate(WRAPPED))
    assert said(read("a.txt", "\n".join(lines))) == SAID


def test_a_numbered_turn_keeps_the_lines_that_it_wraps_onto(read):
    turns = [
        (who, f"{text[:-1]} on {letter * 3}.")
        for letter, (who, text) in zip("abcdefghijkl", SAID, strict=False)
    ]
    lines = (textwrap.fill(f"{at} {who}: {text}", 50) for at, (who, text) in enumerate(turns, 1))
    assert said(read("a.txt", "\n".join(lines))) == turns


def test_an_agendas_numbers_are_not_line_numbers(tmp_path):
    file = tmp_path / "agenda.txt"
    file.write_text("\n".join(f"{number}. The matter of Lot {number}" for number in range(1, 12)))
    assert [entry.number for entry in read_agenda(file).entries] == [str(number) for number in range(1, 12)]


@pytest.mark.parametrize(
    "layout",
    [
        "[{ms}] {who}: {text}",
        "{ms} {who}: {text}",
        "[{ms}ms - {end}ms] {who}: {text}",
        "{ms} --> {end}\n{who}: {text}\n",
        "{who} ({ms} ms)\n{text}\n",
        "{ms}\t{end}\t{who}: {text}",
        "{seconds} {who}: {text}",
        "[00:{minute:02}:{second:02}:{thousandths:03}] {who}: {text}",
        "00:{minute:02}:{second:02},{thousandths:03} {who}: {text}",
    ],
)
def test_milliseconds_in_plain_text(read, layout):
    def line(start, end, who, text):
        ms = int(start * 1000)
        clock = {"minute": ms // 60_000, "second": ms // 1000 % 60, "thousandths": ms % 1000}
        return layout.format(ms=ms, end=int(end * 1000), seconds=start, who=who, text=text, **clock)

    meeting = read("a.txt", "\n".join(line(*turn) for turn in TURNS))
    assert (said(meeting), starts(meeting)) == (SAID, [turn[0] for turn in TURNS])


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("title", [[], [["Fable Creek", "", "", ""], ["Exported", "2031-03-04"]]])
@pytest.mark.parametrize(("delimiter", "point"), [",.", ";,", "\t."])
def test_a_table_with_no_header(read, name, title, delimiter, point):
    rows = [[str(time).replace(".", point) for time in (start, end)] + rest for start, end, *rest in TURNS]
    csv.writer(table := io.StringIO(), delimiter=delimiter).writerows([*title, *rows])
    meeting = read(name, table.getvalue())
    assert (said(meeting), starts(meeting)) == (SAID, [turn[0] for turn in TURNS])


def test_speakers_and_words_alone_are_a_table_but_sentences_with_commas_are_not(read):
    csv.writer(table := io.StringIO()).writerows(SAID)
    assert said(read("a.txt", table.getvalue())) == SAID
    sentences = [f"Well, we take up the plan for the {place}." for place in ("mill", "park", "school")]
    assert said(read("b.txt", "\n".join(sentences))) == [(None, sentence) for sentence in sentences]
