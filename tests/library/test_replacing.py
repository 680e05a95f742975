import datetime

import pytest
from typer.testing import CliRunner

from tests.accounts.people import person
from tests.library.factories import DAY, LINES, ODILE, TOBIAS, remark_at, span_of, stored, write_transcript
from townvoice.cli import app
from townvoice.debate import passages, posting
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, labelling, upkeep
from townvoice.library.adding import add
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting
from townvoice.library.published import View

OTHER_NIGHT = [
    *LINES[:3],
    ("SPEAKER_01", "I want to talk about the dog park and its broken gate. " * 9),
    LINES[-1],
]


def misheard(*changes):
    lines = LINES
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        lines = [(who, said.replace(old, new)) for who, said in lines]
    return lines


def entry(tmp_path, lines, **details):
    return Entry(write_transcript(tmp_path / "second.csv", lines), "Fable Creek, ZZ", **details)


@pytest.mark.parametrize(
    ("lines", "details", "state"),
    [
        (misheard("Wren", "Renn"), {}, "known"),
        (misheard(" the ", " a ", "Farthing", "Farding"), {"date": DAY}, "known"),
        (misheard("Wren", "Renn"), {"separate": True}, "added"),
        (
            misheard("Wren", "Renn"),
            {"date": datetime.date(2026, 4, 1)},
            "added",
        ),  # it is short enough to recur
        (OTHER_NIGHT, {}, "added"),
    ],
)
def test_another_transcript_is_not_another_meeting(library, tmp_path, lines, details, state):
    meeting = stored()
    [outcome] = add([entry(tmp_path, lines, **details)])
    assert (outcome.state, f"--replace {meeting.key}" in outcome.message) == (state, state == "known")


def test_fixes_labels_posts_and_ids_are_carried_over(library, tmp_path):
    meeting = stored()
    corrections.fix_words(meeting, ODILE, "Ahem. " + LINES[ODILE][1].replace("my son", "my daughter"))
    corrections.redact(meeting, span_of(meeting, "Barnaby Thistlewood"))
    corrections.split(meeting, *span_of(meeting, "Revenue from")[:2])
    labelling.save_labels(meeting, "ann", *zip(*meeting.turns.values_list("section", "role"), strict=True))
    corrections.set_name(remark_at(meeting, "crosswalk"), "Odile F")
    corrections.withhold(remark_at(meeting, "marmalade"))
    view, id = View(meeting), remark_at(meeting, "crosswalk").id
    about = passages.passage_at(view, next(one for one in view.sentences if "race past" in one.text))
    posting.write(person("wren"), about, "evidence", "They do.")

    better = misheard("Thistlewood", "Whistle Good", "my son", "my sun", "race", "speed", "Wren", "Renn")
    better = [("Chair", "Testing, one, two. Is this thing on?"), *better]
    assert upkeep.replace_transcript(meeting, entry(tmp_path, better)) == []
    [remark] = meeting.remarks.all()
    assert (remark.id, remark.name, meeting.withheld_count) == (id, "Odile F", 1)
    assert remark.text.startswith("Ahem. Good evening") and "my daughter was" in remark.text
    assert "neighbour [withheld] saw" in remark.text
    assert meeting.turns.filter(original__startswith="Revenue from").exists()
    assert labelling.labels_of(meeting, "ann")["role"][remark.turns[0]] == "public"
    about = type(about).objects.get()
    passages.refresh([about])
    assert about.text.startswith("Drivers speed past")
    corrections.undo(meeting.corrections.first())
    assert "my sun was" in meeting.remarks.get().text


def test_a_correction_that_the_new_transcript_already_has_is_not_made_twice(library, tmp_path):
    meeting = stored()
    corrections.fix_words(meeting, TOBIAS, LINES[TOBIAS][1].replace("is empty", "is still quite empty"))
    assert (
        upkeep.replace_transcript(meeting, entry(tmp_path, misheard("is empty", "is still quite empty")))
        == []
    )
    assert "factory is still quite empty and" in remark_at(meeting, "marmalade").text


def test_the_wrong_file_replaces_nothing(library, tmp_path):
    meeting = stored()
    with pytest.raises(TownVoiceError, match="not the words of"):
        upkeep.replace_transcript(meeting, entry(tmp_path, OTHER_NIGHT[3:4]))
    assert meeting.remarks.count() == 2


def test_the_command_lists_what_could_not_be_placed(library, tmp_path):
    meeting = stored()
    corrections.withhold(remark_at(meeting, "marmalade"))
    file = write_transcript(tmp_path / "short.csv", LINES[:TOBIAS] + LINES[TOBIAS + 1 :])
    said = " ".join(CliRunner().invoke(app, ["add", str(file), "--replace", meeting.key]).stderr.split())
    assert "Withhold: “Hello, my name is Tobias" in said and "nothing of the meeting is published" in said
    assert {turn.text for turn in Meeting.objects.get().turns.all()} == {"[withheld]"}
