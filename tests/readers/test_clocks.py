"""One clock, spelt in ways that only the pace of the words can tell apart."""

import pytest

from tests.readers.factories import as_json, clock, rows, vtt, workbook
from townvoice import readers

STARTS = [0, 20, 45, 70, 93, 110, 130, 155, 177]


def said(number, words=40):
    return (
        " ".join(f"point{number}x{at}"[:8] + "abcdefghij"[at // 10] for at in range(words - 12))
        + " of the and"
    )


LAYOUTS = {
    "csv": ("a.csv", lambda times: "start,text\n" + "".join(f"{t},{said(n)}\n" for n, t in enumerate(times))),
    "json": ("a.json", lambda times: as_json([{"start": t, "text": said(n)} for n, t in enumerate(times)])),
    "text": ("a.txt", lambda times: "".join(f"[{t}] Ada: {said(n)}\n" for n, t in enumerate(times))),
    "typed": ("a.txt", lambda times: "".join(f"{t} Ada: {said(n)}\n" for n, t in enumerate(times))),
    "headed": ("a.txt", lambda times: "".join(f"Ada Quill {t}\n{said(n)}\n\n" for n, t in enumerate(times))),
}
SPELLINGS = {
    "1.33 for 1:33": lambda t: f"{t // 60}.{t % 60:02}",
    "0.01.33": lambda t: clock(t)[1:8].replace(":", "."),
    "past one o'clock": lambda t: clock((t + 13 * 3600 - 100 - 3600) % 43_200 + 3600)[:8],
    "past midnight": lambda t: clock((t - 100) % 86_400)[:8],
}


def starts(meeting):
    return [start for start, *_ in rows(meeting)]


@pytest.mark.parametrize("spelling", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize(("name", "layout"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_format_reads_a_clock_alike(read, name, layout, spelling):
    assert starts(read(name, layout(map(spelling, STARTS)))) == STARTS


def test_captions_on_a_wall_clock_pass_one_o_clock(read):
    cues = (12 * 3600 + 3598, 12 * 3600 + 3599, "Good morning."), (3601, 3603, "Good afternoon.")
    assert starts(read("a.vtt", vtt(*cues))) == [0, 3]


@pytest.mark.parametrize("unit", [1, 60, 3600, 86_400, 1e-3, 1e-6, 1e-7])
def test_a_number_is_in_the_unit_that_fits_the_speech(read, unit):
    content = workbook(Talk=[("Start", "Text"), *((t / unit, said(n)) for n, t in enumerate(STARTS))])
    assert starts(read("a.xlsx", content)) == pytest.approx(STARTS, abs=0.01)


@pytest.mark.parametrize("spelling", ["19:0{}", "7:0{}", "7:0{} PM", "19.0{}", "12:5{}"])
@pytest.mark.parametrize(("name", "layout"), LAYOUTS.values(), ids=LAYOUTS)
def test_rows_stamped_with_one_minute_follow_each_other_within_it(read, name, layout, spelling):
    found = rows(read(name, layout(spelling.format(t // 60) for t in STARTS)))
    assert [start // 60 for start, *_ in found] == [t // 60 for t in STARTS]
    assert all(15 < end - start < 30 for start, end, *_ in found)


def test_a_clock_that_leaves_no_time_for_the_words_is_dropped_with_a_notice(read, caplog):
    meeting = read("a.vtt", vtt(*((at / 1000, at / 1000 + 0.001, said(at)) for at in range(9))))
    assert set(starts(meeting)) == {None}
    assert "no room for its words" in caplog.text


def test_timecodes_that_count_past_thirty_have_more_frames(read):
    content = "start,end,text\n00:00:01:30,00:00:02:54,Good evening.\n"
    assert rows(read("a.csv", content))[0][:2] == (1.5, 2.9)


@pytest.mark.parametrize(
    ("rate", "start"),
    [
        ('frameRate="60"', 1.2),
        ('frameRate="24"', 1.5),
        ('frameRate="24" frameRateMultiplier="1000 1001"', 1.5),
    ],
)
def test_ttml_counts_frames_at_its_own_rate(read, rate, start):
    content = f'<tt {rate}><body><p begin="00:00:01:12" end="00:00:03:00">Good evening.</p></body></tt>'
    assert starts(read("a.ttml", content)) == pytest.approx([start], abs=0.002)


@pytest.mark.parametrize(
    ("header", "cells", "names"),
    [
        ("date,start", ["2031-03-04,1", "2031-03-04,4", "2031-03-11,1"], ["2031-03-04", "2031-03-11"]),
        ("Date,start", ["47911,1", ",4", "47918,1"], ["2031-03-04", "2031-03-11"]),
        ("meeting,date", ["Council,3/4/31", "Council,3/18/31"], ["Council 3/4/31", "Council 3/18/31"]),
        ("timestamp", ["2031-03-04 19:00:00", "2031-03-11 19:00:00"], ["2031-03-04", "2031-03-11"]),
        ("date,time", ["2031-03-04,23:59:58", "2031-03-05,00:00:01"], ["a"]),
        ("timestamp", ["2031-03-04T23:59:58Z", "2031-03-05T00:00:01Z"], ["a"]),
    ],
)
def test_each_day_of_a_table_is_a_meeting_unless_it_only_passes_midnight(saved, header, cells, names):
    path = saved("a.csv", f"{header},text\n" + "".join(f"{cell},Good evening.\n" for cell in cells))
    assert [meeting.name for meeting in readers.read_all(path)] == names


def test_a_serial_date_in_any_table_is_a_date(saved):
    path = saved("a.csv", "input,date,code\n47911.vtt,47911,47911\n")
    assert readers.read_rows(path, ["input"]) == [
        {"input": "47911.vtt", "date": "2031-03-04", "code": "47911"}
    ]
