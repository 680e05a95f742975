import docx
import pytest

from tests.agenda.factories import CARRIED, KENNEL, POOL, council
from townvoice.agenda import Agenda, AgendaEntry, read_agenda, recap_meeting
from townvoice.errors import TownVoiceError

LISTED = """TOWN OF FABLE CREEK
Council agenda for June 9, at 6.30 p.m.

1. Call to order
2.
Public hearings
a) Permit for a dog kennel on Juniper Road. Staff recommend approval.
b) Resolution No. 26-04
   - Contract for a new roof on the Heron Park swimming pool, to be paid for from
   the capital reserve
3. Sale of the old fire engine
"""
ENTRIES = [
    ("1", "Call to order"),
    ("2", "Public hearings"),
    ("2a", "Permit for a dog kennel on Juniper Road"),
    (
        "2b",
        "Contract for a new roof on the Heron Park swimming pool, to be paid for from the capital reserve",
    ),
    ("3", "Sale of the old fire engine"),
]
AGENDA = Agenda(tuple(AgendaEntry(title, number) for number, title in ENTRIES))


def entries_in(path):
    return [(entry.number, entry.title) for entry in read_agenda(path).entries]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_text_agenda(tmp_path, encoding, newline):
    (tmp_path / "a.txt").write_text(LISTED, encoding=encoding, newline=newline)
    assert entries_in(tmp_path / "a.txt") == ENTRIES


def test_a_word_agenda_in_a_table(tmp_path):
    document = docx.Document()
    table = document.add_table(0, 2)
    for number, title in [("1", "Call to order"), ("2", "Kennel permit")]:
        cells = table.add_row().cells
        cells[0].text, cells[1].text = number, title
    document.save(tmp_path / "a.docx")
    assert entries_in(tmp_path / "a.docx") == [("1", "Call to order"), ("2", "Kennel permit")]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("- Pool roof\n- Kennel permit", [(None, "Pool roof"), (None, "Kennel permit")]),
        ("Item 1: Pool roof\nItem 2 - Kennel", [("1", "Pool roof"), ("2", "Kennel")]),
        (
            "I. Business\nA. Pool roof\nII. Adjourn",
            [("I", "Business"), ("A", "Pool roof"), ("II", "Adjourn")],
        ),
        ("4.1 Pool roof\nB-2 Kennel", [("4.1", "Pool roof"), ("B-2", "Kennel")]),
        ("## 1. Pool roof\n## 2. Kennel", [("1", "Pool roof"), ("2", "Kennel")]),
    ],
)
def test_ways_of_numbering(tmp_path, text, entries):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert entries_in(tmp_path / "a.txt") == entries


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1.\n2.\n", "no entries"), ("".join(f"{n % 99}. Matter {n:x}x\n" for n in range(2001)), "limit")],
    ids=str.__len__,
)
def test_an_agenda_that_cannot_be_used_is_refused(tmp_path, text, cause):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(TownVoiceError, match=rf"a\.txt.*{cause}"):
        read_agenda(tmp_path / "a.txt")


def test_real_agendas(shared_data):
    for name, least in [
        ("dublin-usd-ca_2024-09-24.agenda.pdf", 50),
        ("new-orleans-la_2023-06-08.agenda.docx", 100),
    ]:
        assert least < len(read_agenda(shared_data / "corpus/official" / name).entries) < 2 * least


def test_the_agendas_titles_and_numbers_win_though_items_are_out_of_order_or_skipped():
    meeting = recap_meeting(
        council(("business", POOL, CARRIED), ("business", KENNEL, CARRIED)), agenda=AGENDA
    )
    assert [(item.number, item.title) for item in meeting.items[1:3]] == [ENTRIES[3], ENTRIES[2]]


def test_an_item_that_is_not_listed_keeps_its_own_title():
    walk_on = "Item 9 is a late request to close Mill Bridge for the lantern festival."
    item = recap_meeting(council(("business", walk_on, CARRIED)), agenda=AGENDA).items[1]
    assert item.number == "9" and "Mill Bridge" in item.title


def test_a_matter_that_is_taken_up_again_resumes():
    again = "We return to the permit for the dog kennel on Juniper Road."
    meeting = council(("business", KENNEL), ("business", POOL, CARRIED), ("business", again, CARRIED))
    assert [item.resumes for item in recap_meeting(meeting, agenda=AGENDA).items] == [
        None,
        None,
        None,
        1,
        None,
    ]


def test_a_portals_times_win():
    meeting = council(("business", POOL, CARRIED, KENNEL, CARRIED))
    marks = [
        ("Call to order", 2.0),
        ("4. Pool roof", meeting.turns[1].start - 0.2),
        ("5 Kennel", meeting.turns[3].start),
    ]
    agenda = Agenda(
        tuple(AgendaEntry(title, start=start) for title, start in [*marks, ("After the end", 9000)])
    )
    items = recap_meeting(meeting, agenda=agenda).items
    assert [(item.number, item.title, item.start) for item in items] == [
        (None, "Call to order", 0), ("4", "Pool roof", marks[1][1]), ("5", "Kennel", marks[2][1]),
    ]  # fmt: skip
    assert [item.end for item in items[:-1]] == [item.start for item in items[1:]]
    assert items[1].outcome == "approved"


def test_an_entry_that_runs_on_for_pages_is_cut_short(tmp_path):
    (tmp_path / "a.txt").write_text("1. Pool\n2. Kennel\n" + "under Sec. x and\n" * 20_000, encoding="utf-8")
    entry = read_agenda(tmp_path / "a.txt").entries[1]
    assert entry.title.endswith("…") and len(f"{entry.title} {entry.text}".split()) <= 190
