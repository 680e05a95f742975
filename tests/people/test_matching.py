import pytest

from townvoice.people import Decision, Register, people_in
from townvoice.people.suggesting import Appearance, suggest

BEEKEEPER = "Good evening. I am a beekeeper with the Thistledown Grange. Please fix the road."


def groups(*speakers):
    keys = people_in([(str(at), name, label) for at, (name, label) in enumerate(speakers)])
    return [keys.index(key) for key in keys]


@pytest.mark.parametrize(
    ("speakers", "expected"),
    [
        ([("Odile Farthing", None), ("Dr. ODILE M. Farthing", None)], [0, 0]),
        ([("Renée O’Quill", None), ("Renee O'Quill Jr.", None)], [0, 0]),
        ([("Odile", None), ("Odile", None), (None, None), (None, None)], [0, 1, 2, 3]),
        ([(None, "S1"), ("Odile Farthing", "S1"), (None, "S2")], [0, 0, 2]),
        ([("Tobias Wren", "S1"), ("Odile", "S1"), (None, "S1")], [0, 1, 2]),
        ([(None, "Podium")] * 4, [0, 1, 2, 3]),
    ],
)
def test_who_is_one_person_by_default(speakers, expected):
    assert groups(*speakers) == expected


@pytest.mark.parametrize(
    ("one", "other", "text", "same_occasion", "expected"),
    [
        ("Odile Farthing", "Odeel Pharthing", "", False, "sound the same"),
        ("Tobias Wren", "Tobias Wrenn", "", True, "sound the same"),
        ("Tobias Wrenfield", "Tob Wrenfield", "", False, "alike"),
        ("Annabel Lark", "Anna Bell Lark", "", False, "sound the same"),
        ("Odile Farthing", "Odile Mossop", "", False, None),
        ("Odile Farthing", "Odile Mossop", BEEKEEPER, False, "“beekeeper”"),
        ("Odile Farthing", "Odile", BEEKEEPER, False, "“beekeeper”"),
        ("Odile Farthing", "Odile", "", False, None),
        ("Odile Farthing", "Gregor Farthing", BEEKEEPER, True, None),
        ("Odile Farthing", "Gregor Farthing", BEEKEEPER, False, None),
        ("Odile Farthing", "Tobias Wren", BEEKEEPER, False, None),
        ("山田 太郎", "佐藤 花子", "", False, None),
    ],
)
def test_suggestions(one, other, text, same_occasion, expected):
    found = suggest([Appearance("a", one, text, 1), Appearance("b", other, text, 1 if same_occasion else 2)])
    assert [expected in each.reason for each in found] == [True] if expected else not found


def test_any_decision_can_be_taken_out_of_the_log():
    first = Decision("same", ["a", "b"], "Odile Farthing", {"r1": "a", "r2": "b"})
    second = Decision("same", ["c", "a"], "Odile Pharthing", {"r1": "a", "r2": "b", "r3": "c"})
    both = Register([first, second])
    assert {both.person_of(*each) for each in second.remarks.items()} == {"c"}
    assert both.spelling("b") == "Odile Pharthing"
    assert [Register([second]).person_of(*each) for each in second.remarks.items()] == ["c", "b", "c"]


def test_a_decision_outlasts_a_new_hearing_of_the_name_but_not_a_typed_one():
    register = Register([Decision("same", ["a", "b"], "Odile Farthing", {"r2": "b"})])
    assert register.person_of("r2", "z") == "a"
    assert register.person_of("r2", "z", name_is_typed=True) == "z"


def test_people_stay_apart_through_later_merges():
    register = Register([Decision("apart", ["a", "b"]), Decision("same", ["c", "b"], "Tobias Wren")])
    assert register.are_apart("a", "c")
