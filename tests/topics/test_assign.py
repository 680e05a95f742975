import numpy as np
import pytest

from tests.mock_llm import mock_llm
from tests.topics.factories import SAID, remark
from townvoice import embeddings
from townvoice.errors import TownVoiceError
from townvoice.topics import Taxonomy, Topic, assign_topics, choose_topics, load_taxonomy
from townvoice.topics.model import MODEL_FILE

DEFAULT = load_taxonomy()
ADDED = (
    Topic("Data centers", keywords=("data center", "server farm")),
    Topic("Bike lanes", keywords=("cycle track",)),
)
DATA_CENTER = "The proposed data center will use millions of gallons of water. Please deny the rezoning."


def topic_of(text, taxonomy=None):
    return assign_topics([remark(text)], taxonomy=taxonomy)[0].topic


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        *SAID.items(),
        ("Housing", SAID["Housing"].upper().replace(".", "")),
        ("Immigration", "Immigrant families fear deportation. Please make us a sanctuary city."),
        ("Transportation and Mobility", "Please put a traffic light at that corner."),
        ("Utilities", "Our tap water comes out brown."),
        ("Arts and Culture", "Our quartet has nowhere left in town to rehearse or perform."),
        ("Parks and Recreation", "The swings are rusty and dangerous."),
        ("Other", "Thank you. That is all I have."),
        ("Other", "Hello, can you hear me?"),
        ("Other", ""),
        ("Other", "\ud800 […] 。"),
    ],
    ids=ascii,
)
def test_default_topics(topic, text):
    assert topic_of(text) == topic


def test_every_field_is_filled_and_the_order_kept():
    assigned = assign_topics([remark(text, meeting) for meeting in "ab" for text in SAID.values()])
    assert [each.topic for each in assigned] == [*SAID, *SAID]
    for each in assigned:
        assert 0.5 < each.topic_confidence <= 1
        assert each.runner_up in set(DEFAULT.names) - {each.topic}
        assert (each.gist or "") in each.text
    assert assign_topics([]) == []


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Data centers", DATA_CENTER),
        ("Data centers", "Vote no on server farms."),
        ("Bike lanes", "The bike lane on Main keeps my kids safe. Please build more bike lanes."),
        ("Other", "My dog barks."),
        *SAID.items(),
    ],
)
def test_an_added_topic_takes_its_own_remarks_and_no_others(topic, text):
    assert topic_of(text, Taxonomy(DEFAULT.topics + ADDED)) == topic


def test_only_the_users_topics_are_given():
    own = Taxonomy((ADDED[0], Topic("Housing")))
    found = [
        topic_of(text, own) for text in (DATA_CENTER, SAID["Housing"], SAID["Transportation and Mobility"])
    ]
    assert found == ["Data centers", "Housing", "Other"]
    assert assign_topics([remark(DATA_CENTER)], taxonomy=Taxonomy(()))[0].runner_up is None


def test_a_keyword_added_to_a_trained_topic_counts():
    text = "I came about Tinderbox. Tinderbox has gone on long enough, so please deal with Tinderbox."
    assert topic_of(text) != "Utilities"
    assert topic_of(text, Taxonomy((Topic("Utilities", keywords=("Tinderbox",)),))) == "Utilities"


def test_the_bundled_model_knows_no_words_but_the_topics_names():
    with np.load(MODEL_FILE) as arrays:
        words = {name: tuple(array.tolist()) for name, array in arrays.items() if array.dtype.kind != "f"}
    assert words == {"names": DEFAULT.names}


def test_a_remark_has_each_topic_that_it_dwells_on():
    harassed = (
        "I am homeless and I sleep in a tent because the shelter is full. The police harass us "
        "every night. Cops stopped me and searched me three times, and it is racial profiling. We need "
        "police accountability and an end to this misconduct, and we need shelter for unhoused people."
    )
    both, one = (assign_topics([remark(text)])[0] for text in (harassed, SAID["Housing"]))
    assert set(both.topics[:2]) == {"Homelessness", "Police Reform"}
    assert both.topics[0] == both.topic
    assert one.topics == ["Housing"]


@pytest.mark.parametrize(
    ("title", "topic"),
    [
        ("Rezoning and site plan for Quarry Lane", "Urban Development"),
        ("Water and sewer rates", "Utilities"),
        ("Moratorium on data centers", "Data centers"),
    ],
)
def test_the_items_title_decides_for_a_remark_that_names_no_subject(title, topic):
    text = (
        "I have lived here for thirty years and I am against this. My neighbors are against it too. "
        "It will cost all of us, and it is not right for this town. Please think again and vote no tonight."
    )
    (choice,) = choose_topics([text], [title], taxonomy=Taxonomy(DEFAULT.topics + ADDED))
    assert choice.topics[0] == topic


def test_punctuation_and_capitals_never_change_a_topic():
    texts = [*SAID.values(), DATA_CENTER]
    rewritten = [text.upper().replace(" ", ", ", 3).replace(".", "") for text in texts]
    assert choose_topics(rewritten) == choose_topics(texts)


def test_a_language_model_chooses_among_the_users_topics():
    also = ["Other", "Dragons", "Data centers", "bike lanes"]
    replies = [
        {"topic": "Computers"},
        {"topic": "data CENTERS", "runner_up": "Other", "confidence": 0.9, "also": also},
    ]
    with mock_llm(lambda messages: replies.pop(0)) as server:
        (found,) = assign_topics([remark(DATA_CENTER)], taxonomy=Taxonomy(ADDED), llm="small")
    assert (found.topic, found.topic_confidence, found.runner_up) == ("Data centers", 0.9, "Other")
    assert found.topics == ["Data centers", "Bike lanes"]
    instructions, text = (message["content"] for message in server.requests[0]["messages"])
    assert "server farm" in instructions
    assert text == DATA_CENTER


def test_over_budget_only_the_best_pieces_are_embedded():
    dull, sharp = " ".join(["well"] * 80), " ".join(["rent"] * 80)
    (vector,) = embeddings.embed_long(
        [f"{dull} {sharp}"], word_budget=100, merit=lambda piece: "rent" in piece
    )
    assert vector == pytest.approx(embeddings.embed([sharp])[0], abs=1e-6)


def test_a_damaged_model_says_what_to_do(tmp_path, monkeypatch):
    for name in embeddings.FILES:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("cut short")
    monkeypatch.setattr(embeddings, "MODEL", str(tmp_path))
    with pytest.raises(TownVoiceError, match="damaged"):
        embeddings._model.__wrapped__()
