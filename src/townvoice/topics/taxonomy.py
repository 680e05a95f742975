"""The list of topics, which users own: a TOML file of names, descriptions and keywords."""

import json
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from townvoice.errors import TownVoiceError
from townvoice.words import stems

OTHER = "Other"
FILE_NAME = "topics.toml"
DEFAULT_FILE = Path(__file__).with_name(FILE_NAME)
MOST_TOPICS = 200
MOST_BYTES = 1_000_000
EXAMPLE = (
    'A topic is three lines: [[topic]], name = "Data centers", keywords = ["data center", "server farm"].'
)


@dataclass(frozen=True)
class Topic:
    name: str
    description: str = ""
    keywords: tuple[str, ...] = ()

    def to_toml(self) -> str:
        """A block to paste into a taxonomy. JSON's strings and lists are also TOML's."""
        fields = {"name": self.name, "description": self.description, "keywords": self.keywords}
        lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items() if value]
        return "\n".join(["[[topic]]", *lines, ""])


@dataclass(frozen=True)
class Taxonomy:
    topics: tuple[Topic, ...]

    def __post_init__(self) -> None:
        if OTHER not in (topic.name for topic in self.topics):
            object.__setattr__(self, "topics", (*self.topics, Topic(OTHER)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(topic.name for topic in self.topics)

    def spelling_of(self, typed: str) -> str:
        """Return the name of the topic that was typed, in any letter case."""
        for name in self.names:
            if name.casefold() == typed.strip().casefold():
                return name
        raise TownVoiceError(f'"{typed}" is not one of this library\'s topics: {"; ".join(self.names)}.')

    def keywords_in(self, words: Sequence[str]) -> list[list[tuple[str, ...]]]:
        """For each topic, every occurrence of its keywords among these stems."""
        found: list[list[tuple[str, ...]]] = [[] for _ in self.topics]
        reached = [0] * len(self.topics)  # so that "bike lane" is not also a "bike" and a "lane"
        for at, word in enumerate(words):
            for keyword, topic in self._by_first_word.get(word, ()):
                if at >= reached[topic] and tuple(words[at : at + len(keyword)]) == keyword:
                    found[topic].append(keyword)
                    reached[topic] = at + len(keyword)
        return found

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[tuple[str, ...], int]]]:
        index = defaultdict(list)
        for number, topic in enumerate(self.topics):
            named = () if topic.name == OTHER else (topic.name,)
            for keyword in dict.fromkeys(tuple(stems(text)) for text in (*named, *topic.keywords)):
                if keyword:
                    index[keyword[0]].append((keyword, number))
        return {word: sorted(each, key=lambda entry: -len(entry[0])) for word, each in index.items()}


def load_taxonomy(path: Path | str | None = None) -> Taxonomy:
    """The topics in a TOML file, or the default ones."""
    if path is None:
        return _default()
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError("it is over 1 MB, too large for a list of topics")
        return _parse(tomllib.loads(content.decode("utf-8-sig")))
    except OSError as error:
        raise TownVoiceError(
            f"{path}: {error.strerror}. `townvoice topics init` writes a list of topics."
        ) from error
    except UnicodeDecodeError as error:
        raise TownVoiceError(f"{path}: this is not UTF-8, which TOML requires. Save it as UTF-8.") from error
    except RecursionError as error:
        raise TownVoiceError(f"{path}: its lists or tables are nested too deeply. {EXAMPLE}") from error
    except ValueError as error:
        raise TownVoiceError(f"{path}: {error}. {EXAMPLE}") from error


def library_taxonomy(folder: Path) -> Taxonomy:
    """A library's own topics, or the default ones if it has none."""
    path = folder / FILE_NAME
    return load_taxonomy(path if path.exists() else None)


@cache
def _default() -> Taxonomy:
    return load_taxonomy(DEFAULT_FILE)


def _parse(document: dict[str, Any]) -> Taxonomy:
    entries = []
    for key, value in document.items():
        if key.casefold() not in ("topic", "topics") or not isinstance(value, list):
            raise ValueError(f"{key} is not a [[topic]] block")
        entries += value
    if not entries:
        raise ValueError("it has no topics")
    if len(entries) > MOST_TOPICS:
        raise ValueError(f"it has {len(entries)} topics, and the limit is {MOST_TOPICS}")
    topics: dict[str, Topic] = {}
    for number, entry in enumerate(entries, 1):
        topic = _topic(entry, number)
        if topics.setdefault(topic.name.casefold(), topic) is not topic:
            raise ValueError(f'two topics are named "{topic.name}"')
    return Taxonomy(tuple(topics.values()))


def _topic(entry: object, number: int) -> Topic:
    if not isinstance(entry, dict):
        raise ValueError(f"topic {number} is not a [[topic]] block")
    fields = {key.casefold(): value for key, value in entry.items()}
    name, description, keywords = (
        fields.pop("name", ""),
        fields.pop("description", ""),
        fields.pop("keywords", []),
    )
    if not isinstance(name, str) or not stems(name):
        raise ValueError(f"topic {number} has no name")
    if fields:
        raise ValueError(
            f'"{name}" has {", ".join(fields)}, but only name, description and keywords are read'
        )
    if isinstance(keywords, str):
        keywords = [keywords]
    if not isinstance(keywords, list) or not all(isinstance(text, str) for text in [description, *keywords]):
        raise ValueError(f'the description and keywords of "{name}" must be in quotes')
    name = OTHER if name.strip().casefold() == OTHER.casefold() else " ".join(name.split())
    return Topic(
        name, description, tuple(part.strip() for text in keywords for part in text.split(",") if stems(part))
    )
