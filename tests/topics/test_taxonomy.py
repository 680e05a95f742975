import pickle

import pytest

from townvoice.errors import TownVoiceError
from townvoice.topics import Taxonomy, Topic, library_taxonomy, load_taxonomy
from townvoice.words import stems

PLAIN = '[[topic]]\nname = "Data centers"\nkeywords = ["data center", "server farm"]\n'
DATA_CENTERS = Topic("Data centers", keywords=("data center", "server farm"))


def saved(folder, content):
    path = folder / "topics.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        '[[Topics]]\nName = " Data  centers "\nKEYWORDS = "data center, server farm"',
        '[[topic]]\nname = "Data centers"\nkeywords = ["data center, server farm", ""]',
        PLAIN + '[[topic]]\nname = "other"',
        DATA_CENTERS.to_toml(),
    ],
)
def test_a_file_as_people_type_it(tmp_path, content):
    assert load_taxonomy(saved(tmp_path, content)).topics == (DATA_CENTERS, Topic("Other"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no topics"),
        ("[[topic]]\nname = Data", "line 2"),
        ('[topic]\nname = "Data"', "is not a .*block"),
        ('[[topic]]\nkeywords = ["a"]', "topic 1 has no name"),
        ('[[topic]]\nname = "Data"\nkeyword = ["a"]', "has keyword, but only"),
        ('[[topic]]\nname = "Data"\nkeywords = [911]', "must be in quotes"),
        (PLAIN + PLAIN.replace("Data centers", "DATA CENTERS"), "two topics are named"),
        ("".join(f'[[topic]]\nname = "t{n}"\n' for n in range(201)), "the limit is 200"),
        ("a = " + "[" * 5000, "nested too deeply"),
        (PLAIN.encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, content, message):
    with pytest.raises(TownVoiceError, match=f"topics.toml: .*{message}"):
        load_taxonomy(saved(tmp_path, content))


def test_a_library_has_the_default_topics_until_it_has_its_own(tmp_path):
    assert library_taxonomy(tmp_path) == load_taxonomy()
    saved(tmp_path, PLAIN)
    assert library_taxonomy(tmp_path).names == ("Data centers", "Other")


def test_a_topic_survives_quotes_and_a_trip_to_a_worker(tmp_path):
    topic = Topic('The "big" dig \\ 工事', "Line one\nline two", ("café",))
    taxonomy = load_taxonomy(saved(tmp_path, topic.to_toml()))
    assert pickle.loads(pickle.dumps(taxonomy)).topics[0] == topic


@pytest.mark.parametrize(
    ("keywords", "text", "hits"),
    [
        (["data center"], "DATA CENTERS, and a data-center's hum", 2),
        (["library"], "Both libraries", 1),
        (["park"], "Parking by the sparkling lake", 0),
        (["bus"], "Buses for business", 1),
        (["bike", "lane", "bike lane"], "A bike lane", 1),
        ([], "The subject is the topic's own name", 1),
    ],
)
def test_keywords_match_whole_words(keywords, text, hits):
    taxonomy = Taxonomy((Topic("Subject", keywords=tuple(keywords)),))
    assert len(taxonomy.keywords_in(stems(text))[0]) == hits
