import copy
import json
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft4Validator, FormatChecker
from rdflib import Graph, URIRef
from rdflib.compare import isomorphic
from referencing import Registry
from referencing.jsonschema import DRAFT4

from tests.accounts.people import as_person, person, text
from tests.debate.factories import ANSWER, ask, later_meeting, passage, reply, sentence
from tests.library.factories import LINES, remark_at, stored, with_line
from townvoice.debate import posting, rdf, threads
from townvoice.debate.models import Passage, Post
from townvoice.debate.passages import passage_at, view_of
from townvoice.debate.rdf import importing
from townvoice.debate.rdf.syntax import CONTEXT_URL
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, upkeep

FORMATS = {"turtle": ".ttl", "json-ld": ".jsonld"}
AWKWARD = 'He said "no" \\ \'\'\' """\n\n\ttabbed <b>&amp; 保育園 😀 \u2028 "'
sharing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    tried = []

    def refuse(*arguments, **_):
        tried.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    yield
    assert tried == []


@pytest.fixture
def debate(meeting):
    """One of everything."""
    question = ask(meeting, text=AWKWARD)
    reply(question, text="", cites=passage(later_meeting(), ANSWER))
    reply(reply(question, "example", "Mine."), "require-background", "When?")
    for take_down in (posting.delete, lambda post: posting.moderate(post, publish=False)):
        reply(gone := reply(question, "contrast", "Regretted."), "concession", "Still here.")
        take_down(gone)
    ask(meeting, "My name is Odile", "elaboration", "Masked sentence.")
    ask(meeting, "marmalade", text="Withheld sentence.")
    ask(meeting, text="Waiting.", by=person("ada"))
    view = view_of(meeting)
    repeat = [each for each in view.sentences if each.text == "Thank you."][-1]
    for place in (repeat, None):
        posting.write(person("ed"), passage_at(view, place), "evaluation", "Hard to place.")
    corrections.withhold(remark_at(meeting, "marmalade"))
    return meeting


@pytest.fixture
def load(tmp_path):
    def import_text(content, suffix=".jsonld", publish=True):
        file = tmp_path / f"debate{suffix}"
        file.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return rdf.import_file(file, publish=publish)

    return import_text


def everything():
    def places(post):
        return [p and (p.meeting.key, p.sentence, p.start, p.text) for p in (post.about, post.cites)]

    return [
        (p.iri, p.parent and p.parent.iri, p.relation, p.text, p.author_name, p.state, p.made_at, places(p))
        for p in (line.post for line in threads.lines(threads.posts()))
    ]


def annotation(meeting, **fields):
    selector = {"type": "TextQuoteSelector", "exact": "race past the children every morning"}
    target = {"source": f"https://voice.example.org/meetings/{meeting.key}/", "selector": selector}
    usual = {"@context": CONTEXT_URL, "id": "urn:example:1", "type": "Annotation", "bodyValue": "Hello."}
    return {key: value for key, value in (usual | {"target": target} | fields).items() if value is not None}


@pytest.mark.parametrize("format", FORMATS)
def test_the_round_trip_loses_nothing(debate, load, format):
    before, exported, public = everything(), rdf.export(format, unpublished=True), rdf.export()
    Passage.objects.all().delete()
    assert load(exported, FORMATS[format]) == rdf.Imported(added=len(before))
    assert (everything(), rdf.export()) == (before, public)
    assert load(exported, FORMATS[format]) == rdf.Imported(known=len(before))


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_holds_only_what_is_published(debate, format):
    exported = rdf.export(format)
    assert [
        word for word in ("Quillon", "marmalade", "Regretted", "Waiting", '"ada"') if word in exported
    ] == []
    assert exported.count("Still here.") == 2


def test_an_import_does_not_revive_a_deleted_post(meeting, load):
    post = ask(meeting)
    exported = rdf.export()
    posting.delete(post)
    assert (load(exported).known, Post.objects.get().text) == (1, "")


