import numpy as np
import pytest

from tests.remarks.factories import captions, meeting, period
from townvoice import TownVoiceError, extract, load_model
from townvoice.remarks.phrases import Phrases
from townvoice.remarks.words import split_words


def with_added(tmp_path, lines):
    path = tmp_path / "rules.psl"
    path.write_text(load_model().rules.text + lines, encoding="utf-8")
    return load_model().with_rules(path)


@pytest.mark.parametrize(
    ("listed", "text", "places"),
    [
        ("town moot", "The Town Moots begin", [1]),
        ("open/close the moot", "we close the moot, and open the moot", [1, 5]),
        ("ward 1", "from Ward 12", [1]),
        ("a b,\n    c d  # not e", "c d e", [0]),
        ("town moot", "town", []),
    ],
)
def test_phrases_are_found(listed, text, places):
    phrases, rest = Phrases.take_from(f"@Mine: {listed}\n")
    assert phrases.find(split_words(text))["Mine"].tolist() == places
    assert not rest.strip()


FORMS = pytest.mark.parametrize("form", [lambda source: source, captions], ids=["speakers", "captions"])


@FORMS
def test_a_towns_own_phrases_change_the_kind(tmp_path, form):
    moot = period(opening="The town moot is now in session.", closing="Thank you. The moot is over.")
    source = form(meeting(moot))
    model = with_added(tmp_path, "@HearingPhrase: town moot\n@HearingClosed: moot is over\n")
    assert {remark.kind for remark in extract(source)} == {"comment"}
    assert [remark.kind for remark in extract(source, model=model)] == ["hearing"] * 3


@FORMS
def test_a_users_own_rule_takes_part(tmp_path, form):
    model = with_added(tmp_path, '@Flooding: creek\n100: Flooding(U) -> RemarkType(U, "other") ^2\n')
    assert [remark.name for remark in extract(form(meeting()), model=model)] == ["Ines Varga", "Tom Okafor"]


@FORMS
def test_a_users_rule_can_speak_of_items(tmp_path, form):
    rule = '100: ItemType(I, "comment") & InItem(U, I) -> Section(U, "hearing") ^2\n'
    assert [each.kind for each in extract(form(meeting()), model=with_added(tmp_path, rule))] == [
        "hearing"
    ] * 3


@pytest.mark.parametrize(
    ("lines", "count"),
    [("@Call: step right up", 3), ('@Flooding: creek\n100: Flooding(U) -> RemarkType(U, "other") ^2', 2)],
)
def test_a_file_of_only_ones_own_lines_adds_to_the_rules(tmp_path, lines, count):
    (tmp_path / "mine.psl").write_text(lines)
    assert len(extract(meeting(), model=load_model().with_rules(str(tmp_path / "mine.psl")))) == count


def test_a_broken_rule_is_reported_with_its_line(tmp_path):
    line = load_model().rules.text.count("\n") + 1
    with pytest.raises(TownVoiceError, match=rf"rules\.psl, line {line}"):
        extract(meeting(), model=with_added(tmp_path, "1.0: First(U) -> -> ^2\n"))


def test_new_weights_leave_the_phrases_and_comments_alone():
    rules = load_model().rules
    changed = rules.with_weights(np.full(len(rules.program.weights), 0.25))
    assert set(changed.program.weights) == {0.25}
    assert changed.phrases == rules.phrases
    assert changed.with_weights(rules.program.weights).text == rules.text
