"""JSON answers from any OpenAI-compatible endpoint: checked, retried and cached."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from townvoice.drafts import write_whole
from townvoice.errors import TownVoiceError

T = TypeVar("T")

ATTEMPTS = 3  # tries to get an answer that passes its check
RETRIES = 5  # after a rate limit, a server error or a lost connection; the client honours Retry-After
REQUESTS_AT_ONCE = 4
REASONING_BEGINS = re.compile(r"(?i)<(?:think(?:ing)?|reasoning)>|\[THINK\]|<\|channel\|>analysis")
REASONING_ENDS = re.compile(r"(?i)</(?:think(?:ing)?|reasoning)>|\[/THINK\]|<\|channel\|>final")
JSON_BEGINS = re.compile(r"[{\[]")
CUT_OFF = "it was cut off before its end"
CACHE_FORMAT = 2  # format 1 may hold a model's reasoning in place of its answer
UNUSABLE = (ValueError, KeyError, TypeError)
ADVICE_BY_STATUS = {
    401: "Check OPENAI_API_KEY.",
    403: "Check that OPENAI_API_KEY may use this model.",
    404: "Check the model's name, and that OPENAI_BASE_URL ends as the server's docs say (often /v1).",
    429: "Check your quota, or run the command again later: the answers so far are kept.",
}


class Client:
    """A model at OPENAI_BASE_URL, or at OpenAI if that is unset. A local server needs no OPENAI_API_KEY."""

    def __init__(self, model: str, *, cache: Path | None = None) -> None:
        base_url, key = os.environ.get("OPENAI_BASE_URL"), os.environ.get("OPENAI_API_KEY")
        if not base_url and not key:
            raise TownVoiceError(
                f"There is no endpoint for the language model {model}. Set OPENAI_API_KEY for OpenAI, or "
                "OPENAI_BASE_URL for another server, such as http://localhost:11434/v1 for Ollama."
            )
        if base_url and not base_url.lower().startswith(("http://", "https://")):
            raise TownVoiceError("OPENAI_BASE_URL must start with http:// or https://.")

        from openai import OpenAI

        self.model = model
        self.cache = cache or Path(
            os.environ.get("TOWNVOICE_LLM_CACHE") or user_cache_path("townvoice") / "llm"
        )
        self._api = OpenAI(
            base_url=base_url or "https://api.openai.com/v1", api_key=key or "none", max_retries=RETRIES
        )

    def ask(self, instructions: str, text: str, check: Callable[[Any], T]) -> T:
        """Ask the model about a text, and return the result of calling `check` on the JSON in its answer.

        `check` raises ValueError, KeyError or TypeError to refuse an answer. The model is then told why, and
        asked again. Only answers that pass are cached.
        """
        question = json.dumps([CACHE_FORMAT, str(self._api.base_url), self.model, instructions, text])
        saved = self.cache / f"{hashlib.sha256(question.encode()).hexdigest()}.json"
        with suppress(OSError, *UNUSABLE):
            return check(json.loads(saved.read_bytes()))

        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        for _ in range(ATTEMPTS):
            reply, is_whole = self._complete(messages)
            try:
                if not is_whole:
                    raise ValueError(CUT_OFF)
                answer = _json_in(reply)
                result = check(answer)
            except UNUSABLE as error:
                fault = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
                # Sending back a reply that ran out of room would leave still less for the next.
                messages += [
                    {"role": "assistant", "content": "…" if fault == CUT_OFF else reply},
                    {"role": "user", "content": f"That cannot be used: {fault}. Answer again, in JSON only."},
                ]
            else:
                write_whole(saved, json.dumps(answer).encode())
                return result
        fix = "Raise the server's limit on tokens" if fault == CUT_OFF else "Try a larger model"
        raise TownVoiceError(
            f"{self.model} gave no usable answer in {ATTEMPTS} attempts ({fault[:200]}). "
            f"{fix}, or leave out --llm."
        )

    def ask_all(self, instructions: str, texts: Sequence[str], check: Callable[[Any], T]) -> list[T]:
        """Call `ask` for each text, a few at a time, and return the results in order."""
        with ThreadPoolExecutor(REQUESTS_AT_ONCE) as pool:
            return list(pool.map(lambda text: self.ask(instructions, text, check), texts))

    def _complete(self, messages: Any) -> tuple[str, bool]:
        """Send the messages, and return the model's reply and whether the server let it finish."""
        from openai import APIError, APIStatusError

        where = f"{self.model} at {self._api.base_url.host}"
        try:
            # No temperature or response_format: each is refused by some compatible servers or models.
            completion = self._api.chat.completions.create(model=self.model, messages=messages)
            choice = completion.choices[0]
            return choice.message.content or "", choice.finish_reason not in ("length", "content_filter")
        except APIStatusError as error:
            fix = ADVICE_BY_STATUS.get(error.status_code, "See the server's log, or leave out --llm.")
            raise TownVoiceError(f"{where} refused the request ({error.message[:200]}). {fix}") from error
        except APIError as error:
            raise TownVoiceError(
                f"Could not reach {where}. Check OPENAI_BASE_URL, and that the server is running."
            ) from error
        except (AttributeError, IndexError, TypeError, ValueError) as error:
            raise TownVoiceError(
                f"{where} did not answer as a chat endpoint. Check OPENAI_BASE_URL."
            ) from error


def _json_in(reply: str) -> Any:
    """Return the last JSON value in a reply, ignoring any code fences, chat and reasoning around it.

    Raises ValueError if there is none, or if the reply stops before the end of its reasoning or its JSON.
    """
    # Some servers put the opening mark in the prompt, so only the closing one comes back.
    answer = REASONING_ENDS.split(reply)[-1].rstrip()
    if REASONING_BEGINS.search(answer):
        raise ValueError(CUT_OFF)
    values, position = [], 0
    while opening := JSON_BEGINS.search(answer, position):
        try:
            value, position = json.JSONDecoder().raw_decode(answer, opening.start())
            values.append(value)
        except json.JSONDecodeError as error:
            if error.pos == len(answer) or error.msg.startswith("Unterminated"):
                raise ValueError(CUT_OFF) from error
            position = max(error.pos, opening.end())
    if not values:
        raise ValueError("it holds no JSON")
    # A list after an object is more likely a "[1]" in the chat than the answer.
    return ([value for value in values if isinstance(value, dict)] or values)[-1]