def test_a_post_that_was_hidden_and_restored_comes_with_the_next_import(meeting, load):
    reply(post := ask(meeting))
    posting.moderate(post, publish=False)
    while_hidden = rdf.export()
    posting.moderate(post, publish=True)
    restored, expected = rdf.export(), everything()
    Passage.objects.all().delete()
    assert (load(while_hidden).added, load(while_hidden).known, rdf.export()) == (2, 2, while_hidden)
    assert "taken down" in text(as_person("ed").get(f"/debate/meetings/{meeting.key}/"))
    assert (load(restored), everything()) == (rdf.Imported(added=1, known=1), expected)


@pytest.mark.parametrize("clock", [True, False])
@pytest.mark.parametrize("withheld_here", [(), ("Drivers race",), ("Drivers race", "marmalade")])
@pytest.mark.parametrize("same_file", [True, False])
def test_a_post_on_a_withheld_remark_finds_that_remark(library, load, clock, withheld_here, same_file):
    meeting = stored(clock=clock)
    ask(meeting, "marmalade")
    withholding = corrections.withhold(remark_at(meeting, "marmalade"))
    exported = rdf.export()
    assert "marmalade" not in exported
    Passage.objects.all().delete()
    corrections.undo(withholding)
    # Seven more sentences at the start, so that the exported number is now one of the other speaker's.
    opening = "Hush. Sit. Please. Now. Thanks. Good. Right. " + LINES[0][1]
    meeting.refresh_from_db()
    if same_file:
        corrections.fix_words(meeting, 0, opening)
    else:
        upkeep.remove([meeting], force=True)
        meeting = stored((("Chair", opening), *LINES[1:]), clock=clock, input=Path("other.csv"))
    expected = sentence(meeting, "marmalade").number
    for words in withheld_here:
        corrections.withhold(remark_at(meeting, words))
    assert load(exported) == rdf.Imported(added=1)
    assert Post.objects.get().about.sentence == expected


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_debate_goes_round_too(library, load, format):
    assert load(rdf.export(format), FORMATS[format]) == rdf.Imported()


@settings(sharing_fixtures, max_examples=25)
@given(
    st.text(st.sampled_from("a \"'\\\n\r\t#<>{}@^é\u2028\ufeff😀"), min_size=1),
    st.sampled_from(list(FORMATS)),
)
def test_any_text_survives(meeting, load, typed, format):
    written = ask(meeting, text=f"x{typed}")
    exported = rdf.export(format)
    Passage.objects.all().delete()
    load(exported, FORMATS[format])
    assert Post.objects.get().text == written.text
    Passage.objects.all().delete()


def test_posts_find_the_same_meeting_added_from_another_file(meeting, load):
    ask(meeting)
    exported = rdf.export()
    Passage.objects.all().delete()
    meeting.delete()
    other = stored((("Clerk", "Testing, testing. Is this on?"), *with_line("Good night.")), clock=False)
    assert load(exported).added == 1
    assert Post.objects.get().about.sentence == sentence(other, "Drivers race").number


def test_every_annotation_passes_the_w3c_must_schemas(debate, shared_data):
    folder = shared_data / "web-annotation" / "schemas"

    def read(file):
        return json.loads(file.read_text(encoding="utf-8"))

    definitions = ((f.name, DRAFT4.create_resource(read(f))) for f in (folder / "definitions").iterdir())
    options = {"registry": Registry().with_resources(definitions), "format_checker": FormatChecker()}
    musts = {name: read(folder / name) for name in read(folder / "annotationMusts.test")["assertions"]}

    def failures(item):
        valid = {name: Draft4Validator(must, **options).is_valid(item) for name, must in musts.items()}
        return [name for name in musts if valid[name] != (musts[name]["expectedResult"] == "valid")]

    items = json.loads(rdf.export(unpublished=True))["first"]["items"]
    assert (len(musts), len(items)) == (54, 13)
    assert [failure for item in items for failure in failures(item)] == []
    assert failures(items[0] | {"target": 7})  # the check can fail


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_both_formats_mean_the_same_under_the_w3cs_own_context(debate, shared_data):
    context = json.loads((shared_data / "web-annotation" / "anno.jsonld").read_text(encoding="utf-8"))
    # Its keyword aliases are written in a form that rdflib misreads.
    context["@context"] |= {"id": "@id", "type": "@type"}
    items = json.loads(rdf.export(unpublished=True))["first"]["items"]
    document = context | {"@graph": [{k: v for k, v in item.items() if k != "@context"} for item in items]}
    turtle = Graph().parse(data=rdf.export("turtle", unpublished=True), format="turtle")
    turtle.remove((URIRef("http://127.0.0.1:8000/debate/"), None, None))  # the collection itself
    assert isomorphic(Graph().parse(data=json.dumps(document), format="json-ld"), turtle)


