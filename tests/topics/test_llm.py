import json

import pytest

from tests.mock_llm import mock_llm
from townvoice.errors import TownVoiceError
from townvoice.llm import Client


def in_order(*replies):
    waiting = list(replies)
    return lambda messages: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def cut_off(words):
    choice = {"message": {"role": "assistant", "content": words}, "finish_reason": "length"}
    return json.dumps({"choices": [choice]}).encode()


def even(answer):
    if answer["n"] % 2:
        raise ValueError("n must be even")
    return answer["n"]


@pytest.mark.parametrize(
    ("replies", "requests"),
    [
        ([{"n": 2}], 1),
        (['Sure [see below]:\n```json\n{"n": 2}\n```'], 1),
        (['<think>Perhaps {"n": 4}?</think>{"n": 2}'], 1),
        (['Perhaps {"n": 4}? No.</think>\n{"n": 2}'], 1),
        (['[THINK]{"n": 4}[/THINK]{"n": 2}'], 1),
        (['First I thought {"n": 4}, but it is {"n": 2}. See [1].'], 1),
        (['<think>Perhaps {"n": 4}, or', {"n": 2}], 2),
        (['{"drafts": [{"n": 4}, {"n":', {"n": 2}], 2),
        (['Perhaps {"n": 4}.</think>', {"n": 2}], 2),
        ([cut_off('Perhaps {"n": 4}, or'), {"n": 2}], 2),
        ([429, 503, {"n": 2}], 3),
        (["no idea", {"m": 2}, {"n": 2}], 3),
        ([[2], {"n": 3}, {"n": 2}], 3),
    ],
)
def test_an_answer_is_retried_until_it_passes_and_then_cached(replies, requests):
    with mock_llm(in_order(*replies)) as server:
        assert Client("small").ask("Count.", "two", even) == 2
        assert Client("small").ask("Count.", "two", even) == 2
    assert len(server.requests) == requests


def test_a_reply_that_is_always_cut_off_is_named_and_never_cached():
    with mock_llm(in_order(cut_off('Perhaps {"n": 4}'))):
        client = Client("small")
        with pytest.raises(TownVoiceError, match=r"cut off.*limit on tokens"):
            client.ask("Count.", "two", even)
        assert list(client.cache.iterdir()) == []


def test_the_model_is_told_what_was_wrong():
    with mock_llm(in_order({"n": 3}, {"n": 2})) as server:
        Client("small").ask("Count.", "two", even)
    assert "n must be even" in server.requests[1]["messages"][-1]["content"]


def test_the_cache_tells_models_and_questions_apart_and_survives_damage():
    with mock_llm(in_order({"n": 2}, {"n": 4}, {"n": 6}, {"n": 8})):
        small = Client("small")
        assert small.ask("Count.", "a", even) == 2
        assert small.ask("Count.", "b", even) == 4
        assert Client("large").ask("Count.", "a", even) == 6
        for saved in small.cache.iterdir():
            saved.write_text("{")
        assert small.ask("Count.", "a", even) == 8


def test_many_answers_come_back_in_order():
    with mock_llm(lambda messages: {"n": 2 * int(messages[1]["content"])}):
        assert Client("small").ask_all("Double.", list("1234567"), even) == [2, 4, 6, 8, 10, 12, 14]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (401, "Check OPENAI_API_KEY"),
        (404, "Check the model's name"),
        (429, "again later"),
        ({"n": 3}, "no usable answer"),
        (b"<html>", "did not answer as a chat endpoint"),
        (b"{}", "did not answer as a chat endpoint"),
    ],
)
def test_a_failure_names_the_fix(reply, message):
    with mock_llm(in_order(reply)), pytest.raises(TownVoiceError, match=message):
        Client("small").ask("Count.", "two", even)


@pytest.mark.parametrize(
    ("url", "message"), [("", "Set OPENAI_API_KEY"), ("my-server/v1", "must start with")]
)
def test_no_endpoint(monkeypatch, url, message):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(TownVoiceError, match=message):
        Client("small")
