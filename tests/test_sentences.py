import pytest

from townvoice.sentences import ends_sentence, sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["Thank you, Ms. Wren.", "Is Dr. J. Farthing here?", "No!"],
        ["MR. WREN IS HERE.", "SO AM I.", "WE MEET AT 7 P.M. ON MONDAY"],
        ["She said “stop.”", "Well... it cost 3.5 million."],
        ["開会します。", "よろしいですか？"],
        [],
    ],
)
def test_a_text_is_divided_into_its_sentences(sentences):
    text = f" {'  '.join(sentences)} "
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


@pytest.mark.parametrize(
    ("text", "ends"),
    [("you.", True), ('now?" ', True), ("です。", True), ("Mrs.", False), ("yes. And", False), ("", False)],
)
def test_whether_a_text_ends_a_sentence(text, ends):
    assert ends_sentence(text) is ends