def test_the_w3c_examples_are_turned_away_one_by_one(library, shared_data):
    for file in sorted((shared_data / "web-annotation").glob("*/anno*.[jt][st][ol]*")):
        try:
            result = rdf.import_file(file, publish=True)
        except TownVoiceError as error:
            assert str(error).startswith(str(file))
        else:
            assert result.faults and not result.added, file


@pytest.mark.parametrize(
    ("fields", "relation", "text"),
    [
        ({}, "elaboration", "Hello."),
        ({"motivation": "questioning"}, "require-background", "Hello."),
        (
            {"bodyValue": None, "body": "https://example.org/study"},
            "elaboration",
            "https://example.org/study",
        ),
        ({"body": {"purpose": "tagging", "value": " Evidence"}}, "evidence", "Hello."),
        ({"bodyValue": "Call me on 555-867-5309."}, "elaboration", "Call me on [withheld]."),
        ({"bodyValue": "half \ud83d\x00"}, "elaboration", "half \ufffd"),
        ({"@context": [CONTEXT_URL, {"x": "urn:x:"}], "x:extra": 1}, "elaboration", "Hello."),
    ],
)
def test_another_tools_annotation_is_read(meeting, load, fields, relation, text):
    assert load(annotation(meeting, **fields)) == rdf.Imported(added=1)
    post = Post.objects.get()
    assert (post.relation, post.text, post.about.text[:12], post.author) == (
        relation,
        text,
        "Drivers race",
        None,
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"id": None}, "its id is missing"),
        ({"id": "relative"}, "not a full IRI"),
        ({"target": None}, "0 targets"),
        ({"target": ["urn:a:1", "urn:a:2"]}, "2 targets"),
        ({"target": "urn:example:1"}, "circle"),
        ({"target": "https://example.org/page"}, "no post or meeting of this library"),
        ({"bodyValue": None}, "no text"),
        ({"bodyValue": "a " * 3000}, "at most 4,000"),
        ({"created": "yesterday"}, "not a time"),
        ({"created": "0001-01-01T00:00:00+05:00"}, "not a time"),
        ({"schema:creativeWorkStatus": "draft"}, "its status"),
    ],
)
def test_a_bad_annotation_is_named_and_the_rest_go_on(meeting, load, fields, message):
    result = load([annotation(meeting, **fields), annotation(meeting, id="urn:example:good")])
    assert (result.added, len(result.faults)) == (1, 1)
    assert message in result.faults[0] and "debate.jsonld" in result.faults[0]


def test_words_that_were_never_said_are_not_pinned_on_a_sentence(meeting, load):
    item = annotation(meeting)
    item["target"]["selector"] = [{"exact": "Purple llamas juggle quietly tonight."}, {"value": "s3"}]
    assert "is not in Fable Creek" in load(item).faults[0]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda url: {"@context": url},
        lambda url: {"@context": [CONTEXT_URL, [url]]},
        lambda url: {"@context": {"@import": url}},
        lambda url: {"@context": {"@context": url}},
        lambda url: {"@context": {"x": {"@id": "urn:x:x", "@context": url}}, "x": {}},
        lambda url: {"@context": CONTEXT_URL, "body": [{"@context": url}]},
    ],
)
def test_no_context_is_ever_fetched(library, load, tmp_path, wrap):
    (local := tmp_path / "context.json").write_text('{"@context": {}}', encoding="utf-8")
    for url in ("https://context.invalid/terms.jsonld", local.as_uri(), "context.json"):
        with pytest.raises(TownVoiceError, match="an import fetches nothing"):
            load(wrap(url))


