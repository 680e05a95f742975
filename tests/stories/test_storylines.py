import pytest

from tests.stories.talk import LOT, PLAN, STRAY
from townvoice.storylines.joining import Said, members_of
from townvoice.storylines.proposing import propose
from townvoice.storylines.terms import passage_with


def said(*texts, **fields):
    return [Said(text, text, **fields) for text in texts]


def test_each_matter_is_one_story_under_the_name_that_people_use():
    found = {each.name: set(each.members.remarks) for each in propose(said(*LOT, *PLAN, *STRAY))}
    assert found == {"Comprehensive plan": set(PLAN), "Library lot": set(LOT)}


def test_a_remark_may_be_in_two_stories():
    both = "Under the comprehensive plan and its zoning, the library lot would be a park."
    assert [both in each.members.remarks for each in propose(said(*LOT, *PLAN, *STRAY, both))] == [True, True]


@pytest.mark.parametrize(
    "remarks", [[], said(*STRAY), said("", "", ""), said(*LOT, *STRAY, person="a regular")]
)
def test_it_takes_three_people_and_one_matter(remarks):
    assert propose(remarks) == []


def test_what_is_kept_or_dismissed_is_not_proposed_again():
    assert propose(said(*LOT, *PLAN, *STRAY), known=LOT, dismissed=[set(PLAN)]) == []


@pytest.mark.parametrize(
    ("terms", "text", "joins"),
    [
        (["library lot"], "Save the Library-Lots!", True),
        (["St. Mary's pier"], "Mend St. Mary’s Pier.", True),
        (["library lot"], "The library [withheld] lot", False),
        (["library lot"], "The library lottery", False),
        (["incinerator"], "Jobs, rent and the incinerator", False),
        (["incinerator", "ash"], "The incinerator's ash", True),
    ],
)
def test_which_words_join_a_story(terms, text, joins):
    assert bool(members_of(terms, said(text)).remarks) is joins


def test_an_item_brings_its_remarks_unless_an_editor_says_otherwise():
    remarks = [*said(*LOT[:3], "Vote no.", item="4"), *said(LOT[3], *STRAY, item="5")]
    items = [Said("4", "Sale of land"), Said("5", "Budget"), Said("6", "Library lot survey")]
    found = members_of(["library lot"], remarks, items)
    assert (set(found.remarks), set(found.items)) == ({*LOT, "Vote no."}, {"4", "6"})
    found = members_of(
        ["library lot"],
        remarks,
        items,
        chosen_remarks={LOT[3]: False, STRAY[0]: True},
        chosen_items={"4": False},
    )
    assert set(found.remarks) == {*LOT[:3], STRAY[0]}


def test_a_long_sentence_is_quoted_around_the_term():
    quoted = passage_with(["library lot"], "Hello. " + "so " * 50 + "the library lots " + "and " * 50)
    assert "the library lots" in quoted and len(quoted.split()) < 40


@pytest.mark.parametrize(
    "turn_of_speech",
    [
        "My son is nine years old, and at nine years old he knows better.",
        "I teach the third grade, and the third grade is watching.",
        "You should protect what we protect, so protect it.",
        "I have a master's degree.",
        "Speaking in foreign language, speaking in foreign language.",
        "Creo que todos sabemos que ustedes dicen que sí.",
    ],
)
def test_what_people_say_in_passing_or_of_themselves_is_no_story(turn_of_speech):
    others = said(*(f"{turn_of_speech} {text}" for text in STRAY[:4]), *STRAY[4:])
    assert {each.name for each in propose([*said(*LOT, *PLAN), *others])} == {
        "Comprehensive plan",
        "Library lot",
    }


def test_a_one_word_name_is_filled_out_from_its_items_title():
    remarks = [
        Said(text, text.replace("library lot", "lodge").replace("Library Lot", "lodge"), "4") for text in LOT
    ]
    items = [Said("4", "Selling Moose Hollow Lodge")]
    assert "Moose Hollow Lodge" in [each.name for each in propose([*remarks, *said(*PLAN, *STRAY)], items)]