@pytest.mark.parametrize(
    ("content", "suffix", "message"),
    [
        ("{", ".jsonld", "not valid JSON-LD"),
        ("[" * 100_000, ".jsonld", "not valid JSON-LD"),
        ("<a> <b> .", ".ttl", "not valid Turtle"),
        ("<a> <b> " + "[ <b> " * 5000, ".ttl", "not valid Turtle"),
        ("<urn:a> <urn:b> <urn:c> .", ".TTL", "no W3C Web Annotations"),
        ('{"segments": [{"text": "A transcript."}]}', ".json", "no W3C Web Annotations"),
        ("", ".xml", "End its name in"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named(library, load, content, suffix, message):
    with pytest.raises(TownVoiceError, match=f"debate{suffix}: .*{message}"):
        load(content, suffix)


def test_a_huge_number_is_not_written_out(meeting, load):
    load(annotation(meeting, bodyValue={"@value": "1e99999", "@type": "xsd:decimal"}))
    assert Post.objects.get().text == "1e99999"


def test_a_file_past_the_limit_is_refused_unread(library, load, monkeypatch):
    monkeypatch.setattr(importing, "LARGEST_FILE", 10)
    with pytest.raises(TownVoiceError, match="it is over"):
        load("{" * 11)


def test_a_thread_deeper_than_the_stack_is_imported_and_shown(meeting, load):
    chain = [
        annotation(meeting, id=f"urn:example:{n + 1}", target=f"urn:example:{n}") for n in range(1, 1100)
    ]
    assert load([*reversed(chain), annotation(meeting)]).added == 1100
    assert len(threads.threads(threads.openers(threads.VISITOR))[0]) == 1100


ODD = st.sampled_from(
    [
        None,
        True,
        -1,
        1e308,
        "",
        " ",
        "\ud800",
        "\x00",
        "s999999999",
        "t=9",
        "_:b",
        "@id",
        "http://[",
        LINES[0][1],
    ]
)
KEYS = st.sampled_from(
    ["@id", "@value", "@list", "@graph", "@reverse", "@context", "source", "exact", "value"]
)
JUNK = st.recursive(ODD, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2))


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        yield from slots(value) if isinstance(value, dict | list) else ()


def test_a_damaged_export_never_breaks_the_import_or_the_next_export(meeting, load):
    reply(ask(meeting), cites=passage(later_meeting(), ANSWER))
    items = json.loads(rdf.export())["first"]["items"]

    @given(st.lists(st.tuples(st.integers(0, 999), JUNK), min_size=1, max_size=3))
    def check(changes):
        Passage.objects.all().delete()
        damaged = copy.deepcopy(items)
        for at, junk in changes:
            node, key = (places := list(slots(damaged)))[at % len(places)]
            node[key] = copy.deepcopy(junk)
        try:
            result = load(damaged)
        except TownVoiceError:
            result = rdf.Imported()
        assert Post.objects.count() == result.added
        assert load(rdf.export("turtle", unpublished=True), ".ttl").faults == []

    check()


def test_the_commands_move_a_debate(debate, townvoice, tmp_path):
    before, file = everything(), tmp_path / "debate.ttl"
    assert townvoice("debate", "export", "-o", file, "--unpublished", "--town", "fable creek").returncode == 0
    Passage.objects.all().delete()
    imported = townvoice("debate", "import", tmp_path / "missing.ttl", tmp_path / "*.ttl")
    assert imported.returncode == 1
    assert "missing.ttl: there is no such file" in imported.stderr and "13 posts added" in imported.stderr
    assert "--publish" in imported.stderr and not Post.objects.filter(state="published").exists()
    assert townvoice("debate", "import", file, "--publish").returncode == 0
    assert everything() == before
